/** Short runs of lines by which two places are found to be worth comparing. */
import { ROLE } from '../../facts/measure/copy-lines.ts'
import { mix } from '../../facts/syntax/hash.ts'
import { firstFailing, type Outline } from './outline.ts'

const SEED_WEIGHT = 16
/** A seed's hash and its line share one number, so that a sorted array serves as a file's index of them. */
const LINES = 2 ** 23

/** The hash of the seed that starts at a line, if one does. It is small enough for V8 to keep unboxed. */
export function seedAt(outline: Outline, first: number): number | undefined {
  if (outline.role(first) !== ROLE.logic) return undefined
  let [hash, weight] = [0, 0]
  for (let line = first; line < outline.length && weight < SEED_WEIGHT; line++) {
    hash = mix(hash, outline.code(line))
    weight += outline.weight(line) || 1
  }
  return hash >>> 2
}

/** Where each seed stands in one file. */
export class Seeds {
  private readonly sorted: Float64Array

  constructor(outline: Outline) {
    const seeds: number[] = []
    for (let line = 0; line < Math.min(outline.length, LINES); line++) {
      const seed = seedAt(outline, line)
      if (seed !== undefined) seeds.push(seed * LINES + line)
    }
    this.sorted = Float64Array.from(seeds).sort()
  }

  distinct(): Set<number> {
    return new Set(Array.from(this.sorted, (entry) => Math.floor(entry / LINES)))
  }

  /** The first line of a seed that the file has. */
  first(seed: number): number {
    return (this.sorted[this.countBelow(seed * LINES)] as number) % LINES
  }

  lastBefore(seed: number, line: number): number | undefined {
    const earlier = (this.sorted[this.countBelow(seed * LINES + line) - 1] ?? -1) - seed * LINES
    return earlier < 0 ? undefined : earlier
  }

  private countBelow(entry: number): number {
    return firstFailing(this.sorted.length, (position) => (this.sorted[position] as number) < entry)
  }
}
