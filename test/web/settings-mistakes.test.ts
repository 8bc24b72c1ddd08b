import { expect, test } from 'vitest'
import { THRESHOLD_NAMES } from '../../core/detectors/index.ts'
import { settingsSchema } from '../../core/input/schemas.ts'
import { DEFAULT_SETTINGS } from '../../core/select/settings.ts'
import { mistakesInSettings } from '../../web/components/settings-mistakes.ts'

const NUMBERS = [-1, 0, 0.5, 1, 2, 3, 500, 501, NaN, Infinity]
const BOUNDS = ['yesterday', 'agents', '2024', '2024-02-30', '90d', '90 days']

test('the settings dialog refuses what the server would, at the same field', () => {
  const changes = [
    ...NUMBERS.map((samples) => ({ samples })),
    ...BOUNDS.flatMap((bound) => [{ since: bound }, { until: bound }]),
    ...['src', '!src'].flatMap((glob) => [{ include: [glob] }, { exclude: [glob] }]),
    ...THRESHOLD_NAMES.flatMap((name) => NUMBERS.map((value) => ({ thresholds: { [name]: value } }))),
  ]
  for (const change of changes) {
    const settings = { ...DEFAULT_SETTINGS, ...change }
    const refused = settingsSchema.safeParse(settings).error?.issues ?? []
    const fields = new Set(refused.map(({ path }) => path.findLast((key) => typeof key === 'string')))
    expect(Object.keys(mistakesInSettings(settings)), JSON.stringify(change)).toEqual([...fields])
  }
})

test.each([
  ['2024', '2023', true],
  ['30d', '1y', true],
  ['2024', '2024', false],
  ['1y', '2020', false],
  ['2020', '1y', false],
])('since %s until %s crosses: %s', (since, until, crosses) => {
  expect('until' in mistakesInSettings({ ...DEFAULT_SETTINGS, since, until })).toBe(crosses)
})
