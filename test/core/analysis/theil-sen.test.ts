import fc from 'fast-check'
import { expect, test } from 'vitest'
import { theilSen } from '../../../core/analysis/trajectory/theil-sen.ts'

const fit = (values) => theilSen(values.map((y, position) => ({ x: position / (values.length - 1), y })))

// The answers are those of scipy.stats.theilslopes with method='joint'.
test.each([
  [
    'a wild point',
    [0.1, 0.12, 0.11, 0.15, 0.15, 0.18, 0.17, 0.9, 0.21, 0.2, 0.24, 0.24],
    [0.141429, 0.103571, 0.11, 0.17875],
  ],
  ['so few points that the interval holds every slope', [1, 3, 2, 5, 4], [3.5, 1, -4, 12]],
  ['many ties', [3, 3, 3, 4, 3, 3, 4, 4, 3, 4, 4], [0, 3, 0, 1.666667]],
  ['a level line', [2, 2, 2, 2], [0, 2, 0, 0]],
])('fits %s', (_, values, answers) => {
  const { slope, intercept, low, high } = fit(values)
  expect([slope, intercept, low, high]).toEqual(answers.map((answer) => expect.closeTo(answer, 5)))
})

test('the interval holds the slope, and a line added to the values is added to the fit', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(1000), { minLength: 3, maxLength: 40 }), fc.nat(50), (values, step) => {
      const { slope, low, high } = fit(values)
      expect(low).toBeLessThanOrEqual(slope)
      expect(high).toBeGreaterThanOrEqual(slope)
      const tilted = fit(values.map((value, position) => value + step * position))
      expect(tilted.slope).toBeCloseTo(slope + step * (values.length - 1), 6)
    }),
    { seed: 2 },
  )
})
