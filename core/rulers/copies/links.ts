/** Finds what a file repeats of itself, and of the files before it. */
import type { Copy, ScoredFile } from '../../model/files.ts'
import { align, type Both, type Pair, type Side } from './align.ts'
import type { Match } from './judge.ts'
import { matchesIn } from './matches.ts'
import type { Outline, Range } from './outline.ts'
import { seedAt, type Seeds } from './seeds.ts'

export interface IndexedFile {
  file: ScoredFile
  outline: Outline
  seeds: Seeds
  /** Those with an end in it. */
  links: Set<Link>
}

export interface Piece extends Range {
  owner: IndexedFile
}

/** A match between a piece of a file, which is its second side, and an earlier piece. */
export interface Link extends Match {
  owners: Both<IndexedFile>
  /** The copies that were found by way of this link, so that they go when it does. */
  copies: { owner: IndexedFile; copy: Copy }[]
}

export const SIDES: Side[] = [0, 1]

// Spreading the range would be several times slower, and this runs for every link of every group.
export function endOf({ owners, ranges }: Link, side: Side): Piece {
  const { from, to } = ranges[side]
  return { from, to, owner: owners[side] }
}

/** `earlierWith` gives a few other files that have a seed. */
export function linksFrom(own: IndexedFile, earlierWith: (seed: number) => IndexedFile[]): Link[] {
  const links: Link[] = []
  // What was aligned with a file is not aligned with it again, which keeps the time linear.
  const alignedUpTo = new Map<IndexedFile, number>()
  const isDue = (other: IndexedFile, line: number): boolean => line > (alignedUpTo.get(other) ?? -1)
  const compare = (other: IndexedFile, seed: Pair): void => {
    const outlines: Both<Outline> = [other.outline, own.outline]
    const pairs = align(outlines, seed)
    alignedUpTo.set(other, pairs.at(-1)?.[1] ?? -1)
    for (const match of matchesIn(outlines, pairs)) links.push({ ...match, owners: [other, own], copies: [] })
  }
  for (let line = 0; line < own.outline.length; line++) {
    const seed = seedAt(own.outline, line)
    if (seed === undefined) continue
    const earlier = own.seeds.lastBefore(seed, line)
    if (earlier !== undefined && isDue(own, line)) compare(own, [earlier, line])
    for (const other of earlierWith(seed))
      if (isDue(other, line)) compare(other, [other.seeds.first(seed), line])
  }
  return outermost(links)
}

/** A piece inside a larger copy needs no link of its own: the original of that copy has one. */
function outermost(links: Link[]): Link[] {
  let reach = 0
  return links
    .sort(({ ranges: [, a] }, { ranges: [, b] }) => a.from - b.from || b.to - a.to)
    .filter(({ ranges: [, { to }] }) => {
      const goesFurther = to > reach
      reach = Math.max(reach, to)
      return goesFurther
    })
}
