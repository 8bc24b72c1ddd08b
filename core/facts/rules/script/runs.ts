/** Rows of statements or entries that each repeat the same frame around one small thing. */
import type { Span } from '../../../model/span.ts'
import { is, ofKind, only, same, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { isSpelled, type Rule } from '../rule.ts'
import {
  argumentsOf,
  armsOf,
  bare,
  calleeOf,
  callTo,
  comparedWithNullish,
  hasOperator,
  isEmptyLiteral,
  isFreeOf,
  operands,
  parts,
  receiverOf,
  UNEQUAL,
} from './match/expressions.ts'
import { assigned, conditionOf, expressionOf, plainIf, soleStatement, thenOf } from './match/statements.ts'

type RunRule = Pick<Rule, 'matches' | 'focus'>

/** Items with the same key belong together. A comment ends a run, and so does a blank line. */
function runsOf(least: number, keyOf: (item: SyntaxNode) => string | undefined): RunRule {
  const beside = (item: SyntaxNode, side: 'previous' | 'next'): MaybeNode => {
    const other = is(item[side], ',') ? item[side]?.[side] : item[side]
    if (!other || Math.max(other.startLine - item.endLine, item.startLine - other.endLine) > 1)
      return undefined
    return keyOf(other) === keyOf(item) ? other : undefined
  }
  const runFrom = (first: SyntaxNode): SyntaxNode[] => {
    const run = [first]
    for (let item = beside(first, 'next'); item; item = beside(item, 'next')) run.push(item)
    return run
  }
  return {
    matches: (node) =>
      keyOf(node) !== undefined && !beside(node, 'previous') && runFrom(node).length >= least,
    // One statement stays.
    focus(node): Span {
      const [, second = node, ...rest] = runFrom(node)
      return { startLine: second.startLine, endLine: (rest.at(-1) ?? second).endLine }
    },
  }
}

const FIELDS = ['id', 'name', 'size', 'owner']

export const runRules: Rule[] = [
  {
    id: 'text-written-line-by-line',
    advice: true,
    reviewOnly: true,
    why: 'Five or more statements in a row each add one piece of the same text.',
    better: 'Write the text once: as one template, or as the arguments of one `push`.',
    flags: [
      'lines.push(`- ${name}`); '.repeat(5),
      "console.log('Usage:'); console.log(); ".repeat(3),
      "page += '<hr>'; ".repeat(5),
    ],
    allows: [
      "lines.push('a'); ".repeat(4),
      "lines.push('a'); words.push('b'); ".repeat(5),
      'lines.push(`${lines.length}`); '.repeat(5),
      "console.log('size', size); ".repeat(5),
      "lines.push('a')\n\n".repeat(5),
    ],
    on: ['expression_statement'],
    ...runsOf(5, textTargetOf),
  },
  {
    id: 'fields-copied-one-by-one',
    advice: true,
    reviewOnly: true,
    why: 'Each of these tests a field and copies it under the same name, so every name is written three times.',
    better: 'Loop over a list of the names, or pass them to one helper that drops what is missing.',
    flags: [
      FIELDS.map((key) => `if (given.${key} !== undefined) row.${key} = given.${key}`).join('\n'),
      `const row = { ${FIELDS.map((key) => `...(${key} ? { ${key} } : {})`).join()} }`,
      `const row = { ${FIELDS.map((key) => `...(given.${key} && { ${key}: given.${key} })`).join()} }`,
    ],
    allows: [
      FIELDS.map((key) => `if (given.${key}) row.${key} = tidy(given.${key})`).join('\n'),
      'const row = { ...(id ? { id } : {}), ...(name ? { name } : {}) }',
    ],
    on: ['if_statement', 'spread_element'],
    ...runsOf(4, copyKindOf),
  },
]

const MAX_TARGET_LENGTH = 40

function additionIn(step: MaybeNode): { target: MaybeNode; pieces: MaybeNode[] } {
  if (step && hasOperator(step, '+=')) return { target: step.child('left'), pieces: [step.child('right')] }
  const target = receiverOf(step, 'push') ?? calleeOf(callTo(step, 'console.log', 'console.error'))
  return { target, pieces: target ? argumentsOf(step) : [] }
}

/** Where a statement sends a piece of text, if that does not read what was sent before. */
function textTargetOf(statement: SyntaxNode): string | undefined {
  const { target, pieces } = additionIn(expressionOf(statement))
  if (!target || target.end - target.start > MAX_TARGET_LENGTH) return undefined
  const isText = (piece: MaybeNode): boolean =>
    isFreeOf(piece, (part) => same(part, target) || is(part, 'await')) &&
    !isFreeOf(piece, (part) => is(part, 'string', 'template_string')) &&
    !is(piece, 'object', 'array')
  return pieces.length <= 1 && pieces.every(isText) ? target.text : undefined
}

/** The test of a copy and the place that it goes to, if the field keeps its name and its value. */
function copyKindOf(item: SyntaxNode): string | undefined {
  const { test, name, value, place } = is(item, 'spread_element') ? spreadCopy(item) : assignedCopy(item)
  const subject = comparedWithNullish(test, ...UNEQUAL) ?? test
  if (!name || !subject || !isSpelled(value, subject.text)) return undefined
  return isSpelled(subject.child('property') ?? subject, name.text)
    ? [place, test?.child('operator')].map((part) => part?.text).join()
    : undefined
}

type Copy = Partial<Record<'test' | 'name' | 'value' | 'place', MaybeNode>>

function assignedCopy(guard: SyntaxNode): Copy {
  const { target, value } = assigned(soleStatement(thenOf(plainIf(guard))))
  return { test: conditionOf(guard), name: target?.child('property'), value, place: target?.child('object') }
}

function spreadCopy(spread: SyntaxNode): Copy {
  const choice = bare(parts(spread)[0])
  const [present, absent] = choice ? armsOf(choice) : []
  const [test, object] = isEmptyLiteral(absent, 'object')
    ? [conditionOf(choice), present]
    : operands(choice, '&&')
  const entry = only(parts(ofKind(object, 'object')))
  return { test, name: entry?.child('key') ?? entry, value: entry?.child('value') ?? entry }
}
