import fc from 'fast-check'
import { expect, test } from 'vitest'
import { pickSamples, steadyTimes } from '../../../core/select/sampling.ts'

const dated = (times) => times.map((committedAtMs, position) => ({ committedAtMs, position }))
const upTo = (count) => Array.from({ length: count }, (_, position) => position)
const picked = (times, samples, spacing) =>
  pickSamples(dated(times), { samples, spacing }).map(({ position }) => position)

test.each([
  [3, 30, [0, 1, 2]],
  [30, 30, upTo(30)],
  [31, 30, upTo(31).filter((position) => position !== 15)],
  [10, 4, [0, 3, 6, 9]],
  [12, 4, [0, 4, 7, 11]],
  [10, 2, [0, 9]],
  [10, 1, [9]],
])('of %i commits, %i samples by commits are %j', (count, samples, positions) => {
  expect(picked(upTo(count), samples, 'commits')).toEqual(positions)
})

test.each([
  [[0, 1, 2, 3, 50, 51, 100], 3, [0, 4, 6]],
  [[0, 1, 2, 3, 100], 5, [0, 3, 4]],
  [[7, 7, 7], 30, [2]],
  [[0, 9999, 10, 20, 30, 40], 3, [1, 3, 5]],
])('of commits at %j, %i samples by time are %j', (times, samples, positions) => {
  expect(picked(times, samples, 'time')).toEqual(positions)
})

test.each([
  ['a late clock', [1, 2, 99, 3, 4], [1, 2, 2, 3, 4]],
  ['an early clock', [5, 6, 0, 7], [5, 6, 6, 7]],
  ['an early clock at the head', [5, 5, 0], [5, 5, 5]],
  ['a late clock at the root', [99, 1, 2], [1, 1, 2]],
])('%s moves no other commit', (_, times, steady) => {
  expect(steadyTimes(dated(times))).toEqual(steady)
})

test('whatever the dates, samples are in order, end at the head and never run backwards in time', () => {
  const times = fc.array(fc.integer({ min: 0, max: 2e12 }), { minLength: 1, maxLength: 80 })
  fc.assert(
    fc.property(
      times,
      fc.integer({ min: 1, max: 40 }),
      fc.constantFrom('commits', 'time'),
      (all, samples, spacing) => {
        const positions = picked(all, samples, spacing)
        const steady = steadyTimes(dated(all))
        expect(positions).toEqual([...new Set(positions)].sort((a, b) => a - b))
        expect(positions.at(-1)).toBe(all.length - 1)
        expect(positions.length).toBeLessThanOrEqual(samples)
        expect(steady).toEqual(steady.toSorted((a, b) => a - b))
      },
    ),
    { seed: 1 },
  )
})
