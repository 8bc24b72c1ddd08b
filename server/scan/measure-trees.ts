import { compareText, remembered } from '../../core/collections.ts'
import type { Scope } from '../../core/scope/scope.ts'
import { splitLines } from '../../core/syntax/text.ts'
import type { Snapshot } from '../../core/trajectory/snapshot.ts'
import type { Db } from '../../db/database.ts'
import type { EncodedMeasure } from '../../db/encoding.ts'
import { claimMeasures, saveMeasures, type MeasureKey, type StoredMeasure } from '../../db/measures.ts'
import type { ObjectReader } from '../git/objects.ts'
import { Trees, type TreeFile } from '../git/tree.ts'
import { readFile, type FileVersion, type Skip } from './file-reader.ts'
import { parserPool } from './parser-pool.ts'
import type { Watcher } from './watcher.ts'

export interface Workbench {
  db: Db
  /** The running scan that claims the measures. */
  scanId: number
  objects: ObjectReader
  scope: Scope
  watcher: Watcher
}

export interface Measured {
  /** For each tree or list, its files in order of path. */
  contents: Pick<Snapshot, 'files' | 'skipped'>[]
  /** How many blobs were new, and so had to be parsed. */
  parsed: number
}

/** A distinct blob in one dialect. Many file versions can share it. */
interface Work extends MeasureKey {
  parsing?: Promise<Skip | undefined>
}

interface Entry extends FileVersion {
  work: Work | undefined
  skip?: Skip | undefined
}

const FILES_IN_FLIGHT = 48
const SAVE_EVERY = 64

/** Scores the files of some trees. A blob is parsed only if no scan has parsed it before. */
export function measureTrees(treeIds: (string | undefined)[], bench: Workbench): Promise<Measured> {
  const trees = new Trees(bench.objects)
  function* eachTree(): Generator<TreeFile[]> {
    for (const [done, tree] of treeIds.entries()) {
      bench.watcher.report({ phase: 'sampling', done, total: treeIds.length })
      yield trees.files(tree)
    }
  }
  return measureFiles(eachTree(), bench)
}

/** The same for any lists of files, such as those that commits changed. */
export async function measureFiles(lists: Iterable<TreeFile[]>, bench: Workbench): Promise<Measured> {
  const { listings, entries, works } = listEntries(lists, bench.scope)
  const measurer = new Measurer(bench, works)
  await measurer.settleAll(entries)
  return { contents: listings.map((listing) => measurer.contentsOf(listing)), parsed: measurer.parsed }
}

const byPath = (a: Entry, b: Entry): number => compareText(a.placement.path, b.placement.path)

function listEntries(
  lists: Iterable<TreeFile[]>,
  scope: Scope,
): { listings: Entry[][]; entries: Entry[]; works: Work[] } {
  const entries = new Map<string, Entry>()
  const works = new Map<string, Work>()
  const entryFor = ({ placement, blob }: FileVersion): Entry => {
    if (placement.skip) return { placement, blob, work: undefined }
    const { grammar, language } = placement.dialect
    const work = remembered(works, `${blob} ${grammar}`, () => ({ blob, grammar, engine: language.engine }))
    return { placement, blob, work }
  }
  const listings = Array.from(lists, (files) =>
    files.flatMap(({ path, blob }) => {
      const placement = scope.place(path)
      return placement ? remembered(entries, `${blob} ${path}`, () => entryFor({ placement, blob })) : []
    }),
  )
  // The versions of one file are deltas of each other, so reading them together keeps their bases in the cache.
  return { listings, entries: [...entries.values()].sort(byPath), works: [...works.values()] }
}

class Measurer {
  parsed = 0
  private readonly bench: Workbench
  private readonly measures: Map<Work, StoredMeasure>
  private readonly unsaved = new Map<Work, EncodedMeasure>()

  constructor(bench: Workbench, works: Work[]) {
    this.bench = bench
    this.measures = claimMeasures(bench.db, bench.scanId, works)
  }

  /** A few files are in memory at a time, however many there are. */
  async settleAll(entries: Entry[]): Promise<void> {
    const queue = entries.toReversed()
    let done = 0
    const lane = async (): Promise<void> => {
      for (let entry = queue.pop(); entry; entry = queue.pop()) {
        entry.skip = await this.settle(entry)
        this.bench.watcher.report({ phase: 'scoring', done: ++done, total: entries.length })
      }
    }
    const lanes = Array.from({ length: FILES_IN_FLIGHT }, lane)
    try {
      await Promise.all(lanes)
    } finally {
      // After a failure, no lane may go on to touch a repository or database that is being closed.
      queue.length = 0
      await Promise.allSettled(lanes)
    }
    this.save()
  }

  contentsOf(listing: Entry[]): Pick<Snapshot, 'files' | 'skipped'> {
    const contents: Pick<Snapshot, 'files' | 'skipped'> = { files: [], skipped: [] }
    for (const {
      placement: { path, language, isTest },
      blob,
      work,
      skip,
    } of listing.toSorted(byPath)) {
      const measure = work && this.measures.get(work)
      if (skip) contents.skipped.push({ path, language, isTest, blob, ...skip })
      else if (measure) contents.files.push({ path, language, isTest, blob, ...measure })
    }
    return contents
  }

  private async settle(entry: Entry): Promise<Skip | undefined> {
    const text = readFile(this.bench.objects, this.bench.scope, entry)
    if (typeof text !== 'string') return text
    const { work, placement } = entry
    if (!work || this.measures.has(work)) return undefined
    return (work.parsing ??= this.parse(work, placement.path, text))
  }

  private async parse(work: Work, path: string, text: string): Promise<Skip | undefined> {
    const measure = await parserPool().run({ path, text })
    if (!measure) return { reason: 'too-slow', lines: splitLines(text).length }
    this.parsed++
    if (this.unsaved.set(work, measure).size >= SAVE_EVERY) this.save()
    return undefined
  }

  private save(): void {
    for (const [work, measure] of saveMeasures(this.bench.db, this.bench.scanId, this.unsaved))
      this.measures.set(work, measure)
    this.unsaved.clear()
  }
}
