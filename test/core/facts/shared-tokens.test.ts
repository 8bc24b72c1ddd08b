import fc from 'fast-check'
import { expect, test } from 'vitest'
import { sharesTokens } from '../../../core/facts/measure/shared-tokens.ts'

function longestCommon(a, b) {
  let row = new Array(b.length + 1).fill(0)
  for (const token of a) {
    const next = [0]
    b.forEach((other, at) => next.push(token === other ? row[at] + 1 : Math.max(row[at + 1], next[at])))
    row = next
  }
  return row[b.length]
}

test('agrees with the longest common subsequence, worked out in full', () => {
  const tokens = fc.array(fc.nat(2), { maxLength: 14 })
  fc.assert(
    fc.property(tokens, tokens, fc.nat(10), (a, b, tenths) => {
      const isEnough = longestCommon(a, b) * 10 >= tenths * Math.max(a.length, b.length)
      expect(sharesTokens(a, b, tenths / 10)).toBe(isEnough)
    }),
    { seed: 1, numRuns: 2000 },
  )
})
