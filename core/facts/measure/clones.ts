import { groupBy } from '../../model/collections.ts'
import { lineCountOf, type Span } from '../../model/span.ts'
import { hashSequence, mix } from '../syntax/hash.ts'
import type { SyntaxNode, SyntaxTree } from '../syntax/node.ts'
import { holds, type NodeTraits, type TraitsOf } from './node-traits.ts'

export interface Clone extends Span {
  /** Equal for all the copies in a group. */
  shape: number
}

/** A function or compound statement that could be a clone. */
export interface Block {
  node: SyntaxNode
  shape: number
}

/** A kind of node as its hash, or an identifier as its name. */
type Part = number | string

const MIN_CLONE_LINES = 3
// Each block is hashed whole, so hashing them at every depth would take quadratic time.
const MAX_DEPTH_ALWAYS_HASHED = 16

/** The blocks whose shape stands twice or more in the file, in source order. */
export const findClones = (blocks: Block[]): Clone[] =>
  repeated(blocks, ({ shape }) => shape)
    .map(({ shape, node }) => ({ shape, startLine: node.startLine, endLine: node.endLine }))
    .sort((a, b) => a.startLine - b.startLine || b.endLine - a.endLine)

/** A file's blocks in source order, less the very deep ones that can have no twin in it. */
export function shapedBlocks(tree: SyntaxTree, traitsOf: TraitsOf): Block[] {
  const { parts, partsBefore, candidates } = shapeParts(tree, traitsOf)
  const before = (index: number): number => partsBefore[index] ?? 0
  const mayRepeat = new Set(repeated(candidates, (node) => before(node.endIndex) - before(node.index)))
  const around: SyntaxNode[] = []
  return candidates.flatMap((node) => {
    while (around.at(-1)?.contains(node) === false) around.pop()
    if (around.push(node) > MAX_DEPTH_ALWAYS_HASHED && !mayRepeat.has(node)) return []
    return { node, shape: shapeOf(parts.slice(before(node.index), before(node.endIndex))) }
  })
}

const repeated = <Item>(items: Item[], keyOf: (item: Item) => number): Item[] =>
  [...groupBy(items, keyOf).values()].filter((group) => group.length > 1).flat()

/** Shapes are made of the named nodes, with nothing from inside a literal. */
function shapeParts(
  { nodes }: SyntaxTree,
  traitsOf: TraitsOf,
): { parts: Part[]; partsBefore: Int32Array; candidates: SyntaxNode[] } {
  const parts: Part[] = []
  const candidates: SyntaxNode[] = []
  const partsBefore = new Int32Array(nodes.length + 1)
  let resumeAt = 0
  for (const node of nodes) {
    if (node.isNamed && node.index >= resumeAt) {
      const traits = traitsOf(node)
      parts.push(partOf(node, traits))
      if (traits.isLiteral) resumeAt = node.endIndex
      if (lineCountOf(node) >= MIN_CLONE_LINES && holds(traits.cloneCandidate, node)) candidates.push(node)
    }
    partsBefore[node.index + 1] = parts.length
  }
  return { parts, partsBefore, candidates }
}

function partOf(node: SyntaxNode, { isName, isLiteral, hash }: NodeTraits): Part {
  if (isName) return node.text
  return isLiteral ? hash : mix(hash, node.named.length)
}

/** Identifiers are numbered by first appearance, so that consistent renaming keeps the shape. */
function shapeOf(parts: Part[]): number {
  const numbers = new Map<string, number>()
  return hashSequence(
    parts.map((part) => {
      if (typeof part === 'number') return part
      const number = numbers.get(part) ?? numbers.size
      if (number === numbers.size) numbers.set(part, number)
      return number
    }),
  )
}
