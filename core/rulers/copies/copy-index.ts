import type { CopyPrints } from '../../facts/measure/copy-prints.ts'
import type { Copy, ScoredFile } from '../../model/files.ts'
import { Holders } from '../holders.ts'
import type { PackedPairs } from '../packed-pairs.ts'
import { regroup } from './groups.ts'
import { compareFiles, endOf, IndexedFile, SIDES, type Link, type Piece } from './indexed-file.ts'
import { linksFrom } from './links.ts'
import { packLink, unpackLink, type SavedLink } from './saved-link.ts'

/** Files go by their positions in a list that is saved beside it. */
export interface SavedCopies {
  seeds: PackedPairs
  links: SavedLink[]
}

/**
 * The copies among some files, kept up to date as files come and go.
 * Invariant: they depend only on which files it holds, and never on the order in which those came.
 */
export class CopyIndex {
  private readonly files = new Map<ScoredFile, IndexedFile>()
  private holders = new Holders(compareFiles)

  constructor(private readonly printsOf: (file: ScoredFile) => CopyPrints) {}

  /** Gives the files that it now holds whose copies may have changed. */
  update(removed: ScoredFile[], added: ScoredFile[]): Iterable<ScoredFile> {
    const stale = new Set<IndexedFile>()
    for (const file of removed) this.remove(file, stale)
    const fresh = added
      .filter((file) => !this.files.has(file))
      .map((file) => new IndexedFile(file, this.printsOf))
    for (const indexed of fresh.sort(compareFiles)) this.add(indexed, stale)
    const changed = [...stale].flatMap((indexed) => this.relink(indexed))
    const touched = new Set(changed.map(({ owner }) => owner))
    for (const { owners } of regroup(changed)) touched.add(owners[0]).add(owners[1])
    return new Set([
      ...added,
      ...Array.from(touched, ({ file }) => file).filter((file) => this.files.has(file)),
    ])
  }

  /** In source order. */
  copiesIn(file: ScoredFile): Copy[] {
    const indexed = this.files.get(file)
    const found: Copy[] = []
    for (const { owners, copies } of indexed?.links ?? [])
      for (const { side, copy } of copies) if (owners[side] === indexed) found.push(copy)
    return found.toSorted(
      (a, b) =>
        a.startLine - b.startLine ||
        b.endLine - a.endLine ||
        a.shape - b.shape ||
        a.normalLines - b.normalLines,
    )
  }

  /** `files` are all that it holds, in order of path. */
  save(files: ScoredFile[]): SavedCopies {
    const positions = new Map(files.map((file, position) => [this.files.get(file) as IndexedFile, position]))
    const positionOf = (indexed: IndexedFile): number => positions.get(indexed) as number
    const links = [...positions.keys()].flatMap((indexed) => indexed.ownLinks())
    return { seeds: this.holders.save(positionOf), links: links.map((link) => packLink(link, positionOf)) }
  }

  /** For an index that holds nothing yet. It reads no file's prints. */
  restore(files: ScoredFile[], { seeds, links }: SavedCopies): void {
    const all = files.map((file) => new IndexedFile(file, this.printsOf))
    for (const indexed of all) this.files.set(indexed.file, indexed)
    for (const saved of links) attach(unpackLink(saved, all))
    this.holders = new Holders(compareFiles, seeds, all)
  }

  private add(indexed: IndexedFile, stale: Set<IndexedFile>): void {
    this.files.set(indexed.file, indexed)
    stale.add(indexed)
    for (const seed of indexed.seeds.distinct())
      for (const next of this.holders.add(seed, indexed)) stale.add(next)
  }

  private remove(file: ScoredFile, stale: Set<IndexedFile>): void {
    const indexed = this.files.get(file)
    if (!indexed) return
    this.files.delete(file)
    stale.add(indexed)
    for (const seed of indexed.seeds.distinct())
      for (const next of this.holders.remove(seed, indexed)) stale.add(next)
  }

  /** Finds a file's links again, and gives the ends of those that came or went. */
  private relink(indexed: IndexedFile): Piece[] {
    const before = new Map(indexed.ownLinks().map((link) => [link.ranges[1].from, link]))
    const came: Link[] = []
    for (const link of this.currentLinks(indexed)) {
      const { from } = link.ranges[1]
      if (isUnchanged(before.get(from), link)) before.delete(from)
      else came.push(link)
    }
    for (const link of before.values()) for (const owner of link.owners) owner.detach(link)
    for (const link of came) attach(link)
    return [...before.values(), ...came].flatMap((link) => SIDES.map((side) => endOf(link, side)))
  }

  private currentLinks(indexed: IndexedFile): Link[] {
    if (this.files.get(indexed.file) !== indexed) return []
    return linksFrom(indexed, (seed) => this.holders.neighbours(seed, indexed))
  }
}

function attach(link: Link): void {
  for (const owner of link.owners) owner.attach(link)
}

const isUnchanged = (before: Link | undefined, { owners, ranges, pairs }: Link): boolean =>
  before?.owners[0] === owners[0] &&
  JSON.stringify([before.ranges, before.pairs]) === JSON.stringify([ranges, pairs])
