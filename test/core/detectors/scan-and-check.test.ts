/** The scan and the check run the same detectors, so they tell the same story of one change. */
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { judgeChange } from '../../../core/analysis/check/judge.ts'
import { FAIL_KINDS } from '../../../core/analysis/check/triggers.ts'
import { DETECTORS, thresholdsFrom } from '../../../core/detectors/index.ts'
import { silencerOf } from '../../../core/detectors/silences.ts'
import { NO_FILTERS } from '../../../core/select/filters.ts'
import { showJudgement } from '../../../core/text/judgement.ts'
import { clonedFunctions, functionWithCc, plainLines } from '../../support/code.ts'
import { alertsIn, framesOf } from '../../support/frames.ts'
import { factsOf, filesOf } from '../../support/measured-files.ts'

const judge = (before, after, filters = {}) =>
  showJudgement(
    judgeChange(
      { files: before, skipped: [] },
      { files: after, skipped: [] },
      {
        blobFactsOf: factsOf,
        linesOf: ({ blob }) => blob.split('\n'),
        thresholds: thresholdsFrom(),
        filters: { ...NO_FILTERS, ...filters },
        dismissals: [],
        silencer: silencerOf({}),
        ledger: [],
        failOn: [],
      },
    ),
    // The kinds that read a change line by line have no place in a scan.
  ).triggers.filter(({ kind }) => DETECTORS[kind].reads !== 'change')

const scanned = (before, after, filters = {}) =>
  alertsIn(framesOf(before, after), {}, { ...NO_FILTERS, ...filters })

const piece = fc.oneof(
  fc
    .tuple(fc.constantFrom('run', 'load'), fc.integer({ min: 2, max: 30 }))
    .map(([name, cc]) => functionWithCc(name, cc)),
  fc.integer({ min: 1, max: 8 }).map((count) => clonedFunctions(count)),
  fc.constant(plainLines(30)),
)
const tree = fc.dictionary(
  fc.constantFrom('a/one.py', 'a/two.py', 'b/three.py'),
  fc.array(piece, { maxLength: 3 }).map((pieces) => pieces.join('')),
)

test("a change's new triggers are the alerts that a scan of its two sides opens, through any filter", async () => {
  const kinds = new Set()
  const property = fc.asyncProperty(tree, tree, fc.constantFrom(null, 'a', 'b'), async (old, now, folder) => {
    const sides = await Promise.all([old, now].map(filesOf))
    const told = ({ kind, message }) => `${kind} ${message}`
    const alerts = scanned(...sides, { folder }).filter(({ kind }) => FAIL_KINDS.includes(kind))
    const triggers = judge(...sides, { folder }).filter(({ status }) => status === 'new')
    for (const { kind } of triggers) kinds.add(kind)
    // A check does not blame a change for clones that it only moved.
    const isExcused = (alert) =>
      alert.kind === 'clone-jump' && !triggers.some(({ kind }) => kind === alert.kind)
    expect(triggers.map(told)).toEqual(alerts.filter((alert) => !isExcused(alert)).map(told))
  })
  await fc.assert(property, { seed: 13, numRuns: 150 })
  expect([...kinds]).toEqual(
    expect.arrayContaining(['third-copy', 'complexity-crossing', 'clone-jump', 'band-crossing']),
  )
})

test('a third copy shows under the folder of any of the copies', async () => {
  const two = { 'a/one.py': clonedFunctions(1, 'one'), 'a/two.py': clonedFunctions(1, 'two') }
  const sides = await Promise.all([two, { ...two, 'b/three.py': clonedFunctions(1, 'three') }].map(filesOf))
  const kindsUnder = (folder) =>
    [scanned, judge].map((find) => find(...sides, { folder }).map(({ kind }) => kind))
  expect(kindsUnder('b')).toEqual([['third-copy'], ['third-copy']])
  expect(kindsUnder('c')).toEqual([[], []])
})

test('a ratio that passes the agent mean is worse', async () => {
  const sides = await Promise.all(
    [30, 5].map((lines) => filesOf({ 'a.py': clonedFunctions(2) + plainLines(lines) })),
  )
  expect(judge(...sides)).toMatchObject([
    {
      status: 'worse',
      message: 'The verbosity was above the human band already. It passed the agent mean of 0.33.',
    },
  ])
})

test('a file of clones that moves out of the tests is no clone jump', async () => {
  const at = (path) => filesOf({ 'app.py': plainLines(900), [path]: clonedFunctions(8) })
  expect(judge(await at('tests/copies.py'), await at('copies.py'))).toEqual([])
})
