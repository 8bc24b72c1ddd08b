import type { CopyPrints } from '../../facts/measure/copy-prints.ts'
import type { Copy, ScoredFile } from '../../model/files.ts'
import { compareFiles, regroup } from './groups.ts'
import { endOf, linksFrom, SIDES, type IndexedFile, type Link, type Piece } from './links.ts'
import { firstFailing, Outline } from './outline.ts'
import { Seeds } from './seeds.ts'

/**
 * Of the files that share a seed, each is compared with only so many before it, in order of path.
 * So a common seed costs no more than a rare one, and a change reaches only the files just after it.
 */
const NEIGHBOURS = 2

/**
 * The copies among some files, kept up to date as files come and go.
 * Invariant: they depend only on which files it holds, and never on the order in which those came.
 */
export class CopyIndex {
  private readonly files = new Map<ScoredFile, IndexedFile>()
  /** In order of path. Most seeds are in one file, which then stands without an array. */
  private readonly bySeed = new Map<number, IndexedFile | IndexedFile[]>()

  constructor(private readonly printsOf: (file: ScoredFile) => CopyPrints) {}

  /** Gives the files that it now holds whose copies may have changed. */
  update(removed: ScoredFile[], added: ScoredFile[]): Iterable<ScoredFile> {
    const stale = new Set<IndexedFile>()
    for (const file of removed) this.remove(file, stale)
    const fresh = added.filter((file) => !this.files.has(file)).map((file) => this.read(file))
    for (const indexed of fresh.sort(compareFiles)) this.add(indexed, stale)
    const changed = [...stale].flatMap((indexed) => this.relink(indexed))
    const links = regroup(changed)
    const touched = [...changed.map(({ owner }) => owner), ...[...links].flatMap(({ owners }) => owners)]
    return new Set([...added, ...touched.map(({ file }) => file).filter((file) => this.files.has(file))])
  }

  /** In source order. */
  copiesIn(file: ScoredFile): Copy[] {
    const indexed = this.files.get(file)
    return [...(indexed?.links ?? [])]
      .flatMap(({ copies }) => copies.flatMap(({ owner, copy }) => (owner === indexed ? [copy] : [])))
      .sort(
        (a, b) =>
          a.startLine - b.startLine ||
          b.endLine - a.endLine ||
          a.shape - b.shape ||
          a.normalLines - b.normalLines,
      )
  }

  private read(file: ScoredFile): IndexedFile {
    const outline = new Outline(this.printsOf(file))
    return { file, outline, seeds: new Seeds(outline), links: new Set() }
  }

  private add(indexed: IndexedFile, stale: Set<IndexedFile>): void {
    this.files.set(indexed.file, indexed)
    stale.add(indexed)
    for (const seed of indexed.seeds.distinct()) {
      const [holders, at] = this.placeAmongHolders(seed, indexed)
      for (const next of holders.slice(at, at + NEIGHBOURS)) stale.add(next)
      holders.splice(at, 0, indexed)
      this.setHolders(seed, holders)
    }
  }

  private remove(file: ScoredFile, stale: Set<IndexedFile>): void {
    const indexed = this.files.get(file)
    if (!indexed) return
    this.files.delete(file)
    stale.add(indexed)
    for (const seed of indexed.seeds.distinct()) {
      const [holders, at] = this.placeAmongHolders(seed, indexed)
      holders.splice(at, 1)
      for (const next of holders.slice(at, at + NEIGHBOURS)) stale.add(next)
      this.setHolders(seed, holders)
    }
  }

  /** The files that have a seed, and how many of them come before this one. */
  private placeAmongHolders(seed: number, indexed: IndexedFile): [IndexedFile[], number] {
    const held = this.bySeed.get(seed) ?? []
    const holders = Array.isArray(held) ? held : [held]
    return [
      holders,
      firstFailing(holders.length, (at) => compareFiles(holders[at] as IndexedFile, indexed) < 0),
    ]
  }

  private setHolders(seed: number, holders: IndexedFile[]): void {
    const [first, second] = holders
    if (first) this.bySeed.set(seed, second ? holders : first)
    else this.bySeed.delete(seed)
  }

  /** Finds a file's links again, and gives the ends of those that came or went. */
  private relink(indexed: IndexedFile): Piece[] {
    const before = new Map(
      [...indexed.links]
        .filter(({ owners }) => owners[1] === indexed)
        .map((link) => [link.ranges[1].from, link]),
    )
    const came: Link[] = []
    for (const link of this.currentLinks(indexed)) {
      const { from } = link.ranges[1]
      if (isUnchanged(before.get(from), link)) before.delete(from)
      else came.push(link)
    }
    for (const link of before.values()) for (const owner of link.owners) owner.links.delete(link)
    for (const link of came) for (const owner of link.owners) owner.links.add(link)
    return [...before.values(), ...came].flatMap((link) => SIDES.map((side) => endOf(link, side)))
  }

  private currentLinks(indexed: IndexedFile): Link[] {
    if (this.files.get(indexed.file) !== indexed) return []
    return linksFrom(indexed, (seed) => {
      const [holders, at] = this.placeAmongHolders(seed, indexed)
      return holders.slice(Math.max(0, at - NEIGHBOURS), at).reverse()
    })
  }
}

const isUnchanged = (before: Link | undefined, { owners, ranges, pairs }: Link): boolean =>
  before?.owners[0] === owners[0] &&
  JSON.stringify([before.ranges, before.pairs]) === JSON.stringify([ranges, pairs])
