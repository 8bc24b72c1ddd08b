import { expect, test } from 'vitest'
import { PANEL_IDS } from '../../../core/analysis/panels/member.ts'
import { medianGrowth, medianSlope, panelFor, PANELS } from '../../../core/analysis/panels/panels.ts'
import { bandAround, rankAmong } from '../../../core/analysis/panels/statistics.ts'
import { engineOf } from '../../../core/facts/languages/index.ts'
import { METRIC_IDS } from '../../../core/rulers/metrics/index.ts'
import { PUBLISHED } from '../../../core/rulers/paper.ts'
import { AUTHORS } from '../../../core/rulers/reference.ts'
import { readList } from '../../../scripts/panels/list.ts'

test.each(PANEL_IDS)('the %s panel was scored by this engine, from the committed list', (id) => {
  const panel = PANELS[id]
  expect(panel.engine, 'Run `npm run panels` again').toBe(engineOf(panel.languages))
  const scored = AUTHORS.flatMap((group) =>
    panel[group].map(({ repository, commit, exclude }) => ({
      panel: id,
      group,
      repository,
      commit,
      exclude,
    })),
  )
  expect(scored).toEqual(readList().filter((entry) => entry.panel === id))
})

test("the human slopes and size growth beside the published means are the Python panel's", () => {
  const { human } = PANELS.python
  for (const metric of METRIC_IDS)
    expect(PUBLISHED.slopes[metric].human).toBeCloseTo(medianSlope(human, metric), 3)
  expect(PUBLISHED.growth.loc.human).toBeCloseTo(medianGrowth(human, 'loc'), 2)
})

test('a rank counts those below, and half of each tie', () => {
  expect([0, 2, 2.5, 9].map((value) => rankAmong([1, 2, 2, 3], value))).toEqual([0, 0.5, 0.75, 1])
})

test('a band is a mean and a sample standard deviation, cut off at zero', () => {
  expect(bandAround([0, 0, 0, 0.5])).toEqual({ low: 0, mean: 0.125, high: 0.375 })
})

test('languages that share a panel count together against the main language', () => {
  const of = (lines) => panelFor(Object.entries(lines).map(([id, count]) => ({ id, lines: count })))
  expect(of({ python: 40, typescript: 30, svelte: 30 })).toEqual({ panel: PANELS.script, share: 0.6 })
  expect([of({ go: 60, python: 40 }), of({})]).toEqual([null, null])
})
