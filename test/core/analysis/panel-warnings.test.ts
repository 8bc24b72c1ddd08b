import { expect, test } from 'vitest'
import { PANEL_ENGINE } from '../../../core/rulers/panels/figures.ts'
import { panelWarnings } from '../../../core/text/panels.ts'

const scanOf = (lines, engine = PANEL_ENGINE) => ({
  label: 'shop',
  engine,
  languages: Object.entries(lines).map(([id, count]) => ({ id, lines: count })),
})

test.each([
  ['the same language and engine', scanOf({ python: 90, go: 10 }), []],
  ['an engine with another language too', scanOf({ python: 9 }, `${PANEL_ENGINE}+ruby-99`), []],
  ['another version of the language', scanOf({ python: 9 }, 'python-0'), [/another version.* than shop/]],
  ['another version of the scope', scanOf({ python: 9 }, 'scope-0'), [/another version/]],
  ['much of another language', scanOf({ python: 60, go: 40 }), [/60% of shop/]],
  ['no code', scanOf({}), [/no code/]],
])('warnings for %s', (_, scan, expected) => {
  expect(panelWarnings([scan]).map(({ message }) => message)).toEqual(
    expected.map((one) => expect.stringMatching(one)),
  )
})
