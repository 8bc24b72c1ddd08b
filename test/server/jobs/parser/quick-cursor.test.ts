import fc from 'fast-check'
import { expect, test } from 'vitest'
import { copyTree } from '../../../../core/facts/syntax/copy-tree.ts'
import { parserFor, parseWith } from '../../../../server/jobs/parser/parser.ts'

const PIECES = [
  'def f(a):\n',
  '    if a:\n',
  '        return "é😀"\n',
  'class A',
  ' = ',
  '(',
  ')',
  '{',
  '}',
  'x?.y',
  ' => ',
  '# c\n',
  '`a${b}`',
  '<p>',
  '\n',
  '1',
]
const outline = ({ nodes }) =>
  nodes.map((node) => [
    node.kind,
    node.isNamed,
    node.field,
    node.start,
    node.end,
    node.startLine,
    node.endIndex,
  ])

test.each(['python', 'tsx'])(
  "the quick cursor copies the same tree as the library's, errors included: %s",
  async (grammar) => {
    const parser = await parserFor(grammar)
    const property = fc.property(
      fc.array(fc.constantFrom(...PIECES), { maxLength: 60, size: 'max' }),
      (pieces) => {
        const text = pieces.join('')
        expect(outline(parseWith(parser, text))).toEqual(
          outline(copyTree(parser.parse(text), text, (tree) => tree.walk())),
        )
      },
    )
    fc.assert(property, { seed: 9, numRuns: 150 })
  },
)
