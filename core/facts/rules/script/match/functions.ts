/** Ways to read functions and callbacks. */
import { is, ofKind, type MaybeNode, type SyntaxNode } from '../../../syntax/node.ts'
import { argumentsOf, bare, calleeOf, parts, sameLists, soleArgument } from './expressions.ts'
import { bodyOf, expressionOf, returned, soleStatement } from './statements.ts'

export const FUNCTIONS = [
  'arrow_function',
  'function_expression',
  'function_declaration',
  'method_definition',
  'generator_function',
  'generator_function_declaration',
]

/** A function's parameters, without their types. One with a default is left whole, so it equals no name. */
export function parametersOf(callback: MaybeNode): SyntaxNode[] {
  const single = callback?.child('parameter')
  if (single) return [single]
  return parts(callback?.child('parameters')).map((parameter) =>
    parameter.child('value') ? parameter : (parameter.child('pattern') ?? parameter),
  )
}

/** What a function returns, when that is all it does. */
export function resultOf(callback: MaybeNode): MaybeNode {
  const body = bodyOf(ofKind(callback, ...FUNCTIONS))
  return is(body, 'statement_block') ? returned(soleStatement(body)) : bare(body)
}

/** The one expression that a function evaluates, whether it returns it or not. */
export const effectOf = (callback: MaybeNode): MaybeNode =>
  resultOf(callback) ?? expressionOf(soleStatement(bodyOf(callback)))

export const isAsync = (callback: MaybeNode): boolean =>
  callback?.children.some((child) => child.kind === 'async') === true

/** The `f` of `(a, b) => f(a, b)`. */
export function forwardedTo(callback: MaybeNode): MaybeNode {
  const call = ofKind(effectOf(callback), 'call_expression')
  return call && sameLists(parametersOf(callback), argumentsOf(call)) ? calleeOf(call) : undefined
}

/** The method's name, when the callback is the one argument of a method call. */
export function methodTaking(callback: SyntaxNode): string | undefined {
  const call = ofKind(callback.parent, 'arguments')?.parent
  // Only a first argument is looked at, so that a long list of callbacks is not read once for each.
  if (!is(callback.previous, '(') || soleArgument(call) !== callback) return undefined
  return calleeOf(call)?.child('property')?.text
}

/** A function's own name, or that of the variable, field or key that holds it. */
export function nameOf(callback: MaybeNode): MaybeNode {
  const holder = callback?.field === 'value' ? callback.parent : undefined
  return callback?.child('name') ?? holder?.child('name') ?? holder?.child('key') ?? holder?.child('property')
}
