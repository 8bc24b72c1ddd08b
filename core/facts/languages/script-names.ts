import { is, ofKind, type MaybeNode, type SyntaxNode } from '../syntax/node.ts'
import { holderPast, shorten } from './names.ts'

/** Expressions that a name reaches through, as in `const read = given ?? (() => '')`. */
const WRAPPERS = [
  'parenthesized_expression',
  'as_expression',
  'satisfies_expression',
  'type_assertion',
  'jsx_expression',
  'ternary_expression',
  'binary_expression',
  'await_expression',
  'array',
]
/** Where each kind of parent keeps the name that it gives to its value. */
const NAME_FIELDS = new Map([
  ['variable_declarator', 'name'],
  ['pair', 'key'],
  ['assignment_expression', 'left'],
  ['augmented_assignment_expression', 'left'],
  ['assignment_pattern', 'left'],
  ['object_assignment_pattern', 'left'],
  ['required_parameter', 'pattern'],
  ['optional_parameter', 'pattern'],
  ['field_definition', 'property'],
  ['public_field_definition', 'name'],
])

/** A name for a function, class or object that says what it is for, and that stays when its lines shift. */
export function scriptName(node: SyntaxNode): string {
  const own = node.child('name')
  return own ? shorten(unquote(own)) : givenName(node)
}

/** The name that a value gets from where it stands, if it is being bound to one. */
export function boundName(value: SyntaxNode): string | undefined {
  const holder = holderOf(value)
  if (holder?.kind === 'export_statement') return 'default'
  const name = holder && nameIn(holder)
  if (!name || is(name, 'object_pattern', 'array_pattern')) return undefined
  return shorten(unquote(name)).replace(/^this\./, '')
}

function nameIn(holder: SyntaxNode): MaybeNode {
  if (holder.kind === 'jsx_attribute') return holder.children[0]
  const field = NAME_FIELDS.get(holder.kind)
  return field === undefined ? undefined : holder.child(field)
}

function givenName(node: SyntaxNode): string {
  const holder = holderOf(node)
  const call = ofKind(holder, 'arguments')?.parent
  if (call) return callbackName(call)
  if (holder?.kind === 'call_expression') return boundName(holder) ?? '(called at once)'
  return boundName(node) ?? (is(holder, 'return_statement', 'arrow_function') ? '(returned)' : '(anonymous)')
}

/** `const App = memo(() => …)` is App; `it('works', () => …)` is it('works'); `list.map((x) => …)` is map(). */
function callbackName(call: SyntaxNode): string {
  const callee = calleeOf(call)
  const label = ofKind(call.child('arguments')?.children[1], 'string', 'template_string')
  if (label) return `${verbOf(callee)}('${shorten(unquote(label))}')`
  return (is(callee, 'identifier') ? boundName(call) : undefined) ?? `${verbOf(callee)}()`
}

const calleeOf = (call: MaybeNode): MaybeNode => call?.child('function') ?? call?.child('constructor')

/** The last name in a callee. That of `test.each(rows)` is test, since `each` says nothing. */
function verbOf(callee: MaybeNode): string {
  const factory = calleeOf(callee)
  const named = ofKind(factory?.child('object'), 'identifier') ?? factory ?? callee
  return shorten((named?.child('property') ?? ofKind(named, 'identifier', 'super'))?.text ?? 'call')
}

const holderOf = (value: SyntaxNode): MaybeNode => holderPast(WRAPPERS, value)

const unquote = (node: SyntaxNode): string =>
  is(node, 'string', 'template_string') ? node.text.slice(1, -1) : node.text
