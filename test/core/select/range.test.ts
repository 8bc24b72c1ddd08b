import { expect, test } from 'vitest'
import { parseBound, rangeOf } from '../../../core/select/range.ts'

const HEAD_MS = Date.parse('2024-08-31T12:00Z')

test.each([
  ['2023', '2023-01-01T00:00Z', '2023-12-31T23:59:59.999Z'],
  ['2024-02', '2024-02-01T00:00Z', '2024-02-29T23:59:59.999Z'],
  ['2024-02-29', '2024-02-29T00:00Z', '2024-02-29T23:59:59.999Z'],
  ['2024-02-03 04:05', '2024-02-03T04:05Z', '2024-02-03T04:05Z'],
  ['2024-02-03 04:05:06 +0100', '2024-02-03T03:05:06Z', '2024-02-03T03:05:06Z'],
  ['90d', '2024-06-02T12:00Z', '2024-06-02T12:00Z'],
  ['2w', '2024-08-17T12:00Z', '2024-08-17T12:00Z'],
  ['6m', '2024-02-29T12:00Z', '2024-02-29T12:00Z'],
  ['3y', '2021-08-31T12:00Z', '2021-08-31T12:00Z'],
])('%s runs from %s to %s', (text, from, to) => {
  expect(rangeOf(text, text, HEAD_MS)).toEqual({ fromMs: Date.parse(from), toMs: Date.parse(to) })
})

test.each(['2023-02-29', '2024-13', '01/02/2024', 'yesterday', '0d', '-3y', '2024-01-01T25:00'])(
  '%s is no bound',
  (text) => {
    expect(parseBound(text, HEAD_MS)).toBeUndefined()
  },
)
