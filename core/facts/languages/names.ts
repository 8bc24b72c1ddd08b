/** Names for functions that say what they are for, and that stay when their lines shift. */
import { is, ofKind, type MaybeNode, type SyntaxNode } from '../syntax/node.ts'

/** Where a language's closures get their names from. */
export interface Naming {
  /** Kinds that a name reaches through, such as parentheses. */
  wrappers: string[]
  /** Kinds that give their first part as a name to a value, such as an assignment. */
  bindings: string[]
}

const MAX_PART_LENGTH = 72
// The climb stops here, so that deep nesting costs linear time.
const MAX_WRAPPERS = 20
/** The fields that lead from a call to the last name in its callee, and from a type to its own name. */
const INNER_FIELDS = ['function', 'method', 'name', 'field', 'type']
/** Like a string, these say what a call is about: `describe(Stack)`, `let(:rows)`. */
const SUBJECTS = ['constant', 'scope_resolution', 'simple_symbol']
/** The `*` and the `[T]` of `*Stack[T]`, or the backslash of PHP's `\usort`. */
const AROUND_NAME = /^[*\\]|(?<=\w)[<[][^]*/g
const QUOTED = /^(["'`])([^]*)\1$/

/** Names a node by its `name` field, or a closure by where it stands: `handler`, `map()`, `it('works')`. */
export const namer =
  ({ wrappers, bindings }: Naming) =>
  (node: SyntaxNode): string => {
    const own = node.child('name')
    if (own) return shorten(own.text.replaceAll('::', '.'))
    const holder = holderPast(wrappers, node)
    const target = ofKind(holder, ...bindings)?.named[0]
    if (target && !target.contains(node)) return shorten(target.text.replace(QUOTED, '$2'))
    return holder ? nameByUse(node, holder) : '(anonymous)'
  }

function nameByUse(closure: SyntaxNode, holder: SyntaxNode): string {
  if (holder.child('function')?.contains(closure)) return '(called at once)'
  const call = holder.field === 'arguments' ? holder.parent : holder
  const verb = call?.child('arguments') || closure.field === 'block' ? lastName(call) : undefined
  if (verb !== undefined) return `${verb}(${labelOf(call)})`
  return holder.kind.startsWith('return') ? '(returned)' : '(anonymous)'
}

function labelOf(call: MaybeNode): string {
  const first = call?.child('arguments')?.named[0]
  if (first && is(first, ...SUBJECTS)) return shorten(first.text)
  const label = QUOTED.exec(first?.text ?? '')?.[2]
  return label === undefined ? '' : `'${shorten(label)}'`
}

/** The `map` of `rows.map(…)`, or the `Stack` of `Stack<T>`. */
export function lastName(start: MaybeNode): string | undefined {
  let node = start
  for (let inner = innerOf(node); inner; inner = innerOf(node)) node = inner
  return node && shorten(node.text.replace(AROUND_NAME, ''))
}

const innerOf = (node: MaybeNode): MaybeNode =>
  INNER_FIELDS.map((field) => node?.child(field)).find((child) => child !== undefined)

/** The node that holds a value, past the wrappers around it. */
export function holderPast(wrappers: string[], value: SyntaxNode): MaybeNode {
  let holder = value.parent
  for (let step = 0; step < MAX_WRAPPERS && is(holder, ...wrappers); step++) holder = holder?.parent
  return holder
}

export function shorten(text: string): string {
  const line = text.slice(0, MAX_PART_LENGTH * 4).replace(/\s+/g, ' ')
  return line.length > MAX_PART_LENGTH
    ? `${Array.from(line)
        .slice(0, MAX_PART_LENGTH - 1)
        .join('')}…`
    : line
}
