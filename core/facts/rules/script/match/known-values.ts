/** What an expression can be, from how it was made or from the type that it was declared with. */
import { groupBy } from '../../../../model/collections.ts'
import { is, ofKind, only, type MaybeNode, type SyntaxNode } from '../../../syntax/node.ts'
import { constantOf } from './bindings.ts'
import { argumentsOf, bare, calleeOf, isBoolean, operands, parts } from './expressions.ts'
import { perTree } from './per-tree.ts'
import {
  ANYTHING,
  ARRAY,
  BOOLEAN,
  FUNCTION,
  isOptionalStep,
  NUMBER,
  OBJECT,
  PRESENT,
  STRING,
  type Values,
} from './value-sets.ts'

const INSTANCE = OBJECT | ARRAY | FUNCTION
// Constants that name constants, and chains of calls, are followed this far.
const MAX_STEPS = 8

const table = (...rows: [Values, names: string][]): Map<string, Values> =>
  new Map(rows.flatMap(([values, names]) => names.split(' ').map((name) => [name, values])))

const BY_KIND = table(
  [STRING, 'string template_string'],
  [NUMBER, 'number'],
  [BOOLEAN, 'true false'],
  [ARRAY, 'array'],
  [OBJECT, 'object regex'],
  [FUNCTION, 'arrow_function function_expression'],
  [INSTANCE, 'new_expression'],
)
const BY_FUNCTION = table(
  [STRING, 'String'],
  [NUMBER, 'Number parseInt parseFloat Date.now Math.round Math.floor Math.ceil Math.min Math.max Math.abs'],
  [BOOLEAN, 'Boolean'],
  [ARRAY, 'Object.keys Object.values Object.entries Array.from'],
)
// Other classes borrow the names of list methods, so their results are only known to be objects.
const BY_METHOD = table(
  [STRING, 'trim toLowerCase toUpperCase toFixed toISOString padStart padEnd'],
  [ARRAY | OBJECT, 'map filter flatMap split'],
)
const BY_TYPE_NAME = table(
  [STRING, 'string'],
  [NUMBER, 'number'],
  [BOOLEAN, 'boolean'],
  [ARRAY, 'Array ReadonlyArray'],
  [OBJECT, 'Map Set ReadonlyMap ReadonlySet Date RegExp URL Promise'],
  [INSTANCE, 'Record'],
)
const BY_TYPE_KIND = table(
  [ARRAY, 'array_type tuple_type readonly_type'],
  [FUNCTION, 'function_type'],
  [INSTANCE, 'object_type interface_body'],
)

/** By its form, or by that of the constant that it names. */
export function valuesByOrigin(expression: MaybeNode): Values {
  let node = expression
  for (let step = 0; step < MAX_STEPS && is(node, 'identifier'); step++) node = initialValueOf(node)
  if (!node) return ANYTHING
  if (isBoolean(node)) return BOOLEAN
  const [, fallback] = operands(node, '??', '||')
  if (fallback) return BY_KIND.has(fallback.kind) ? PRESENT : ANYTHING
  return BY_KIND.get(node.kind) ?? resultOfCall(node) ?? ANYTHING
}

/** A `var` is undefined until its line has run, and a template or another file can set a `let` at the top level. */
export function initialValueOf(name: MaybeNode): MaybeNode {
  const declarator = ofKind(constantOf(name)?.parent, 'variable_declarator')
  return is(declarator?.parent?.children[0], 'const') ? bare(declarator?.child('value')) : undefined
}

function resultOfCall(call: SyntaxNode): Values | undefined {
  const callee = calleeOf(call)
  if (!callee || mayStopEarly(call) || is(argumentsOf(call)[0], 'object')) return undefined
  const isShort = callee.endIndex - callee.index <= 4
  return (
    (isShort ? BY_FUNCTION.get(callee.text) : undefined) ??
    BY_METHOD.get(callee.child('property')?.text ?? '')
  )
}

/** Whether a `?.` earlier in the chain can make all of it undefined. */
function mayStopEarly(chain: SyntaxNode): boolean {
  let link: MaybeNode = chain
  for (let step = 0; link && step < 4 * MAX_STEPS; step++, link = link.children[0])
    if (isOptionalStep(link)) return true
  return link !== undefined
}

/** By the type of the parameter that it names. Properties are left out: those often hold data that nobody checked. */
export function valuesByType(expression: SyntaxNode): Values {
  const parameter = ofKind(constantOf(expression)?.parent, 'required_parameter')
  const type = definitionOf(parts(parameter?.child('type'))[0])
  if (!type) return ANYTHING
  const name = is(type, 'predefined_type', 'type_identifier') ? type : type.child('name')
  return BY_TYPE_KIND.get(type.kind) ?? BY_TYPE_NAME.get(name?.text ?? '') ?? ANYTHING
}

export const knownValues = (expression: MaybeNode): Values =>
  expression ? valuesByOrigin(expression) & valuesByType(expression) : ANYTHING

const typesIn = perTree(({ nodes }) =>
  groupBy(
    nodes.filter(({ kind }) => /^(interface_declaration|type_alias_declaration|type_parameter)$/.test(kind)),
    (declaration) => declaration.child('name')?.text,
  ),
)

/** What a type's name stands for, if the file declares it once. Any other type is itself. */
function definitionOf(type: MaybeNode): MaybeNode {
  const declarations = type?.kind === 'type_identifier' ? typesIn(type).get(type.text) : undefined
  if (!declarations) return type
  const declaration = ofKind(only(declarations), 'interface_declaration', 'type_alias_declaration')
  return declaration?.child('body') ?? declaration?.child('value')
}
