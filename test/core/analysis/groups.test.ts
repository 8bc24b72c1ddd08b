import { expect, test } from 'vitest'
import { cliffsDelta, mannWhitneyP } from '../../../core/analysis/groups/rank-tests.ts'
import { studyOf } from '../../../core/analysis/groups/study.ts'

const range = (from, count) => Array.from({ length: count }, (_, at) => from + at)

// p is scipy's mannwhitneyu, and the rest R's effsize::cliff.delta with return.dm = TRUE.
test.each([
  ['apart', [1, 2, 3, 4], [5, 6, 7, 8], 0.02857142857142857, -1.0, -1.0, -0.639543215238],
  [
    'small, and exact',
    [1, 4, 6, 9, 12],
    [2, 3, 5, 7, 8, 10],
    0.9307359307359306,
    0.0666666666667,
    -0.622840391181,
    0.697884139363,
  ],
  [
    'with ties',
    [1, 2, 2, 3, 5],
    [2, 3, 4, 4, 6, 7],
    0.13862587987892763,
    -0.566666666667,
    -0.902853252292,
    0.199532173127,
  ],
  [
    'too large to be exact',
    [1, 3, 5, 7, 9, 11, 13, 15, 17],
    [8, 10, 12, 14, 16, 18, 20, 22, 24],
    0.0272753837615853,
    -0.62962962963,
    -0.879226679207,
    -0.108821788426,
  ],
  [
    'far in the tail',
    range(0, 40),
    range(35, 60),
    6.72144100030773e-17,
    -0.989583333333,
    -0.996951770812,
    -0.964717979834,
  ],
])('%s', (_, first, second, p, delta, low, high) => {
  expect(mannWhitneyP(first, second) / p).toBeCloseTo(1, 6)
  expect(cliffsDelta(first, second)).toEqual({
    delta: expect.closeTo(delta, 6),
    low: expect.closeTo(low, 6),
    high: expect.closeTo(high, 6),
  })
})

test('groups that are all one value do not differ', () => {
  expect([mannWhitneyP([1, 1, 1, 1], [1, 1, 1, 1]), cliffsDelta([1, 1, 1, 1], [1, 1, 1, 1])]).toEqual([
    1,
    { delta: 0, low: 0, high: 0 },
  ])
})

function member(group, ...values) {
  const trend = { first: values[0], last: values.at(-1), now: values.at(-1), slope: null, growth: null }
  const points = values.map((erosion) => ({ erosion, verbosity: null, isComparable: true }))
  return { group, points, trends: { verbosity: trend, erosion: trend, loc: trend } }
}

test('a group has its figures and its middle half, and too few are not tested', () => {
  const { groups, figures, differences } = studyOf([
    member('a', 0, 0.2),
    member('a', 0.5, 0.9, 0.4),
    member('a', 0.1, 0.6),
    member('b', 0.3),
  ])
  expect(figures.filter(({ figure }) => figure === 'erosion')).toEqual([
    {
      group: 'a',
      figure: 'erosion',
      n: 3,
      mean: expect.closeTo(0.4),
      sd: expect.closeTo(0.2),
      median: 0.4,
      rose: 2 / 3,
    },
    { group: 'b', figure: 'erosion', n: 1, mean: 0.3, sd: null, median: 0.3, rose: null },
  ])
  expect(groups[0].courses.erosion[10]).toEqual({
    progress: 0.5,
    low: expect.closeTo(0.225),
    median: expect.closeTo(0.35),
    high: expect.closeTo(0.625),
  })
  expect(differences.filter(({ p }) => p !== null)).toEqual([])
})
