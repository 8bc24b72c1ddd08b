import fc from 'fast-check'
import { expect, test } from 'vitest'
import { CHOICES, ratingsOf, votesToGo } from '../../../../core/analysis/ranking/votes.ts'
import { sumBy } from '../../../../core/model/collections.ts'
import { NO_FILTERS } from '../../../../core/select/filters.ts'
import { vote } from '../../../support/votes.ts'

const replayed = (log, filters = {}) => Object.fromEntries(ratingsOf(log, { ...NO_FILTERS, ...filters }))
const rated = (rating, votes) => ({ rating: expect.closeTo(rating, 3), votes })

// At 1516 against 1484 the stronger is expected to score 1 / (1 + 10 ^ −0.08) = 0.545922.
test.each([
  [['right'], 1516],
  [['left'], 1484],
  [['both'], 1500],
  [['right', 'right'], 1516 + 32 * 0.454078],
  [['right', 'both'], 1516 - 32 * 0.045922],
  [['right', 'left'], 1516 - 32 * 0.545922],
])('flagging %j leaves the left at %f', (choices, rating) => {
  expect(replayed(choices.map((choice) => vote('a', 'b', choice)))).toEqual({
    a: rated(rating, choices.length),
    b: rated(3000 - rating, choices.length),
  })
})

test('a skip does not count, nor a vote in under two seconds', () => {
  const log = [
    vote('a', 'b', 'skip'),
    vote('a', 'b', 'left', { elapsedMs: 1999 }),
    vote('a', 'c', 'right', { elapsedMs: 2000 }),
  ]
  expect(replayed(log)).toEqual({ a: rated(1516, 1), c: rated(1484, 1) })
})

test.each([
  [{}, 2],
  [{ tests: false }, 1],
  [{ folder: 'src' }, 1],
  [{ language: 'typescript' }, undefined],
])('under %j, the votes whose functions both pass number %s', (filters, votes) => {
  const plain = vote('a', 'b', 'left')
  const onTest = { ...plain, right: { ...plain.right, path: 'tests/app.py', isTest: true } }
  expect(replayed([plain, onTest], filters).a?.votes).toBe(votes)
})

test.each([
  [[0, 0, 0], 15],
  [[10, 12, 3], 7],
  [[9, 9, 9], 2],
  [[10, 10, 11], 0],
])('with %j votes, at least %i are to go', (counts, toGo) => {
  expect(votesToGo(counts.map((votes) => ({ votes })))).toBe(toGo)
})

test('points are neither made nor lost, and it does not matter which side a repository was on', () => {
  const pair = fc.shuffledSubarray(['a', 'b', 'c', 'd'], { minLength: 2, maxLength: 2 })
  const MIRROR = { left: 'right', right: 'left', both: 'both', skip: 'skip' }
  const holds = (casts) => {
    const ratings = replayed(casts.map(([[a, b], choice]) => vote(a, b, choice)))
    const mirrored = replayed(casts.map(([[a, b], choice]) => vote(b, a, MIRROR[choice])))
    expect(sumBy(Object.values(ratings), ({ rating }) => rating - 1500)).toBeCloseTo(0, 6)
    for (const [repo, { rating, votes }] of Object.entries(ratings))
      expect(mirrored[repo]).toEqual(rated(rating, votes))
  }
  fc.assert(fc.property(fc.array(fc.tuple(pair, fc.constantFrom(...CHOICES)), { size: 'medium' }), holds), {
    seed: 8,
  })
})
