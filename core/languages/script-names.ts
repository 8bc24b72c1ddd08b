import { is, ofKind, type MaybeNode, type SyntaxNode } from '../syntax/node.ts'

/** Wrappers that leave a value what it is, so that a name reaches through them. */
const WRAPPERS = [
  'parenthesized_expression',
  'as_expression',
  'satisfies_expression',
  'jsx_expression',
  'ternary_expression',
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
  ['field_definition', 'property'],
  ['public_field_definition', 'name'],
])
const MAX_PART_LENGTH = 48

/** A name for a function, class or object that says what it is for, and that stays when its lines shift. */
export function scriptName(node: SyntaxNode): string {
  const own = node.child('name')
  return own ? shorten(own.text) : givenName(node)
}

/** The name that a value gets from where it stands, if it is being bound to one. */
export function boundName(value: SyntaxNode): string | undefined {
  const holder = holderOf(value)
  if (holder?.kind === 'export_statement') return 'default'
  const name =
    holder?.kind === 'jsx_attribute' ? holder.named[0] : holder?.child(NAME_FIELDS.get(holder.kind) ?? '')
  return name && !is(name, 'object_pattern', 'array_pattern') ? shorten(unquote(name)) : undefined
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
  const callee = call.child('function') ?? call.child('constructor')
  const label = ofKind(call.child('arguments')?.named[0], 'string', 'template_string')
  const verb = shorten((callee?.child('property') ?? ofKind(callee, 'identifier'))?.text ?? 'call')
  if (label) return `${verb}('${shorten(unquote(label))}')`
  return (is(callee, 'identifier') ? boundName(call) : undefined) ?? `${verb}()`
}

function holderOf(value: SyntaxNode): MaybeNode {
  let holder = value.parent
  while (holder && is(holder, ...WRAPPERS)) holder = holder.parent
  return holder
}

const unquote = (node: SyntaxNode): string =>
  is(node, 'string', 'template_string') ? node.text.slice(1, -1) : node.text

function shorten(text: string): string {
  const line = text.replace(/\s+/g, ' ')
  return line.length > MAX_PART_LENGTH ? `${[...line].slice(0, MAX_PART_LENGTH - 1).join('')}…` : line
}
