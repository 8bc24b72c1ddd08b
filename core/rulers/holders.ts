import { NO_PAIRS, repack, valuesAt, type PackedPairs } from './packed-pairs.ts'
import { firstFailing } from './copies/outline.ts'

/**
 * Of the files that share a seed, each is compared with only so many before it, in order of path.
 * So a common seed costs no more than a rare one, and a change reaches only the files just after it.
 */
const NEIGHBOURS = 2

const nearestBefore = <File>(holders: File[], at: number): File[] =>
  holders.slice(Math.max(0, at - NEIGHBOURS), at).reverse()

/** The files that have each seed, in order of path. A seed is a 30-bit hash of some code. */
export class Holders<File extends object> {
  /** Most seeds are in one file, which then stands without an array. */
  private readonly bySeed = new Map<number, File | File[]>()

  /** A saved seed is unpacked when it is first asked for. Its values are positions in `savedFiles`. */
  constructor(
    private readonly compare: (a: File, b: File) => number,
    private readonly saved = NO_PAIRS,
    private readonly savedFiles: File[] = [],
  ) {}

  /** This and `remove` give the files that now have other neighbours. */
  add(seed: number, file: File): File[] {
    const [holders, at] = this.place(seed, file)
    const later = holders.slice(at, at + NEIGHBOURS)
    holders.splice(at, 0, file)
    this.bySeed.set(seed, holders.length === 1 ? file : holders)
    return later
  }

  remove(seed: number, file: File): File[] {
    const [holders, at] = this.place(seed, file)
    holders.splice(at, 1)
    if (holders.length === 0 && this.saved.length === 0) this.bySeed.delete(seed)
    else this.bySeed.set(seed, holders)
    return holders.slice(at, at + NEIGHBOURS)
  }

  /** The nearest first. */
  neighbours(seed: number, file: File): File[] {
    return nearestBefore(...this.place(seed, file))
  }

  /** The neighbours on both sides, whether or not the file itself is held. */
  around(seed: number, file: File): File[] {
    const [holders, at] = this.place(seed, file)
    const after = holders[at] === file ? at + 1 : at
    return [...nearestBefore(holders, at), ...holders.slice(after, after + NEIGHBOURS)]
  }

  /** The positions must be in order of path. */
  save(positionOf: (file: File) => number): PackedPairs {
    const positionsOf = (held: File | File[]): number[] =>
      Array.isArray(held) ? held.map(positionOf) : [positionOf(held)]
    return repack(this.saved, this.bySeed, positionsOf, (old) => positionOf(this.savedFiles[old] as File))
  }

  /** The files that have a seed, and how many of them come before this one. */
  private place(seed: number, file: File): [File[], number] {
    const held = this.bySeed.get(seed) ?? this.unpack(seed)
    const holders = Array.isArray(held) ? held : [held]
    return [holders, firstFailing(holders.length, (at) => this.compare(holders[at] as File, file) < 0)]
  }

  private unpack(seed: number): File[] {
    const holders = valuesAt(this.saved, seed).map((position) => this.savedFiles[position] as File)
    if (holders.length > 0) this.bySeed.set(seed, holders)
    return holders
  }
}
