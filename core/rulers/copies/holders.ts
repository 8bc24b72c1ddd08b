import { NO_PAIRS, repack, valuesAt, type PackedPairs } from '../packed-pairs.ts'
import { compareFiles, type IndexedFile } from './indexed-file.ts'
import { firstFailing } from './outline.ts'

/**
 * Of the files that share a seed, each is compared with only so many before it, in order of path.
 * So a common seed costs no more than a rare one, and a change reaches only the files just after it.
 */
const NEIGHBOURS = 2

/** The files that have each seed, in order of path. */
export class Holders {
  /** Most seeds are in one file, which then stands without an array. */
  private readonly bySeed = new Map<number, IndexedFile | IndexedFile[]>()

  /** A saved seed is unpacked when it is first asked for. Its values are positions in `savedFiles`. */
  constructor(
    private readonly saved = NO_PAIRS,
    private readonly savedFiles: IndexedFile[] = [],
  ) {}

  /** This and `remove` give the files that now have other neighbours. */
  add(seed: number, indexed: IndexedFile): IndexedFile[] {
    const [holders, at] = this.place(seed, indexed)
    const later = holders.slice(at, at + NEIGHBOURS)
    holders.splice(at, 0, indexed)
    this.bySeed.set(seed, holders.length === 1 ? indexed : holders)
    return later
  }

  remove(seed: number, indexed: IndexedFile): IndexedFile[] {
    const [holders, at] = this.place(seed, indexed)
    holders.splice(at, 1)
    if (holders.length === 0 && this.saved.length === 0) this.bySeed.delete(seed)
    else this.bySeed.set(seed, holders)
    return holders.slice(at, at + NEIGHBOURS)
  }

  /** The nearest first. */
  neighbours(seed: number, indexed: IndexedFile): IndexedFile[] {
    const [holders, at] = this.place(seed, indexed)
    return holders.slice(Math.max(0, at - NEIGHBOURS), at).reverse()
  }

  /** The positions must be in order of path. */
  save(positionOf: (indexed: IndexedFile) => number): PackedPairs {
    const positionsOf = (held: IndexedFile | IndexedFile[]): number[] =>
      Array.isArray(held) ? held.map(positionOf) : [positionOf(held)]
    return repack(this.saved, this.bySeed, positionsOf, (old) =>
      positionOf(this.savedFiles[old] as IndexedFile),
    )
  }

  /** The files that have a seed, and how many of them come before this one. */
  private place(seed: number, indexed: IndexedFile): [IndexedFile[], number] {
    const held = this.bySeed.get(seed) ?? this.unpack(seed)
    const holders = Array.isArray(held) ? held : [held]
    return [
      holders,
      firstFailing(holders.length, (at) => compareFiles(holders[at] as IndexedFile, indexed) < 0),
    ]
  }

  private unpack(seed: number): IndexedFile[] {
    const holders = valuesAt(this.saved, seed).map((position) => this.savedFiles[position] as IndexedFile)
    if (holders.length > 0) this.bySeed.set(seed, holders)
    return holders
  }
}
