/** Where code is cut into the lines that copies are compared by. The cuts follow the syntax, so no formatter moves them. */
import { is, isStringStatement, type SyntaxNode } from '../syntax/node.ts'
import type { Survey } from './survey.ts'

/** What a node is to the lines: a part of the line around it, the start of a line of its own, or nothing. */
export const BREAK = { none: 0, statement: 1, item: 2, skipped: 3 } as const

/** A list with more tokens than this has a line for each item. */
const WIDEST_LIST = 24

/** These change nothing about what the code does, or are what its author would add or drop in a copy. */
const SKIPPED = new Set([
  '{',
  '}',
  ':',
  'end',
  'empty_statement',
  'type_annotation',
  'type_parameters',
  'decorator',
  'annotation',
  'marker_annotation',
  'attribute_item',
  'attribute_list',
])
const CLAUSES = new Set(
  ['else', 'elif', 'else_if', 'catch', 'except', 'finally'].map((keyword) => `${keyword}_clause`),
)
const MARKUP = ['jsx_element', 'jsx_opening_element', 'jsx_self_closing_element']

/** One of `BREAK` for each position in `tree.nodes`. */
export function breaksOf(survey: Survey): Uint8Array {
  const { nodes } = survey.tree
  const breaks = new Uint8Array(nodes.length)
  const widths = new Int32Array(nodes.length)
  const holdsLines = new Uint8Array(nodes.length)
  // Backwards, so that a node's width is known before its parent's.
  for (let index = nodes.length - 1; index > 0; index--) {
    const node = nodes[index] as SyntaxNode
    const width = isOneToken(node, survey) ? 1 : (widths[index] as number)
    if (width > WIDEST_LIST || holdsMethods(node, holdsLines))
      for (const item of itemsOf(node)) breaks[item.index] ||= BREAK.item
    breaks[index] = breakAt(node, survey)
    const parent = (node.parent as SyntaxNode).index
    if (breaks[index] === BREAK.none) widths[parent] = (widths[parent] as number) + width
    if (breaks[index] === BREAK.statement || holdsLines[index]) holdsLines[parent] = 1
  }
  return breaks
}

/** However few tokens its own line has, each method of an object needs a line to hold its statements. */
const holdsMethods = ({ kind, index }: SyntaxNode, holdsLines: Uint8Array): boolean =>
  kind === 'object' && holdsLines[index] === 1

function breakAt(node: SyntaxNode, survey: Survey): number {
  if (isSkipped(node, survey)) return BREAK.skipped
  if (!node.isNamed || node.parent?.kind === 'decorated_definition') return BREAK.none
  if (!survey.language.standsAlone(node))
    return CLAUSES.has(node.kind) || isBodyWithoutBraces(node) ? BREAK.statement : BREAK.none
  return isStringStatement(node) ? BREAK.skipped : BREAK.statement
}

const isOneToken = (node: SyntaxNode, { traitsOf }: Survey): boolean =>
  node.children.length === 0 || traitsOf(node).isLiteral

const isSkipped = (node: SyntaxNode, { traitsOf }: Survey): boolean =>
  traitsOf(node).isLayout ||
  node.isComment ||
  SKIPPED.has(node.kind) ||
  (node.kind === 'type' && node.isNamed) ||
  (node.kind === 'jsx_text' && node.text.trim() === '')

const isBodyWithoutBraces = ({ kind, field, parent, children }: SyntaxNode): boolean =>
  (field === 'consequence' ||
    field === 'body' ||
    (parent?.kind === 'else_clause' && kind !== 'if_statement')) &&
  kind.endsWith('_statement') &&
  !is(children[0], '{')

function itemsOf(list: SyntaxNode): SyntaxNode[] {
  if (is(list, ...MARKUP))
    return list.named.filter(({ field }) => field === undefined || field === 'attribute')
  if (list.field === 'parameters' || !list.children.some(({ kind }) => kind === ',')) return []
  const items = list.named.filter(({ isComment }) => !isComment)
  return items.length > 1 ? items : []
}
