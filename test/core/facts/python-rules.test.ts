/** Quirks of the paper's scorer, which would only confuse among the examples that users see. */
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { measure } from '../../support/measure.ts'

const FILL_LIST = 'for a in b:\n    c.append(a)\n'

test.each([
  ['a comment hides the opening statement', 'fill-in-when-none', 'if a is None:\n    # note\n    a = 1', []],
  ['an annotation is not a plain assignment', 'fill-in-when-none', 'if a is None:\n    a: int = 1', []],
  ['an elif is not looked at', 'raise-when-none', 'if a:\n    b\nelif c is None:\n    raise A', []],
  ['the whole if is marked', 'raise-when-none', 'if c is None:\n    raise A\nelif a:\n    b', ['1-4']],
  ['parentheses hide a condition', 'negated-guard-that-exits', 'if (not a):\n    raise A', []],
  ['a blank line keeps statements adjacent', 'back-to-back-appends', 'a.append(1)\n\nb.append(2)', ['3-3']],
  ['a comment parts them', 'back-to-back-appends', 'a.append(1)\n# note\na.append(2)', []],
  ['so does a semicolon', 'back-to-back-appends', 'a.append(1); a.append(2)', []],
  ['a trailing comma is no argument', 'range-from-zero', 'range(0, 9,)', ['1-1']],
  ['a comment is one', 'range-from-zero', 'range(0, 9  # note\n)', []],
  ['layout does not matter to sameness', 'ternary-with-equal-arms', 'f(a,b) if c else f(a, b)', ['1-1']],
  ['quote style does', 'ternary-with-equal-arms', `"a" if c else 'a'`, []],
  [
    'only the escapes of a string are compared',
    'ternary-with-equal-arms',
    '"a\\n" if c else "b\\n"',
    ['1-1'],
  ],
  ['text is searched in strings too', 'equals-boolean-literal', 'a in "== True"', ['1-1']],
  [
    'and marks each enclosing call',
    'isinstance-of-bool',
    'f(\n    isinstance(a, bool)\n)\ng()',
    ['1-3', '2-2'],
  ],
  [
    'overlapping matches are all found',
    'two-not-none-tests-joined',
    '(a is not None or\nb is not None and c is not None)',
    ['1-2', '2-2'],
  ],
  [
    '"or" may lie inside a word',
    'two-isinstance-with-or-between',
    'isinstance(a, Error) and isinstance(b, B)',
    ['1-1'],
  ],
  ['but on the same line', 'two-isinstance-with-or-between', '(isinstance(a, A)\nor isinstance(a, B))', []],
  [
    'a trailing comma stands for a fifth item',
    'membership-in-long-list',
    'a in [1, 2, 3, 4,]\na in [1, 2, 3, 4]',
    ['1-1'],
  ],
  ['single quotes escape', 'literal-key-test-then-lookup', "if 'k' in a:\n    b = a['k']", []],
  [
    'a dotted generic hides its arguments',
    'annotated-as-object',
    'a: List[object]\nb: t.List[object]',
    ['1-1'],
  ],
  [
    'the body is marked without its header',
    'loop-body-ending-in-continue',
    'while a:\n    b\n    if c:\n        continue',
    ['2-4'],
  ],
  [
    'a list stays filled past other loops',
    'loop-over-just-filled-list',
    `c = []\n${FILL_LIST}for a in b: pass\nfor a in c: pass`,
    ['5-5'],
  ],
  [
    'but must be filled by the next one',
    'loop-over-just-filled-list',
    `c = []\nfor a in b: pass\n${FILL_LIST}for a in c: pass`,
    [],
  ],
  ['and before it is read', 'loop-over-just-filled-list', `for a in c: pass\nc = []\n${FILL_LIST}`, []],
  ['a directive hides its line', 'any-bool-call', 'bool(a)  # ast-grep-ignore\nbool(b)', ['2-2']],
])('%s (%s)', async (_, id, source, spans) => {
  const hits = (await measure('a.py', source)).facts.hits.filter(({ rule }) => rule === id)
  expect(hits.map(({ startLine, endLine }) => `${startLine}-${endLine}`)).toEqual(spans)
})

/** The rules' examples, also with a comment before each line, and the lines that the paper's scorer flags in each. */
const CASES = readFileSync(new URL('python-rule-cases.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))

test.each(CASES)("flags the lines that the paper's scorer does, near %s: %j", async (_, source, flagged) => {
  const { hits, codeRuns } = (await measure('a.py', source)).facts
  const isCode = (line) => codeRuns.some(([first, last]) => first <= line && line <= last)
  const isHit = (line) => hits.some(({ startLine, endLine }) => startLine <= line && line <= endLine)
  const lines = source.split('\n').map((_, index) => index + 1)
  expect(lines.filter((line) => isCode(line) && isHit(line))).toEqual(flagged)
})
