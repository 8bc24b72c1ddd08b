/** What a literal, a constructor or an annotation says of a value. */
import { is, ofKind, type MaybeNode, type SyntaxNode } from '../../../syntax/node.ts'
import { enclosing } from '../../rule.ts'
import { calleeOf } from '../match/calls.ts'
import { containing } from '../match/search.ts'
import { isText, lastNameOf, unwrapped } from './code.ts'
import { decoratorsOf, functionAround, isAsync, isRegistered } from './definitions.ts'
import {
  bindingsOf,
  definitionOf,
  isBoundByComprehension,
  isBoundWithin,
  isShared,
  lastBindingBefore,
} from './names.ts'

export interface KnownType {
  /** As `isinstance` would name it, or `None`. */
  name: string
  /** Only an annotation says so, and nothing enforces that at run time. */
  isDeclared: boolean
}

const TYPE_OF_KIND = new Map([
  ['list', 'list'],
  ['list_comprehension', 'list'],
  ['dictionary', 'dict'],
  ['dictionary_comprehension', 'dict'],
  ['set', 'set'],
  ['set_comprehension', 'set'],
  ['tuple', 'tuple'],
  ['integer', 'int'],
  ['float', 'float'],
  ['true', 'bool'],
  ['false', 'bool'],
  ['not_operator', 'bool'],
  ['none', 'None'],
])

export const COLLECTIONS = ['list', 'dict', 'set', 'frozenset', 'tuple', 'str', 'bytes']
const BUILT_IN = [...COLLECTIONS, 'int', 'float', 'bool']

const RESULT_OF_BUILT_IN = new Map([
  ...BUILT_IN.map((name) => [name, name] as const),
  ['len', 'int'],
  ['sorted', 'list'],
  ['repr', 'str'],
])

const OTHER_NEVER_NONE = ['Path', 'Sequence', 'Mapping', 'Iterable', 'Callable']

/** Some libraries spell functions as classes are spelled. */
const CLASS_NAME = /^(?!Get|Find|Create|Open|Load|Read|Query)[A-Z]+[a-z]/

/** The one type that an annotation allows. An imported name might be an alias that allows `None`. */
function declaredIn(annotation: MaybeNode): KnownType | undefined {
  const [type] = annotation?.children ?? []
  const head = ofKind(is(type, 'generic_type') ? type?.children[0] : type, 'identifier')
  if (!head) return undefined
  const name = head.text.replace(/^(?:List|Dict|Set|Tuple)$/, (alias) => alias.toLowerCase())
  const isKnown =
    [...BUILT_IN, ...OTHER_NEVER_NONE].includes(name) || is(definitionOf(head), 'class_definition')
  return isKnown ? { name, isDeclared: true } : undefined
}

function resultOf(callee: SyntaxNode): KnownType | undefined {
  const definition = definitionOf(callee)
  if (definition?.kind === 'function_definition') {
    const isPlain = !isAsync(definition) && decoratorsOf(definition).length === 0
    return isPlain ? declaredIn(definition.child('return_type')) : undefined
  }
  const { text, tree } = callee
  const builtIn = bindingsOf(tree, text).length === 0 ? RESULT_OF_BUILT_IN.get(text) : undefined
  const name = builtIn ?? (CLASS_NAME.test(text) ? text : undefined)
  return name === undefined ? undefined : { name, isDeclared: false }
}

function typeOfExpression(value: MaybeNode): KnownType | undefined {
  if (!value) return undefined
  const callee = ofKind(calleeOf(value), 'identifier')
  if (callee) return resultOf(callee)
  const textType = isText(value) && (/^r?b/i.test(value.text) ? 'bytes' : 'str')
  const name = textType || TYPE_OF_KIND.get(value.kind)
  return name === undefined ? undefined : { name, isDeclared: false }
}

/** The outermost loop that can run the node again without passing `start` first. */
export function loopSince(start: SyntaxNode, node: SyntaxNode): MaybeNode {
  let outermost: MaybeNode
  let loop = enclosing(node, 'for_statement', 'while_statement')
  for (let depth = 0; loop && !loop.contains(start) && depth < MAX_LOOP_DEPTH; depth++) {
    outermost = loop
    loop = enclosing(loop, 'for_statement', 'while_statement')
  }
  return outermost
}

/** Python itself allows no more nested blocks. */
const MAX_LOOP_DEPTH = 20

/** The parameter or assignment that a local variable's value always comes from at this use. */
export function originOf(name: MaybeNode): MaybeNode {
  if (name?.kind !== 'identifier') return undefined
  const scope = functionAround(name)
  const binding = lastBindingBefore(name)
  if (!scope || !binding || functionAround(binding) !== scope || isShared(name, scope)) return undefined
  return alwaysPrecedes(binding.parent, name) && !isBoundLaterInLoop(name, binding)
    ? binding.parent
    : undefined
}

/** In a loop or a comprehension, a binding that stands after a use can run before it. */
function isBoundLaterInLoop(name: SyntaxNode, binding: SyntaxNode): boolean {
  const loop = loopSince(binding, name)
  return (loop !== undefined && isBoundWithin(name, loop)) || isBoundByComprehension(name)
}

function alwaysPrecedes(origin: MaybeNode, use: SyntaxNode): boolean {
  if (is(origin, 'typed_parameter', 'typed_default_parameter')) return true
  const block = ofKind(ofKind(origin, 'assignment')?.parent?.parent, 'block')
  return block !== undefined && block.contains(use) && !origin?.contains(use)
}

export function typeOf(expression: MaybeNode): KnownType | undefined {
  const value = unwrapped(expression)
  const origin = originOf(value)
  if (!origin) return typeOfExpression(value)
  if (is(origin, 'assignment')) return typeOfExpression(origin.child('right'))
  const fallback = origin.child('value')
  // A default such as `None`, a sentinel or a framework's marker lies outside the declared type.
  const keepsType = !fallback || (!is(fallback, 'none', 'call') && typeOfExpression(fallback) !== undefined)
  return keepsType && !isRegistered(functionAround(origin)) ? declaredIn(origin.child('type')) : undefined
}

/** A built-in collection, whose truth is whether it has items. */
export const isCollection = (value: MaybeNode): boolean => COLLECTIONS.includes(typeOf(value)?.name ?? '')

const importsArrays = containing(
  /\b(?:import|from) (?:numpy|pandas|polars|torch|tensorflow|jax|scipy|pyarrow|xarray|lxml|xml|cv2|sklearn)\b/,
)
const ARRAY_NAME =
  /(?:^|_)(?:df|arr|array|tensor|frame|dataframe|series|matrix|mask|embeddings?|vectors?)(?:_|$)/i

/** An array, a data frame or an XML element does not say by its truth whether it has items. */
export const mayBeArray = (value: SyntaxNode): boolean =>
  !isCollection(value) && (importsArrays(value.tree.nodes[0]) || ARRAY_NAME.test(lastNameOf(value)))

/** Database rows, query results, XML elements and open stores have keys, but yield something else in a loop. */
const NOT_A_DICT =
  /^(?:self|r|f|rs|db|e|el)$|(?:^|_)(?:row|record|result|res|cursor|elem|element|node|root|store|cache|client|redis)$/i

export const isDictLike = (value: MaybeNode): boolean =>
  typeOf(value)?.name === 'dict' ||
  (value !== undefined && !is(value, 'call') && !NOT_A_DICT.test(lastNameOf(value)))
