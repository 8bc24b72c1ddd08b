/** What tells that two pieces of code are the same. */
import { hashSequence, hashText } from '../../syntax/hash.ts'
import type { SyntaxNode } from '../../syntax/node.ts'

// Larger code is for the search for copies. The limit also keeps nested pieces from costing quadratic time.
const MAX_NODES = 300

const LAYOUT = new Set([',', ';', '"', "'", 'string_start', 'string_end'])

export const isSmall = ({ index, endIndex }: SyntaxNode): boolean => endIndex - index <= MAX_NODES

/** Whether a small piece of code has at least so many names and literals. */
export function hasWords(code: SyntaxNode, least: number): boolean {
  if (!isSmall(code)) return false
  let words = 0
  for (let index = code.index; index < code.endIndex && words < least; index++) {
    const { isNamed, isComment, children, kind } = code.tree.nodes[index] as SyntaxNode
    if (isNamed && !isComment && children.length === 0 && !LAYOUT.has(kind)) words++
  }
  return words >= least
}

/** The same for the same tokens, whatever the layout and the comments. */
export function hashCode(code: SyntaxNode, mayDiffer?: (token: SyntaxNode) => boolean): number {
  const { nodes, source } = code.tree
  const hashes: number[] = []
  for (let index = code.index; index < code.endIndex; index++) {
    const part = nodes[index] as SyntaxNode
    const { kind, children, start, end } = part
    // In Python no token ends a block, and the text of a string lies around its escapes.
    if (kind === 'block') hashes.push(children.filter(({ isComment }) => !isComment).length)
    const isToken = children.length === 0 || kind === 'string_content'
    if (isToken && !part.isComment && !LAYOUT.has(kind))
      hashes.push(mayDiffer?.(part) ? hashText(kind) : hashText(source, start, end))
  }
  return hashSequence(hashes)
}

/** One key for a name and the hashes of some code. */
export const keyOf = (name: string, hashes: number[]): number =>
  hashSequence([hashText(name), ...hashes.flatMap((hash) => [hash | 0, (hash / 2 ** 32) | 0])])
