import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { AXES, driftOf } from '../../../../core/analysis/ranking/axes.ts'
import { disagreementOf } from '../../../../core/analysis/ranking/disagreement.ts'
import { rank } from '../../../../core/analysis/ranking/ranking.ts'
import { PUBLISHED } from '../../../../core/rulers/paper.ts'
import { agreementInWords, standingsInWords } from '../../../../core/text/ranking.ts'

const entrant = (label, [advice, clones, erosion, drift], rating = 1500, votes = 0) => ({
  label,
  figures: { advice, clones, erosion, drift },
  rating,
  votes,
})

/** Axes: a 100, 100, 50, 100; b 75, 0, 100, 25; c 0, 50, 0, 0. The vote: a 0, b 100, c 25. */
const three = (votesOfC) => [
  entrant('c', [0.05, 0.2, 0.6, 0.3], 1480, votesOfC),
  entrant('a', [0.01, 0.1, 0.4, -0.1], 1440, 10),
  entrant('b', [0.02, 0.3, 0.2, 0.2], 1600, 11),
]
const indexes = ({ rows }) => rows.map(({ place, label, index }) => [place, label, index])

describe('the index', () => {
  test('is the mean of the axes while any repository is short of ten votes', () => {
    const ranking = rank(three(9))
    expect(ranking.isBlended).toBe(false)
    expect(ranking.rows[1].scores).toEqual({ advice: 75, clones: 0, erosion: 100, drift: 25 })
    expect(indexes(ranking)).toEqual([
      [1, 'a', 87.5],
      [2, 'b', 50],
      [3, 'c', 12.5],
    ])
    expect(standingsInWords(ranking.rows)).toBe('a ranks cleanest, at 88; c ranks sloppiest, at 13.')
  })

  test('is 40% the vote once all have ten', () => {
    expect(indexes(rank(three(10)))).toEqual([
      [1, 'b', 40 + 30],
      [2, 'a', 0 + 52.5],
      [3, 'c', 10 + 7.5],
    ])
  })

  test('gives equal values equal scores and places, whatever their last bits', () => {
    const equal = [0.3, 0.1 + 0.2, 0.3].map((erosion, name) => entrant(`r${name}`, [0, 0, erosion, 0]))
    const { rows } = rank(equal)
    expect(rows.map(({ place, index }) => [place, index])).toEqual(Array(3).fill([1, 100]))
    expect(standingsInWords(rows)).toBe('All 3 score the same.')
    expect(rank([...equal, entrant('d', [0, 0, 0.4, 0])]).rows.map(({ place }) => place)).toEqual([
      1, 1, 1, 4,
    ])
  })

  test('leaves out an unknown figure, and one that nobody else has', () => {
    const { rows } = rank([
      entrant('a', [0, 0.1, null, null]),
      entrant('b', [0.1, 0, 0.2, null]),
      entrant('c', [0.2, 0, 0.4, 0.5]),
    ])
    expect(rows.map(({ label, scores, index }) => [label, Object.values(scores), index])).toEqual([
      ['b', [50, 100, 100, null], expect.closeTo(250 / 3)],
      ['a', [100, 0, null, null], 50],
      ['c', [0, 100, 0, null], expect.closeTo(100 / 3)],
    ])
  })

  test('takes three repositories with code, and does not wait for the votes of one without', () => {
    const empty = entrant('empty', [null, null, null, null])
    expect(rank([...three(10).slice(1), empty])).toEqual({ rows: [], unscored: [empty], isBlended: false })
    expect(rank([...three(10), empty])).toEqual({ ...rank(three(10)), unscored: [empty] })
  })

  const share = fc.nat(20).map((step) => step / 20)
  const field = fc
    .array(fc.tuple(fc.tuple(share, share, fc.option(share), fc.option(share)), fc.nat(9), fc.nat(60)), {
      minLength: 3,
    })
    .map((all) => all.map(([figures, lead, votes], name) => entrant(name, figures, 1400 + 20 * lead, votes)))
  const byLabel = ({ rows }) => Object.fromEntries(rows.map(({ label, index }) => [label, index]))

  test('lies from 0 to 100, never scores a worse figure higher, and ignores the order of entry', () => {
    const holds = (entrants) => {
      const { rows } = rank(entrants)
      expect(rows.filter(({ index }) => !(index >= 0 && index <= 100))).toEqual([])
      for (const axis of AXES) {
        const known = rows.filter(({ scores }) => scores[axis] !== null)
        const scores = known.sort((a, b) => a.figures[axis] - b.figures[axis]).map((row) => row.scores[axis])
        expect(scores).toEqual(scores.toSorted((a, b) => b - a))
        expect(scores[0] ?? 100).toBe(100)
      }
      expect(byLabel(rank(entrants.toReversed()))).toEqual(byLabel({ rows }))
    }
    fc.assert(fc.property(field, holds), { seed: 7 })
  })
})

test.each([
  [0.18, 0.37, 1],
  [0.09, 0, 0.25],
  [-0.18, 0.37, 0],
])('slopes of %f and %f are a drift of %f', (verbosity, erosion, drift) => {
  expect(driftOf({ verbosity, erosion }, PUBLISHED)).toBeCloseTo(drift, 9)
})

test('drift is unknown when either slope is', () => {
  expect(driftOf({ verbosity: 0.1, erosion: null }, PUBLISHED)).toBeNull()
})

describe('disagreement', () => {
  test('counts the pairs in the same order, and lists the widest gap first', () => {
    // The metrics say a, b, c. The vote says b, c, a.
    const found = disagreementOf(rank(three(10)).rows)
    expect(agreementInWords(found)).toContain('1 of 3 pairs')
    expect(found.byAxis.map(({ axis, agreed }) => [axis, agreed])).toEqual([
      ['advice', 1],
      ['clones', 0],
      ['erosion', 2],
      ['drift', 1],
    ])
    expect(found.disputed.map((each) => [each.row.label, each.mechanicalPlace, each.votePlace])).toEqual([
      ['a', 1, 3],
      ['b', 2, 1],
      ['c', 3, 2],
    ])
  })

  test('a tie is no dispute, and a repository without votes takes no part', () => {
    const { rows } = rank([
      entrant('a', [0, 0, 0, 0], 1516, 1),
      entrant('b', [0, 0, 0, 0], 1484, 1),
      entrant('c', [1, 1, 1, 1]),
    ])
    expect(disagreementOf(rows)).toMatchObject({ overall: { pairs: 0 }, voted: 2, disputed: [] })
  })
})
