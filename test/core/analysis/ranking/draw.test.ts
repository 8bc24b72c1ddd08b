import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { buildsOf, drawPair } from '../../../../core/analysis/ranking/draw.ts'

const fn = (lines, language = 'python', size = lines) => ({ language, startLine: 1, endLine: lines, size })

function contender(repo, functions, votes = 10) {
  const candidates = functions.map((each) => ({ ...each, repo }))
  return { votes, builds: buildsOf(candidates), candidates: () => candidates }
}

/** The Lehmer generator. */
function seeded(seed) {
  let state = seed
  return () => (state = (state * 48271) % 2147483647) / 2147483647
}

function draws(contenders, isSeen = () => false) {
  const random = seeded(12345)
  return Array.from({ length: 1000 }, () => drawPair(contenders, isSeen, random))
}
const shareOf = (pairs, holds) => pairs.filter(holds).length / pairs.length
const lengthsIn = (pairs) => new Set(pairs.flat().map(({ endLine }) => endLine))

describe('the draw', () => {
  test('finds two like functions of two repositories exactly when there are any', () => {
    const functions = fc.array(fc.tuple(fc.integer({ min: 2, max: 90 }), fc.constantFrom('go', 'ruby')), {
      maxLength: 3,
    })
    const fit = (a, b) =>
      a.repo !== b.repo &&
      a.language === b.language &&
      Math.abs(a.endLine - b.endLine) <= Math.min(a.endLine, b.endLine) / 4 + 1
    const holds = (repos, seed) => {
      const contenders = repos.map((each, repo) =>
        contender(
          repo,
          each.map((build) => fn(...build)),
        ),
      )
      const all = contenders.flatMap(({ candidates }) => candidates())
      const pair = drawPair(contenders, () => false, seeded(seed))
      expect(pair && fit(...pair)).toBe(all.some((a) => all.some((b) => fit(a, b))) || undefined)
    }
    fc.assert(fc.property(fc.array(functions, { maxLength: 5 }), fc.integer({ min: 1, max: 1e9 }), holds), {
      seed: 9,
    })
  })

  test('favours a repository that is short of votes, on either side alike', () => {
    const pairs = draws([0, 10, 10, 10].map((votes, repo) => contender(repo, [fn(8)], votes)))
    // Weights 11, 1, 1 and 1 leave it out of 3/14 · 2/13 of the pairs.
    for (const side of [0, 1])
      expect(shareOf(pairs, (pair) => pair[side].repo === 0)).toBeCloseTo((1 - 6 / 182) / 2, 1)
  })

  test('sets a test against a test', () => {
    const functions = [true, false].map((isTest) => ({ ...fn(8), isTest }))
    const pairs = draws(['a', 'b'].map((repo) => contender(repo, functions)))
    expect(new Set(pairs.map(([left, right]) => `${left.isTest} ${right.isTest}`))).toEqual(
      new Set(['true true', 'false false']),
    )
  })

  test('passes over stubs, long functions and docstrings, and those seen before, while there are others', () => {
    const contenders = ['a', 'b'].map((repo) =>
      contender(repo, [fn(2), fn(10), fn(20), fn(30, 'python', 6), fn(100)]),
    )
    expect(lengthsIn(draws(contenders))).toEqual(new Set([10, 20]))
    expect(lengthsIn(draws(contenders, ({ endLine }) => endLine === 10))).toEqual(new Set([20]))
    expect(lengthsIn(draws(contenders, () => true))).toEqual(new Set([10, 20]))
  })
})
