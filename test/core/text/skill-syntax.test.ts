import fc from 'fast-check'
import { expect, test } from 'vitest'
import { withoutSkillSyntax } from '../../../core/text/skill-syntax.ts'

test.each([
  ['if !`which git`.empty?', 'if ! `which git`.empty?'],
  ['Drop the `!`, or `save!`', 'Drop the `! `, or `save! `'],
  ['```!\nls\n```', '```\\u0021\nls\n```'],
  [
    '!$1`ls` $ARGUMENTS[0] ${CLAUDE_SKILL_DIR}',
    '!\\u00241`ls` \\u0024ARGUMENTS[0] \\u0024{CLAUDE_SKILL_DIR}',
  ],
  ['@.env and @"a b"', '\\u0040.env and \\u0040"a b"'],
  ['Ultrathink', '\\u0055ltrathink'],
  ['a\u001b\u202e', 'a\\u001b\\u202e'],
])('%j is not written into a skill as it stands', (text, written) => {
  expect(withoutSkillSyntax(text)).toBe(written)
})

test('ordinary code stays as it is', () => {
  const code = '\tif (!$ready && a != b) mail(`${name}@example.org`, $arguments, a @ b, `!c`)'
  expect(withoutSkillSyntax(code)).toBe(code)
})

test('no mix of the forms leaves one behind', () => {
  const piece = fc.constantFrom(
    '!',
    '`',
    '```',
    '$',
    '1',
    'ARGUMENTS',
    '@',
    'a',
    '\\',
    ' ',
    '\n',
    '\r',
    '\u200b',
  )
  fc.assert(
    fc.property(fc.array(piece, { size: 'medium' }), (pieces) => {
      expect(withoutSkillSyntax(pieces.join(''))).not.toMatch(/!`|``` *!|\$(\d|ARGUMENTS)|(^|\s)@\S/)
    }),
    { seed: 4, numRuns: 2000 },
  )
})
