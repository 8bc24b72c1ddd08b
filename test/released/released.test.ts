/** A program written against the last release must not notice this one. New keys, flags and last columns are fine. */
import { readFileSync } from 'node:fs'
import { beforeAll, expect, test } from 'vitest'
import { builtPath } from '../../server/system/build.ts'
import { departures } from './corrections.ts'
import { recordAnswers } from './record.ts'

const released = readFileSync(new URL('answers.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))

let answers
beforeAll(async () => {
  answers = await recordAnswers(builtPath('server'))
})

test.each(released)(
  '%s answers as it did when released',
  (request, { flags = [], columns = [], ...rest }) => {
    const answer = answers[request]
    expect(answer.flags ?? []).toEqual(expect.arrayContaining(flags))
    expect((answer.columns ?? []).slice(0, columns.length)).toEqual(columns)
    expect(departures(rest, answer, request)).toEqual([])
  },
)

test('a correction excuses a value, and never a missing key or another type', () => {
  const released = { grade: 'A', verdict: 'Fine.', alerts: [{ kind: 'third-copy' }] }
  expect(departures(released, { grade: 'A', verdict: 'Worse.', alerts: [], more: 1 }, '')).toEqual([])
  expect(departures(released, { grade: 'B', verdict: {}, alerts: [{ type: 'x' }] }, '')).toHaveLength(3)
})
