import type { SyntaxNode, SyntaxTree } from '../../../syntax/node.ts'

/** Reads a whole file once, when a rule first asks about one of its nodes. */
export function perTree<Value>(read: (tree: SyntaxTree) => Value): (node: SyntaxNode) => Value {
  const values = new WeakMap<SyntaxTree, Value>()
  return ({ tree }) => {
    if (!values.has(tree)) values.set(tree, read(tree))
    return values.get(tree) as Value
  }
}
