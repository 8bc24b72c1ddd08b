import { expect, test } from 'vitest'
import { PANELS } from '../../../core/analysis/panels/panels.ts'
import { panelWarnings } from '../../../core/text/panels.ts'

const scanOf = (lines, engine = PANELS.python.engine) => ({
  label: 'shop',
  engine,
  languages: Object.entries(lines).map(([id, count]) => ({ id, lines: count })),
})

test.each([
  ['the same language and engine', scanOf({ python: 90, go: 10 }), []],
  ['an engine with another language too', scanOf({ python: 9 }, `${PANELS.python.engine}+go-99`), []],
  ['another version of the language', scanOf({ python: 9 }, 'python-0'), [/another version.* than shop/]],
  ['another version of the scope', scanOf({ python: 9 }, 'scope-0'), [/another version/]],
  ['much of another language', scanOf({ python: 60, go: 40 }), [/60% of shop/]],
  ['a language with no panel', scanOf({ go: 60, python: 40 }), [/no panel/]],
  ['no code', scanOf({}), [/no panel/]],
])('warnings for %s', (_, scan, expected) => {
  expect(panelWarnings([scan]).map(({ message }) => message)).toEqual(
    expected.map((one) => expect.stringMatching(one)),
  )
})
