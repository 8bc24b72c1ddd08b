import { expect, test } from 'vitest'
import { slideOf } from '../../../core/analysis/trajectory/trend.ts'
import { PUBLISHED } from '../../../core/rulers/paper.ts'
import { DEFAULT_SETTINGS } from '../../../core/select/settings.ts'
import { comparisonHeadline, differencesAmong, labelsOf } from '../../../core/text/comparison.ts'

const scanOf = (source, { settings = {}, ...more } = {}) => ({
  label: source,
  repo: { source, name: source.split('/').at(-1) },
  refName: 'main',
  settings: { ...DEFAULT_SETTINGS, ...settings },
  engine: 'scope-1+python-1',
  facts: { config: { include: [], exclude: [] } },
  languages: [{ id: 'python' }],
  ...more,
})

test('labels say only what tells scans apart', () => {
  const scans = [
    scanOf('/x/web'),
    scanOf('/a/api'),
    scanOf('/b/api'),
    scanOf('/x/app'),
    scanOf('/x/app', { refName: 'next', settings: { since: '1y' } }),
  ]
  expect(labelsOf(scans)).toEqual(['web', 'a/api', 'b/api', 'app (main)', 'app (next, last 1y)'])
})

test.each([
  ['another branch', { refName: 'next', settings: { ref: 'next' } }, []],
  ['a further minor language', { engine: 'scope-1+python-1+javascript-1' }, []],
  ['another engine', { engine: 'scope-1+python-2' }, ['Engines differ: python-1 (a); python-2 (b).']],
  [
    'another language',
    { languages: [{ id: 'typescript' }] },
    ['Languages differ: mostly python (a); mostly typescript (b).'],
  ],
  [
    'its own slopeline.json',
    { facts: { config: { include: [], exclude: ['docs'] } } },
    ['Settings for which files count differ: the default files (a); without docs (b).'],
  ],
])('differences in counting: %s', (_, other, expected) => {
  expect(differencesAmong([scanOf('a'), scanOf('b', other)]).map(({ message }) => message)).toEqual(expected)
})

test('the fastest slide is judged in distances from the human mean to the agent mean, among real trends', () => {
  const trended = (label, verbosity, erosion, verdict = 'rising') => ({
    label,
    trends: {
      verbosity: { slope: verbosity, verdict: verbosity ? verdict : 'no-trend' },
      erosion: { slope: erosion, verdict: erosion ? verdict : 'no-trend' },
    },
  })
  const noisy = trended('noisy', 0.5, 0.5, 'no-trend')
  const headlineOf = (scans) =>
    comparisonHeadline(scans.map((scan) => ({ ...scan, slide: slideOf(scan.trends, PUBLISHED) })))
  expect(headlineOf([trended('eroding', 0, 0.15), trended('wordy', 0.1, 0), noisy])).toBe(
    'Over the whole range, verbosity or erosion rose in 2 of 3, and wordy slid fastest: verbosity +0.100.',
  )
  expect(headlineOf([noisy, noisy])).toBe(
    'Over the whole range, neither verbosity nor erosion rose in any of these 2.',
  )
})
