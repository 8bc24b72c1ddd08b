/** Finds where a name is declared, within one file. */
import { remembered } from '../../../../model/collections.ts'
import { is, type MaybeNode, type SyntaxNode } from '../../../syntax/node.ts'
import { enclosing } from '../../rule.ts'
import { FUNCTIONS } from './functions.ts'
import { perTree } from './per-tree.ts'

const BLOCKS = ['statement_block', 'program', 'for_statement', 'switch_body']
const SIGNATURES = [
  'function_type',
  'constructor_type',
  'function_signature',
  'method_signature',
  'abstract_method_signature',
  'call_signature',
  'construct_signature',
]
const PATTERNS = new Set(['array_pattern', 'object_pattern', 'rest_pattern'])
const PATTERN_FIELDS = new Map([
  ['pair_pattern', 'value'],
  ['assignment_pattern', 'left'],
  ['object_assignment_pattern', 'left'],
])
const MAX_CLIMB = 100

/** The whole pattern that a name is a part of, or the name itself. */
function patternAround(name: SyntaxNode): SyntaxNode {
  let node = name
  for (let step = 0; step < MAX_CLIMB && node.parent; step++) {
    const { kind } = node.parent
    if (!PATTERNS.has(kind) && (!node.field || PATTERN_FIELDS.get(kind) !== node.field)) break
    node = node.parent
  }
  return node
}

const blockAround = (node: SyntaxNode): MaybeNode => enclosing(node, ...BLOCKS)
const functionAround = (node: SyntaxNode): MaybeNode =>
  enclosing(node, ...FUNCTIONS, ...SIGNATURES, 'program')
const itself = (node: SyntaxNode): SyntaxNode => node

/** For each kind that declares a name: the field that holds it, and the node within which it is known. */
const DECLARERS = new Map<string, [field: string | undefined, scopeOf: (node: SyntaxNode) => MaybeNode]>([
  [
    'variable_declarator',
    ['name', (node) => (is(node.parent, 'variable_declaration') ? functionAround(node) : blockAround(node))],
  ],
  ['required_parameter', ['pattern', functionAround]],
  ['optional_parameter', ['pattern', functionAround]],
  ['formal_parameters', [undefined, functionAround]],
  ['arrow_function', ['parameter', itself]],
  ['catch_clause', ['parameter', itself]],
  ['for_in_statement', ['left', itself]],
  ['function_expression', ['name', itself]],
  ['function_declaration', ['name', blockAround]],
  ['generator_function_declaration', ['name', blockAround]],
  ['class_declaration', ['name', blockAround]],
  ['import_clause', [undefined, blockAround]],
  ['namespace_import', [undefined, blockAround]],
])

function scopeDeclaring(pattern: SyntaxNode): MaybeNode {
  const { parent } = pattern
  if (!parent) return undefined
  if (parent.kind === 'import_specifier') return pattern.next ? undefined : blockAround(parent)
  const [field, scopeOf] = DECLARERS.get(parent.kind) ?? []
  return field === pattern.field ? scopeOf?.(parent) : undefined
}

const isWritten = ({ parent, field }: SyntaxNode): boolean =>
  is(parent, 'update_expression') ||
  (field === 'left' && is(parent, 'assignment_expression', 'augmented_assignment_expression'))

const namesIn = perTree(({ nodes }) => {
  const scopes = new Map<MaybeNode, Map<string, SyntaxNode>>()
  const written: SyntaxNode[] = []
  for (const node of nodes) {
    if (node.kind !== 'identifier' && node.kind !== 'shorthand_property_identifier_pattern') continue
    const pattern = patternAround(node)
    const scope = scopeDeclaring(pattern)
    if (scope) {
      const names = remembered(scopes, scope, () => new Map<string, SyntaxNode>())
      // A second `var` of the same name gives it a new value.
      if (names.has(node.text)) written.push(node)
      else names.set(node.text, node)
    } else if (isWritten(pattern)) written.push(node)
  }
  return { scopes, reassigned: new Set(written.map((name) => lookUp(name, scopes))) }
})

function lookUp(name: SyntaxNode, scopes: Map<MaybeNode, Map<string, SyntaxNode>>): MaybeNode {
  let scope = name.parent
  for (let step = 0; scope && step < MAX_CLIMB; step++, scope = scope.parent) {
    const found = scopes.get(scope)?.get(name.text)
    if (found) return found
  }
  return undefined
}

/** The name in the declaration that an identifier refers to. A global has none. */
export const declarationOf = (name: MaybeNode): MaybeNode =>
  name?.kind === 'identifier' ? lookUp(name, namesIn(name).scopes) : undefined

/** The same, if the variable keeps its first value. */
export function constantOf(name: MaybeNode): MaybeNode {
  const declaration = declarationOf(name)
  return declaration && !namesIn(declaration).reassigned.has(declaration) ? declaration : undefined
}

/** The module that a name is imported from, without its quotes. */
export function moduleOf(name: MaybeNode): string | undefined {
  const declaration = declarationOf(name)
  return declaration && enclosing(declaration, 'import_statement')?.child('source')?.text.slice(1, -1)
}
