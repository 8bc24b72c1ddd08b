/** Pairs of a 32-bit key and a small number, in one sorted array, which is stored and searched as it is. */
import { firstFailing } from './copies/outline.ts'

export type PackedPairs = Float64Array

/** With a key, this is all that a number holds exactly. */
const VALUES = 2 ** 21

export const NO_PAIRS: PackedPairs = new Float64Array()

/** The old pairs, with new values for some keys. Those of the other keys go through `renumber`. */
export function repack<Changed>(
  old: PackedPairs,
  changed: Map<number, Changed>,
  valuesOf: (changed: Changed) => number[],
  renumber = (value: number): number => value,
): PackedPairs {
  const pairs: number[] = []
  for (const pair of old) {
    const key = Math.floor(pair / VALUES)
    if (!changed.has(key)) pairs.push(key * VALUES + renumber(pair - key * VALUES))
  }
  for (const [key, held] of changed) for (const value of valuesOf(held)) pairs.push(key * VALUES + value)
  return Float64Array.from(pairs).sort()
}

/** In rising order. */
export function valuesAt(pairs: PackedPairs, key: number): number[] {
  const values: number[] = []
  const least = key * VALUES
  let at = firstFailing(pairs.length, (position) => (pairs[position] as number) < least)
  for (; (pairs[at] ?? Infinity) < least + VALUES; at++) values.push((pairs[at] as number) - least)
  return values
}
