/** Where a file binds and uses each name. It is indexed once, and every question is a binary search. */
import { groupBy } from '../../../../model/collections.ts'
import { is, type MaybeNode, type SyntaxNode, type SyntaxTree } from '../../../syntax/node.ts'
import { enclosing } from '../../rule.ts'
import { oncePer } from '../match/search.ts'

/** Positions in `tree.nodes`. A node is the range of itself and its descendants. */
export interface Range {
  index: number
  endIndex: number
}

const GROUPS = [
  'pattern_list',
  'tuple_pattern',
  'list_pattern',
  'list_splat_pattern',
  'dictionary_splat_pattern',
  'tuple',
  'list',
  'expression_list',
]

const BINDERS = new Set([
  'parameters',
  'lambda_parameters',
  'typed_parameter',
  'as_pattern_target',
  'delete_statement',
  'global_statement',
  'nonlocal_statement',
  'dotted_name',
  'splat_pattern',
])

const ASSIGNERS = ['assignment', 'augmented_assignment', 'for_statement', 'for_in_clause']

const MAX_UNPACKING_DEPTH = 6

export function isBinding(name: SyntaxNode): boolean {
  let target = name
  for (let depth = 0; depth < MAX_UNPACKING_DEPTH && is(target.parent, ...GROUPS); depth++)
    target = target.parent ?? target
  const { field, parent } = target
  if (field === 'name' || field === 'alias') return true
  return field === 'left' ? is(parent, ...ASSIGNERS) : BINDERS.has(parent?.kind ?? '')
}

const isVariable = ({ kind, field, parent }: SyntaxNode): boolean =>
  kind === 'identifier' && field !== 'attribute' && !(field === 'name' && is(parent, 'keyword_argument'))

const usesIn = oncePer(({ nodes }: SyntaxTree) => groupBy(nodes.filter(isVariable), ({ text }) => text))

const bindingsAmong = oncePer((uses: SyntaxNode[]) => uses.filter(isBinding))

const sharingAmong = oncePer((uses: SyntaxNode[]) =>
  uses.filter(({ parent }) => is(parent, 'global_statement', 'nonlocal_statement')),
)

const NO_USES: SyntaxNode[] = []

/** Every place in the file where a variable has this name, in order. */
export const usesOf = (tree: SyntaxTree, name: string): SyntaxNode[] => usesIn(tree).get(name) ?? NO_USES

export const bindingsOf = (tree: SyntaxTree, name: string): SyntaxNode[] => bindingsAmong(usesOf(tree, name))

function countBefore(nodes: SyntaxNode[], index: number): number {
  let low = 0
  let high = nodes.length
  while (low < high) {
    const middle = (low + high) >>> 1
    if ((nodes[middle]?.index ?? index) < index) low = middle + 1
    else high = middle
  }
  return low
}

const countWithin = (nodes: SyntaxNode[], { index, endIndex }: Range): number =>
  countBefore(nodes, endIndex) - countBefore(nodes, index)

export const countUses = ({ tree, text }: SyntaxNode, range: Range): number =>
  countWithin(usesOf(tree, text), range)

export const isBoundWithin = ({ tree, text }: SyntaxNode, range: Range): boolean =>
  countWithin(bindingsOf(tree, text), range) > 0

/** Whether the function declares the name global or nonlocal, so that any call may change it. */
export const isShared = ({ tree, text }: SyntaxNode, scope: Range): boolean =>
  countWithin(sharingAmong(usesOf(tree, text)), scope) > 0

export function lastBindingBefore({ tree, text, index }: SyntaxNode): MaybeNode {
  const bindings = bindingsOf(tree, text)
  return bindings[countBefore(bindings, index) - 1]
}

/** The def or class that is the file's only binding of the name. */
export function definitionOf(name: MaybeNode): MaybeNode {
  const [binding, other] = name?.kind === 'identifier' ? bindingsOf(name.tree, name.text) : []
  return !other && is(binding?.parent, 'function_definition', 'class_definition')
    ? binding?.parent
    : undefined
}

export const namesIn = (node: MaybeNode): SyntaxNode[] => node?.subtree.filter(isVariable) ?? []

export function nextUseAfter({ tree, text }: SyntaxNode, { endIndex }: Range): MaybeNode {
  const uses = usesOf(tree, text)
  return uses[countBefore(uses, endIndex)]
}

/** A comprehension binds its names after the element that uses them. */
export function isBoundByComprehension(name: SyntaxNode): boolean {
  const around = enclosing(
    name,
    'list_comprehension',
    'set_comprehension',
    'dictionary_comprehension',
    'generator_expression',
  )
  return around !== undefined && isBoundWithin(name, around)
}
