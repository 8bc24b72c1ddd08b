/** Finds what a file repeats of itself, and of the files before it. */
import { align, packPairs, type Both, type Pair } from './align.ts'
import type { IndexedFile, Link } from './indexed-file.ts'
import { matchesIn } from './matches.ts'
import type { Outline } from './outline.ts'
import { seedAt } from './seeds.ts'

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
    for (const match of matchesIn(outlines, pairs))
      links.push({ owners: [other, own], ranges: match.ranges, pairs: packPairs(match.pairs), copies: [] })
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
