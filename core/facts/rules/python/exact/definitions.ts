/** Reads defs and classes. */
import { is, ofKind, type MaybeNode, type SyntaxNode } from '../../../syntax/node.ts'
import { enclosing } from '../../rule.ts'
import { bodyOf, clausesOf, isDocstring, lastNameOf, partsOf } from './code.ts'

/** The def whose variables the node sees first. There is none in a lambda or the body of a class. */
export const functionAround = (node: SyntaxNode): MaybeNode =>
  ofKind(enclosing(node, 'function_definition', 'lambda', 'class_definition'), 'function_definition')

export const nameOf = (definition: MaybeNode): string => definition?.child('name')?.text ?? ''

export const isPrivate = (definition: MaybeNode): boolean => /^_(?!_.*__$)/.test(nameOf(definition))

export const isAsync = (node: MaybeNode): boolean => is(node?.children[0], 'async')

/** The statement that defines it, with any decorators. */
const wholeOf = (definition: SyntaxNode): SyntaxNode =>
  ofKind(definition.parent, 'decorated_definition') ?? definition

/** The module, class, def or branch in which it is defined. */
export function homeOf(definition: SyntaxNode): MaybeNode {
  const { parent } = wholeOf(definition)
  return is(parent, 'block') ? parent?.parent : parent
}

export const classOf = (method: MaybeNode): MaybeNode => method && ofKind(homeOf(method), 'class_definition')

export const basesOf = (definition: MaybeNode): SyntaxNode[] =>
  partsOf(definition?.child('superclasses')).filter((base) => lastNameOf(base) !== 'object')

const PLAIN_DECORATORS = /^@(?:staticmethod|classmethod|property|(?:functools\.)?(?:lru_cache|cache))/

export const decoratorsOf = (definition: MaybeNode): SyntaxNode[] =>
  clausesOf(ofKind(definition?.parent, 'decorated_definition'), 'decorator')

/** A decorator may hand it to a framework, which then decides how it is called. */
export const isRegistered = (definition: MaybeNode): boolean =>
  decoratorsOf(definition).some(({ text }) => !PLAIN_DECORATORS.test(text))

export function docstringOf(definition: MaybeNode): string {
  const [first] = bodyOf(definition)
  return first && isDocstring(first) ? first.text : ''
}

export const workOf = (definition: MaybeNode): SyntaxNode[] =>
  bodyOf(definition).slice(isDocstring(bodyOf(definition)[0]) ? 1 : 0)

export const parametersOf = (definition: MaybeNode): SyntaxNode[] =>
  partsOf(definition?.child('parameters')).filter(
    (part) => !is(part, 'keyword_separator', 'positional_separator'),
  )

/** The name of a parameter, with its stars. */
export const declaredBy = (parameter: SyntaxNode): MaybeNode =>
  is(parameter, 'typed_parameter', 'default_parameter', 'typed_default_parameter')
    ? parameter.children[0]
    : parameter
