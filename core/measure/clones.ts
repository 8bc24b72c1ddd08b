import { groupBy, remembered } from '../collections.ts'
import { counts, type Language } from '../languages/language.ts'
import { hashSequence, hashText, mix } from '../syntax/hash.ts'
import type { SyntaxNode, SyntaxTree } from '../syntax/node.ts'
import type { Span } from './measure.ts'

export interface Clone extends Span {
  /** Equal for all the copies in a group. */
  shape: number
}

const MIN_CLONE_LINES = 3

/** Functions and compound statements whose shape stands twice or more in the file, in source order. */
export function findClones(tree: SyntaxTree, language: Language): Clone[] {
  const { parts, partsBefore } = shapeParts(tree, language)
  const blocks = parts
    .filter(
      (node) =>
        node.endLine - node.startLine + 1 >= MIN_CLONE_LINES && counts(language.cloneCandidates, node),
    )
    .map((node) => ({ node, from: partsBefore[node.index] ?? 0, to: partsBefore[node.endIndex] ?? 0 }))
  // Blocks of unequal length cannot match, which spares most of them the hashing.
  const shaped = repeated(blocks, ({ from, to }) => to - from).map(({ node, from, to }) => ({
    shape: shapeOf(parts.slice(from, to), language),
    startLine: node.startLine,
    endLine: node.endLine,
  }))
  return repeated(shaped, ({ shape }) => shape).sort(
    (a, b) => a.startLine - b.startLine || b.endLine - a.endLine,
  )
}

const repeated = <Item>(items: Item[], keyOf: (item: Item) => number): Item[] =>
  [...groupBy(items, keyOf).values()].filter((group) => group.length > 1).flat()

/** The nodes that make up shapes: the named ones, with nothing from inside a literal. */
function shapeParts(
  { nodes }: SyntaxTree,
  { literals }: Language,
): { parts: SyntaxNode[]; partsBefore: Int32Array } {
  const parts: SyntaxNode[] = []
  const partsBefore = new Int32Array(nodes.length + 1)
  let resumeAt = 0
  for (const node of nodes) {
    if (node.isNamed && node.index >= resumeAt) {
      parts.push(node)
      if (literals.has(node.kind)) resumeAt = node.endIndex
    }
    partsBefore[node.index + 1] = parts.length
  }
  return { parts, partsBefore }
}

/** Identifiers are numbered by first appearance, so that consistent renaming keeps the shape. */
function shapeOf(parts: SyntaxNode[], { identifiers, literals }: Language): number {
  const numbers = new Map<string, number>()
  return hashSequence(
    parts.map((node) => {
      if (identifiers.has(node.kind)) return remembered(numbers, node.text, () => numbers.size)
      const placeholder = literals.get(node.kind)
      return placeholder ? hashText(placeholder) : mix(hashText(node.kind), node.named.length)
    }),
  )
}
