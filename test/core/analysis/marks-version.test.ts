import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import {
  CREDIT_WORDS,
  KNOWN_AGENTS,
  MARKS_VERSION,
  MERGE_MESSAGES,
} from '../../../core/analysis/agents/known-agents.ts'
import { markOf } from '../../../core/analysis/agents/marks.ts'

import { CREDITS } from './credits.ts'

test('the list of marks changes only with its version', () => {
  const lines = [
    ...KNOWN_AGENTS.flatMap(({ name, ...marks }) =>
      Object.entries(marks).map(([kind, mark]) => `${name}, ${kind}: ${String(mark)}`.trim()),
    ),
    ...Object.entries(CREDIT_WORDS).map(([kind, words]) => `${kind}: ${String(words)}`),
    ...MERGE_MESSAGES.map((pattern) => `merge: ${String(pattern)}`),
    ...CREDITS.map(([credit]) => {
      const mark = markOf({ author: '', message: `Fix\n\nAssisted-by: ${credit}` })
      return `credit "${credit}": ${mark?.agent ?? 'nobody'}`
    }),
  ]
  const recorded = new URL(`fixtures/marks-${MARKS_VERSION}.txt`, import.meta.url)
  // A new version records itself. `vitest --update` cannot rewrite an old one.
  if (!existsSync(recorded) && !process.env.CI) writeFileSync(recorded, `${lines.join('\n')}\n`)
  expect(
    lines,
    'Stored scans would not know of this change. Raise MARKS_VERSION, and delete the old record',
  ).toEqual(readFileSync(recorded, 'utf8').trim().split(/\r?\n/))
})
