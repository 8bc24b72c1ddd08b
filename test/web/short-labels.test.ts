import { expect, test } from 'vitest'
import { shortLabel } from '../../web/charts/short-labels.ts'

test.each([
  [
    ['payments-service-orders-backend-api', 'payments-service-refund-backend-api'],
    ['orders', 'refund'],
  ],
  [
    [
      'pallets/flask (since 2020-01-01, until 2021-01-01)',
      'pallets/flask (since 2020-01-01, until 2021-06-01)',
    ],
    ['2021-01-01', '2021-06-01'],
  ],
  [
    ['acme/shop (feature/checkout-redesign-v2)', 'acme/shop (feature/checkout-rewrite-v2)'],
    ['redesign', 'rewrite'],
  ],
])('%j keep what differs', (labels, differing) => {
  const all = labels.map((label) => ({ label }))
  const short = labels.map((label) => shortLabel(label, all))
  expect(short).toEqual(differing.map((word) => expect.stringContaining(word)))
  expect(Math.max(...short.map(({ length }) => length))).toBeLessThanOrEqual(24)
})

test('a label that is unlike the others is shortened too', () => {
  const all = [{ label: 'borgmatic-collective/borgmatic/repo' }, { label: 'rq/repo' }]
  expect(shortLabel(all[0].label, all).length).toBeLessThanOrEqual(24)
})
