/** labels.csv has hits drawn at random from real projects, and whether each is right and safe to act on (model-labelled). */
import { parse } from 'csv-parse/sync'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { LANGUAGES } from '../../../core/facts/languages/index.ts'
import { groupBy } from '../../../core/model/collections.ts'

const labels = parse(readFileSync(new URL('labels.csv', import.meta.url)), { columns: true })
const byRule = [...groupBy(labels, ({ family, rule }) => `${family} ${rule}`)]

test.each(byRule)('%s is right in at least 17 of 20 hits', (_, hits) => {
  expect(hits.filter(({ right }) => right === 'yes').length / hits.length).toBeGreaterThanOrEqual(17 / 20)
})

test('every labelled rule is still advice', () => {
  const advice = LANGUAGES.flatMap(({ rules }) => Object.values(rules).flat()).filter((rule) => rule.advice)
  const ids = new Set(['copy', ...advice.map(({ id }) => id)])
  expect(labels.filter(({ rule }) => !ids.has(rule))).toEqual([])
})
