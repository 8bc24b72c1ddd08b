import fc from 'fast-check'
import { expect, test } from 'vitest'
import { segmentsOf } from '../../../core/analysis/trajectory/phases.ts'

const LEAST_CHANGE = 0.02

/** Close to normal, as a sum of uniform draws. Seeded, since fast-check's own numbers favour the extremes. */
function noise(seed) {
  let state = seed
  const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647
  return () => Array.from({ length: 12 }, uniform).reduce((sum, one) => sum + one) - 6
}

const story = (values) => segmentsOf(values, LEAST_CHANGE).map(({ direction }) => direction)
const seeds = fc.integer({ min: 1000, max: 2 ** 30 })

test('noise around a straight line makes a turn in under 3 of 100 histories', () => {
  const histories = fc.sample(
    fc.tuple(
      seeds,
      fc.constantFrom(0, 0.1, -0.3),
      fc.constantFrom(0.002, 0.02, 0.05),
      fc.constantFrom(20, 30, 60),
    ),
    { seed: 17, numRuns: 400 },
  )
  const turning = histories.filter(([seed, slope, deviation, length]) => {
    const next = noise(seed)
    return (
      story(Array.from({ length }, (_, at) => 0.5 + (slope * at) / length + deviation * next())).length > 1
    )
  })
  expect(turning.length).toBeLessThan(12)
})

test('a rise, a fall and a rise are found through noise', () => {
  const course = (at) =>
    [0.14 + 0.035 * at, 0.49 - 0.022 * (at - 10), 0.27 + 0.016 * (at - 20)][Math.floor(at / 10)]
  fc.assert(
    fc.property(seeds, (seed) => {
      const next = noise(seed)
      expect(story(Array.from({ length: 30 }, (_, at) => course(at) + 0.005 * next()))).toEqual([
        'rising',
        'falling',
        'rising',
      ])
    }),
    { seed: 17, numRuns: 50 },
  )
})

test('phases are at most three, join up, and go the way that their ends do', () => {
  fc.assert(
    fc.property(
      fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { minLength: 2, maxLength: 25 }),
      (values) => {
        const segments = segmentsOf(values, LEAST_CHANGE)
        expect(segments.length).toBeLessThanOrEqual(3)
        expect([0, ...segments.map(({ to }) => to)]).toEqual([
          ...segments.map(({ from }) => from),
          values.length - 1,
        ])
        for (const { from, to, direction } of segments.filter((one) => one.direction !== 'level'))
          expect(values[to] > values[from]).toBe(direction === 'rising')
      },
    ),
    { seed: 17 },
  )
})
