import { expect, test } from 'vitest'
import { heldOutTests, TESTED_PANELS } from '../../../core/analysis/panels/held-out.ts'
import { gradeOf } from '../../../core/rulers/grade.ts'
import { LIST_DIGEST, PANEL_ENGINE } from '../../../core/rulers/panels/figures.ts'
import { MEMBERS, PANEL_NAMES, panelFor, panelBy } from '../../../core/rulers/panels/panels.ts'
import { bandAround, rankAmong } from '../../../core/rulers/panels/statistics.ts'
import { describeCloseness } from '../../../core/text/panels.ts'
import { digestOf, readList } from '../../../scripts/panels/list.ts'
import { currentEngine } from '../../../scripts/panels/write.ts'
import { parse } from 'csv-parse/sync'
import { readFileSync } from 'node:fs'
import { median } from '../../../core/model/collections.ts'
import { METRIC_IDS } from '../../../core/rulers/metrics/index.ts'
import { PUBLISHED } from '../../../core/rulers/paper.ts'
import { formatPercent } from '../../../core/model/format.ts'

test('the panels were scored by this engine, from the committed list', () => {
  expect([PANEL_ENGINE, LIST_DIGEST], 'Run `npm run panels` again').toEqual([
    currentEngine(),
    digestOf(readList()),
  ])
})

test.each(TESTED_PANELS)('the manual gives the test of the %s grade as the figures have it', (id) => {
  const tests = heldOutTests(MEMBERS, id)
  const cells = [PANEL_NAMES[id], tests[0].pairs, ...tests.map(({ share }) => formatPercent(share))]
  expect(readFileSync('docs/panels.md', 'utf8').replace(/ +/g, ' ')).toContain(`| ${cells.join(' | ')} |`)
})

test('a language with too few projects of its own says which group is pooled', () => {
  const [python, go, other] = ['python', 'go', 'other'].map((id) => panelBy('review', id))
  expect([python, go, other].map(({ pooled }) => pooled)).toEqual([[], ['agent'], ['human', 'agent']])
})

test('means that are too close carry no scale', () => {
  const apart = { human: { low: 0.1, mean: 0.2, high: 0.3 }, agent: { low: 0.5, mean: 0.6, high: 0.7 } }
  const close = { ...apart, agent: { low: 0.1, mean: 0.21, high: 0.3 } }
  const scores = { verbosity: 0.9, erosion: 0.4 }
  const oneClose = { bands: { verbosity: close, erosion: apart } }
  expect(gradeOf(scores, oneClose).score).toBeCloseTo(0.5)
  expect(describeCloseness(oneClose)).toMatch(/rests on erosion alone/)
  expect(gradeOf(scores, { bands: { verbosity: close, erosion: close } })).toBeNull()
})

test('a rank counts those below, and half of each tie', () => {
  expect([0, 2, 2.5, 9].map((value) => rankAmong([1, 2, 2, 3], value))).toEqual([0, 0.5, 0.75, 1])
})

test('a band is a mean and a sample standard deviation, cut off at zero', () => {
  expect(bandAround([0, 0, 0, 0.5])).toEqual({ low: 0, mean: 0.125, high: 0.375 })
})

test('languages that share a panel count together against the main language', () => {
  const of = (lines) => panelFor(Object.entries(lines).map(([id, count]) => ({ id, lines: count })))
  expect(of({ python: 40, typescript: 30, svelte: 30 })).toEqual({ id: 'script', share: 0.6 })
  expect([of({ ruby: 60, python: 40 }), of({})]).toEqual([{ id: 'other', share: 0.6 }, null])
})

test('the human slopes and size growth beside the published means are the medians of the listed repositories', () => {
  const rows = parse(readFileSync('scripts/panels/paper-slopes.csv'), { columns: true })
  const medianOf = (column) => median(rows.map((row) => Number(row[column])))
  for (const metric of METRIC_IDS)
    expect(PUBLISHED.slopes[metric].human).toBeCloseTo(medianOf(`${metric}_slope`), 3)
  expect(PUBLISHED.growth.loc.human).toBeCloseTo(medianOf('loc_growth'), 2)
})
