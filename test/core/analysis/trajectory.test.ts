import { describe, expect, test } from 'vitest'
import { trajectoryOf } from '../../../core/analysis/trajectory/trajectory.ts'
import { thresholdsFrom } from '../../../core/detectors/index.ts'
import { gradeOf } from '../../../core/rulers/grade.ts'
import { PUBLISHED } from '../../../core/rulers/paper.ts'
import { NO_FILTERS } from '../../../core/select/filters.ts'
import { showTrajectory } from '../../../core/text/trajectory.ts'
import { fileWith, framesOf, readingsFrom } from '../../support/frames.ts'

const trajectory = (...lists) =>
  showTrajectory(
    trajectoryOf(
      readingsFrom(framesOf(...lists)),
      {
        recent: { endMs: 0, firstKnownWeek: 0, changes: [] },
        thresholds: thresholdsFrom(),
        alertsInCode: [],
        crossFileLines: [],
        agents: { authored: 0, marked: 0, agents: [], arrival: null },
      },
      NO_FILTERS,
    ),
  )
const app = (flaggedLines, highCcMass = 200, lines = 1000) =>
  fileWith('app.py', { lines, flaggedLines, highCcMass, totalMass: 1000 })
const flagged = (...amounts) => trajectory(...amounts.map((amount) => [app(amount)]))
const sized = (...sizes) => trajectory(...sizes.map((lines) => [app(0, 0, lines)]))
const unscored = (path, reason, lines, language = 'python') => ({
  path,
  reason,
  lines,
  language,
  isTest: false,
  role: 'product',
})

test.each([
  [0.15, 0.31, 'A', 0, null],
  [0.01, 0.45, 'A', 0.189, 'erosion'],
  [0.24, 0.31, 'B', 0.25, 'verbosity'],
  [0.24, 0.532, 'C', 0.55, 'erosion'],
  [0.33, 0.532, 'D', 0.8, 'verbosity'],
  [0.33, 0.68, 'F', 1, 'erosion'],
  [0.99, 0, 'C', 0.625, 'verbosity'],
])('verbosity %f and erosion %f make grade %s', (verbosity, erosion, letter, score, pulledBy) => {
  expect(gradeOf({ verbosity, erosion }, PUBLISHED)).toEqual({
    letter,
    score: expect.closeTo(score, 3),
    pulledBy,
  })
})

describe('trends', () => {
  test.each([
    ['too-few', [100, 200]],
    ['rising', [100, 105, 112]],
    ['falling', [112, 105, 100]],
    ['no-trend', [100, 104, 108]],
    ['rising', [100, 300, 110, 310, 120, 320, 130, 330, 140]],
    // With a tenth sample the interval counts, and this one holds 0.
    ['no-trend', [100, 300, 110, 310, 120, 320, 130, 330, 140, 150]],
    ['rising', [100, 110, 120, 130, 140, 150, 160, 170, 180, 190]],
  ])('are %s for flagged lines of %j in 1,000', (verdict, amounts) => {
    expect(flagged(...amounts).trends.verbosity).toMatchObject({ verdict, fewSamples: amounts.length < 10 })
  })

  test('of size are divided by the median size, and need 0.05', () => {
    expect(sized(100, 200, 300).trends.loc).toMatchObject({
      slope: 1,
      growth: 2,
      line: { start: 100, end: 300 },
    })
    expect(sized(980, 1000, 1020).trends.loc).toMatchObject({ slope: 0.04, verdict: 'no-trend' })
  })

  test('have no growth from 0, or from one sample', () => {
    expect(flagged(0, 10, 20).trends.verbosity.growth).toBeNull()
    expect(flagged(10).trends.verbosity.growth).toBeNull()
  })

  test('pass over a gap, whose neighbours keep their places', () => {
    const { samples, trends } = trajectory([app(100)], [], [app(200)], [app(250)], [app(300)])
    expect(samples[1]).toMatchObject({ verbosity: null, erosion: null, grade: null, deltaLoc: -1000 })
    expect(trends.verbosity.slope).toBeCloseTo(0.2)
    expect(trends.verbosity.fewSamples).toBe(true)
  })
})

test.each([
  [
    'Getting worse. Verbosity is 0.10 and erosion is 0.40. From 0.20 on 2024-01-01, erosion rose to 0.40 by 2024-01-03.',
    () => trajectory([app(100, 200)], [app(100, 300)], [app(100, 400)]),
  ],
  ['Getting better. Verbosity is 0.10', () => flagged(300, 200, 100)],
  [
    'verbosity fell to 0.12 by 2024-01-02 and rose to 0.22 by 2024-01-07.',
    () => flagged(900, 120, 140, 160, 180, 200, 220),
  ],
  ['Holding steady.', () => sized(100, 200, 3000)],
  ['Too few samples for a trend. Verbosity is 0.10 and erosion is 0.20.', () => flagged(100)],
  ['There is no code to score here.', () => trajectory([], [])],
  ['No code is left here in the last sample.', () => trajectory([app(1)], [app(2)], [app(3)], [])],
])('the verdict can be: %s', (words, make) => {
  expect(make().verdict).toContain(words)
})

describe('warnings', () => {
  const tests = fileWith('test_app.py', { lines: 10 }, { isTest: true })

  test.each([
    ['not all Python', [tests, fileWith('a.ts', { lines: 10 }, { language: 'typescript' })]],
    ['No tests are counted', [app(1)]],
    ['50% of the lines', [tests, fileWith('a.py', { lines: 10 }, { partlyParsed: true })]],
    ['past a limit', [tests, unscored('big.py', 'too-large', 5)]],
  ])('the grade is indicative when: %s', (reason, files) => {
    expect(trajectory(files).indicative).toEqual([expect.stringContaining(reason)])
  })

  test('there are none for Python with its tests', () => {
    expect(trajectory([app(1), tests])).toMatchObject({ indicative: [], warnings: [] })
  })

  test('another language is pointed out when it is, or was, most of the code', () => {
    const withLua = (lines) => [app(1), unscored('a.lua', 'unsupported-language', lines, 'Lua')]
    expect(trajectory(withLua(1000)).warnings).toEqual([])
    expect(trajectory(withLua(3000)).warnings[0].message).toMatch(/^75% of the code .* mostly Lua\.$/)
    expect(trajectory(withLua(3000), withLua(1)).warnings[0].message).toMatch(/^In 1 earlier sample, 75%/)
  })

  test('a file that is always past the limit leaves the samples comparable', () => {
    const big = unscored('big.py', 'too-large', 5)
    expect(trajectory([app(100), big], [app(200), big], [app(300), big]).trends.verbosity.verdict).toBe(
      'rising',
    )
  })
})
