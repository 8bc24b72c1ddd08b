/** Finds the same piece of code written several times in one file. */
import { groupBy } from '../../../../model/collections.ts'
import { hashSequence, hashText } from '../../../syntax/hash.ts'
import type { SyntaxNode } from '../../../syntax/node.ts'
import { perTree } from './per-tree.ts'

export interface Repetition {
  kinds: string[]
  /** How often the code must occur. */
  times: number
  isCandidate: (node: SyntaxNode) => boolean
  /** What the occurrences share. By default that is all of their code. */
  keyOf?: (node: SyntaxNode) => unknown
}

// Larger code is for the search for copies. The limit also keeps nested candidates from costing quadratic time.
const MAX_NODES = 300

/** The names and literals in a piece of code. */
export const wordsOf = (node: SyntaxNode): SyntaxNode[] =>
  node.subtree.filter((part) => part.isNamed && part.children.length === 0 && !part.isComment)

/** The same for the same tokens, whatever the layout and the comments. */
export const hashCode = (code: SyntaxNode, mayDiffer?: (token: SyntaxNode) => boolean): number =>
  hashSequence(
    code.subtree
      .filter(
        (part) => part.children.length === 0 && !part.isComment && part.kind !== ',' && part.kind !== ';',
      )
      .map((token) => hashText(mayDiffer?.(token) ? token.kind : token.text)),
  )

/** Makes a test for the occurrences after the first. Of nested ones, only the outermost passes. */
export function repeatsEarlier({
  kinds,
  times,
  isCandidate,
  keyOf = hashCode,
}: Repetition): (node: SyntaxNode) => boolean {
  const repeatsIn = perTree(({ nodes }) => {
    const candidates = nodes.filter(
      (node) => kinds.includes(node.kind) && node.endIndex - node.index <= MAX_NODES && isCandidate(node),
    )
    const later = [...groupBy(candidates, (node) => keyOf(node)).values()].flatMap((group) =>
      group.length < times ? [] : group.slice(1),
    )
    const outermost = new Set<SyntaxNode>()
    let end = 0
    for (const node of later.sort((a, b) => a.index - b.index)) {
      if (node.index >= end) outermost.add(node)
      end = Math.max(end, node.endIndex)
    }
    return outermost
  })
  return (node) => repeatsIn(node).has(node)
}
