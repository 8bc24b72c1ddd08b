import { holderPast } from '../languages/names.ts'
import type { Chain } from '../languages/tangle.ts'
import type { SyntaxNode } from '../syntax/node.ts'
import { holds, type TraitsOf } from './node-traits.ts'

const OPERATORS = new Map([
  ['&&', '&&'],
  ['and', '&&'],
  ['||', '||'],
  ['or', '||'],
  ['??', '??'],
])

/** Reads an expression of "and" and "or" from its outermost node. `links` are all the nodes that join its operands. */
export function chainFrom(
  root: SyntaxNode,
  wrappers: string[],
  traitsOf: TraitsOf,
): Chain & { links: SyntaxNode[] } {
  const operators: string[] = []
  const operands: SyntaxNode[] = []
  const links: SyntaxNode[] = []
  const waiting = [root]
  for (let part = waiting.pop(); part; part = waiting.pop()) {
    const operator = OPERATORS.get(part.kind)
    if (operator) operators.push(operator)
    if (!part.isNamed || part.isComment) continue
    const node = unwrapped(part, wrappers)
    if (holds(traitsOf(node).logic, node)) {
      links.push(node)
      for (const child of node.children.toReversed()) waiting.push(child)
    } else operands.push(node)
  }
  return { holder: holderPast(wrappers, root), operators, operands, links }
}

function unwrapped(outer: SyntaxNode, wrappers: string[]): SyntaxNode {
  let node = outer
  while (wrappers.includes(node.kind)) {
    const inner = node.children.find((child) => child.isNamed && !child.isComment)
    if (!inner) break
    node = inner
  }
  return node
}
