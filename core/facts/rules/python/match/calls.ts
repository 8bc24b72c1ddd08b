/** Reads calls. Each helper takes any node or none, and finds nothing in what is not a call. */
import { is, ofKind, only, type MaybeNode, type SyntaxNode } from '../../../syntax/node.ts'
import { isName } from './expressions.ts'

export const calleeOf = (call: MaybeNode): MaybeNode => (call?.kind === 'call' ? call.children[0] : undefined)

/** A call of a bare name, as in `len(x)`. */
export const isCall = (node: MaybeNode, ...names: string[]): boolean => isName(calleeOf(node), ...names)

/** A call through any dotted access that ends in one of the names, as in `a.b.get(x)`. */
export function isMethodCall(node: MaybeNode, ...names: string[]): boolean {
  const callee = calleeOf(node)
  return callee?.kind === 'attribute' && isName(callee.children.at(-1), ...names)
}

export const receiverOf = (call: MaybeNode): MaybeNode => ofKind(calleeOf(call), 'attribute')?.child('object')

/** A call such as `json.loads(x)`. */
export const isDottedCall = (node: MaybeNode, owner: string, name: string): boolean =>
  isMethodCall(node, name) && isName(receiverOf(node), owner)

export const hasArgumentList = (call: MaybeNode): boolean =>
  call?.kind === 'call' && is(call.child('arguments'), 'argument_list')

/** Keyword arguments and comments count, as on the paper's ruler. A bare generator is no argument. */
export const argumentsOf = (call: MaybeNode): SyntaxNode[] =>
  ofKind(ofKind(call, 'call')?.child('arguments'), 'argument_list')?.named ?? []

export const hasArgument = (call: MaybeNode, ...kinds: string[]): boolean =>
  argumentsOf(call).some((argument) => kinds.includes(argument.kind))

/** The `x` of `name(x)`. */
export const passedTo = (node: MaybeNode, ...names: string[]): MaybeNode =>
  isCall(node, ...names) ? only(argumentsOf(node)) : undefined

/** The `x` of `receiver.name(x)`. */
export const passedToMethod = (node: MaybeNode, name: string): MaybeNode =>
  isMethodCall(node, name) ? only(argumentsOf(node)) : undefined

/** The `d` of `d.keys()`, and likewise for other methods called with nothing. */
export const viewedBy = (node: MaybeNode, ...names: string[]): MaybeNode =>
  isMethodCall(node, ...names) && hasArgumentList(node) && argumentsOf(node).length === 0
    ? receiverOf(node)
    : undefined

/** The generator of `name(x for x in xs)`. */
export const generatorIn = (node: SyntaxNode, name: string): MaybeNode =>
  isCall(node, name) ? ofKind(node.child('arguments'), 'generator_expression') : undefined
