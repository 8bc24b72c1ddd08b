import type { MaybeNode, SyntaxTree } from '../../syntax/node.ts'
import { oncePer } from '../python/match/search.ts'
import { countBetween } from './names.ts'

/** Tests whether a node is or holds one of the kinds, with one pass over its file however many nodes are tested. */
export function holding(...kinds: string[]): (node: MaybeNode) => boolean {
  const placesIn = oncePer(({ nodes, types }: SyntaxTree) => {
    const isWanted = types.map(({ kind }) => kinds.includes(kind))
    return nodes.filter(({ type }) => isWanted[type.index]).map(({ index }) => index)
  })
  return (node) => node !== undefined && countBetween(placesIn(node.tree), node.index, node.endIndex) > 0
}
