/** Code that every program repeats because its language asks for it. It is no evidence of a copy. */
import { is, textMatches, type SyntaxNode } from '../syntax/node.ts'

const DECLARATIONS = new Set(['interface_declaration', 'type_alias_declaration', 'enum_declaration'])

const BY_RECIPE = new Set([
  'equals',
  'hashCode',
  'toString',
  'Equals',
  'GetHashCode',
  'ToString',
  'operator==',
  'eql?',
  '==',
  '__eq__',
  '__ne__',
  '__hash__',
  '__repr__',
])

const CONSTRUCTORS = new Set(['constructor', '__init__', 'initialize', '__construct'])

/** Beyond the imports and fields that a language's table lists. */
export const declaresType = ({ kind }: SyntaxNode): boolean => DECLARATIONS.has(kind)

export const isWrittenByRecipe = (functionName: string): boolean => BY_RECIPE.has(functionName)

export const isConstructor = (definition: SyntaxNode, name: string): boolean =>
  CONSTRUCTORS.has(name) || definition.kind === 'constructor_declaration'

export const assignsField = ({ tree, start }: SyntaxNode): boolean =>
  /^(this\.|self\.|\$this->|@|_)#?\w+\s*(:[^=]+)?=[^=]/.test(tree.source.slice(start, start + 100))

/** Go's `if err != nil`. With a call before the test, the line does work of its own. */
export const checksError = (node: SyntaxNode): boolean =>
  is(node, 'if_statement') &&
  !node.child('initializer') &&
  textMatches(node.child('condition'), /^(err\w*|\w+Err) *!= *nil$/)
