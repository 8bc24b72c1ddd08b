/** What the shared patterns ask of a node, beyond what takes a `Reader`'s vocabulary. */
import { same, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { isSpelled } from '../match.ts'

const TRUE = ['true', 'TRUE']
const FALSE = ['false', 'FALSE']

/** The named children, less comments. */
export const parts = (node: MaybeNode): SyntaxNode[] =>
  node?.children.filter((child) => child.isNamed && !child.isComment) ?? []

export const isBoolean = (node: MaybeNode): boolean => isSpelled(node, ...TRUE, ...FALSE)

export const areOppositeBooleans = (a: MaybeNode, b: MaybeNode): boolean =>
  isBoolean(a) && isBoolean(b) && isSpelled(a, ...TRUE) !== isSpelled(b, ...TRUE)

/** Some grammars keep text, such as a string's, in no leaf, so the text is compared too. */
export const isTwin = (a: MaybeNode, b: MaybeNode): boolean =>
  same(a, b) && a?.text.replace(/\s+/g, '') === b?.text.replace(/\s+/g, '')

/** Each place where a name is written within a node. */
export const mentions = (scope: MaybeNode, name: string): SyntaxNode[] =>
  scope?.subtree.filter((node) => isSpelled(node, name) && !isSpelled(node.parent, name)) ?? []
