import { expect, test } from 'vitest'
import { formatGrowth, formatSlope, isoTime, plural, signed } from '../../../core/model/format.ts'

test.each([
  [signed(-1234), '−1,234'],
  [signed(0), '0'],
  [signed(null), '–'],
  [formatSlope(0.0764), '+0.076'],
  [formatSlope(-0.0001), '0.000'],
  [formatGrowth(0.254), '+25%'],
  [plural(1, 'line'), '1 line'],
  [plural(1000, 'line'), '1,000 lines'],
  [isoTime(1500), '1970-01-01T00:00:01Z'],
])('%s reads %s', (actual, expected) => {
  expect(actual).toBe(expected)
})
