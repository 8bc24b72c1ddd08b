/** Quick, stable hashes for telling code apart. They guard nothing. */

export function hashText(text: string, start = 0, end = text.length): number {
  let hash = 0x811c9dc5
  for (let index = start; index < end; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193)
  return hash
}

export function mix(hash: number, value: number): number {
  const stirred = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) ^ value
  return (Math.imul(stirred ^ (stirred >>> 13), 0xc2b2ae35) + 0x9e3779b9) | 0
}

/** A 53-bit hash of a sequence: wide enough that millions of them do not collide. */
export function hashSequence(values: Iterable<number>): number {
  let low = 1
  let high = 2
  for (const value of values) {
    low = mix(low, value)
    high = mix(high + low, ~value)
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0)
}
