import { splitLines } from '../../core/facts/syntax/text.ts'
import { compareText, remembered } from '../../core/model/collections.ts'
import type { Contents } from '../../core/model/files.ts'
import type { Progress } from '../../core/model/progress.ts'
import type { Scope } from '../../core/select/scope.ts'
import type { Db } from '../../db/database.ts'
import type { EncodedMeasure } from '../../db/encoding.ts'
import { claimMeasures, saveMeasures, type MeasureKey, type StoredMeasure } from '../../db/measures.ts'
import type { ObjectReader } from '../sources/git/objects.ts'
import { Trees, type TreeFile } from '../sources/git/tree.ts'
import { readFile, type FileVersion, type Skip } from './file-reader.ts'
import { FILES_IN_FLIGHT, parserPool } from './parser/pool.ts'
import type { Watcher } from './watcher.ts'

export interface MeasureJob {
  db: Db
  /** The running scan that claims the measures. */
  scanId: number
  objects: ObjectReader
  scope: Scope
  watcher: Watcher
}

/** A distinct blob in one dialect. Many file versions can share it. */
interface Work extends MeasureKey {
  parsing?: Promise<Skip | undefined>
  measure?: StoredMeasure
}

interface Entry extends FileVersion {
  work: Work | undefined
  skip?: Skip | undefined
}

const SAVE_EVERY = 64

const byPath = (a: Entry, b: Entry): number => compareText(a.placement.path, b.placement.path)

/** Scores files. A blob is parsed only if no scan has parsed it before. */
export class Measurer {
  /** How many blobs were new, and so had to be parsed. */
  parsed = 0
  private readonly bench: MeasureJob
  private readonly works = new Map<string, Work>()
  private readonly unsaved = new Map<Work, EncodedMeasure>()

  constructor(bench: MeasureJob) {
    this.bench = bench
  }

  measureTrees(treeIds: (string | undefined)[]): Promise<Contents[]> {
    const { objects, watcher } = this.bench
    const trees = new Trees(objects)
    function* eachTree(): Generator<TreeFile[]> {
      for (const [done, tree] of treeIds.entries()) {
        watcher.report({ phase: 'sampling', done, total: treeIds.length })
        yield trees.files(tree)
      }
    }
    return this.measureLists(eachTree(), (done, total) => ({ phase: 'scoring', done, total }))
  }

  /** Gives the parsers some of these files to start on, while this thread is busy walking history. */
  async withHeadStart<Result>(files: TreeFile[], walk: () => Result): Promise<Result> {
    const first = files.filter(({ path }) => this.bench.scope.isSource(path)).slice(0, FILES_IN_FLIGHT)
    const started = this.measureLists([first], () => ({ phase: 'history' }))
    try {
      return walk()
    } finally {
      await started
    }
  }

  /** Any lists of files, such as those that commits changed. */
  async measureLists(
    lists: Iterable<TreeFile[]>,
    progressAt: (done: number, total: number) => Progress,
  ): Promise<Contents[]> {
    const { db, scanId, scope } = this.bench
    const entries = new Map<string, Entry>()
    const listings = Array.from(lists, (files) =>
      files.flatMap(({ path, blob }) => {
        const placement = scope.place(path)
        return placement
          ? remembered(entries, `${blob} ${path}`, () => this.entryOf({ placement, blob }))
          : []
      }),
    )
    const unclaimed = [...this.works.values()].filter(({ measure }) => !measure)
    adopt(claimMeasures(db, scanId, unclaimed))
    // The versions of one file are deltas of each other, so reading them together keeps their bases in the cache.
    await this.settleAll([...entries.values()].sort(byPath), progressAt)
    return listings.map(contentsOf)
  }

  private entryOf({ placement, blob }: FileVersion): Entry {
    if (placement.skip) return { placement, blob, work: undefined }
    const { grammar, language } = placement.dialect
    const work = remembered(this.works, `${blob} ${grammar}`, () => ({
      blob,
      grammar,
      engine: language.engine,
    }))
    return { placement, blob, work }
  }

  /** A few files are in memory at a time, however many there are. */
  private async settleAll(
    entries: Entry[],
    progressAt: (done: number, total: number) => Progress,
  ): Promise<void> {
    const queue = entries.toReversed()
    let done = 0
    const lane = async (): Promise<void> => {
      for (let entry = queue.pop(); entry; entry = queue.pop()) {
        entry.skip = await this.settle(entry)
        this.bench.watcher.report(progressAt(++done, entries.length))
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

  private async settle(entry: Entry): Promise<Skip | undefined> {
    const text = readFile(this.bench.objects, this.bench.scope, entry)
    if (typeof text !== 'string') return text
    const { work, placement } = entry
    if (!work || work.measure) return undefined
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
    adopt(saveMeasures(this.bench.db, this.bench.scanId, this.unsaved))
    this.unsaved.clear()
  }
}

function adopt(measures: Map<Work, StoredMeasure>): void {
  for (const [work, measure] of measures) work.measure = measure
}

function contentsOf(listing: Entry[]): Contents {
  const contents: Contents = { files: [], skipped: [] }
  for (const { placement, blob, work, skip } of listing.toSorted(byPath)) {
    const { path, language, isTest } = placement
    if (skip) contents.skipped.push({ path, language, isTest, blob, ...skip })
    else if (work?.measure) contents.files.push({ path, language, isTest, blob, ...work.measure })
  }
  return contents
}
