import { remembered } from '../../model/collections.ts'
import type { Member } from './layout.ts'
import { SyntaxNode, type MaybeNode, type NodeType, type SyntaxTree } from './node.ts'

/** A member that was parsed apart from its file. */
export interface Piece {
  member: Member
  tree: SyntaxTree
  /** Where the member starts in that tree's source. */
  offset: number
}

/** One tree for the source, from a tree with gaps and the pieces that fill them, in source order. */
export function joinTrees(source: string, rest: SyntaxTree, pieces: Piece[]): SyntaxTree {
  const tree: SyntaxTree = { source, nodes: [], types: [], hasErrors: true }
  const copies = new Map<MaybeNode, SyntaxNode>()
  const types = new Map<string, NodeType>()
  const append = (node: SyntaxNode, parent: MaybeNode): SyntaxNode => {
    const type = remembered(types, `${node.isNamed} ${node.kind}`, () => ({
      ...node.type,
      index: types.size,
    }))
    const { start, end, startLine, endLine } = node
    const copy = new SyntaxNode(tree, parent, type, node.field)
    Object.assign(copy, { start, end, startLine, endLine, children: [] })
    if (parent) copy.position = parent.children.push(copy) - 1
    copies.set(node, copy)
    return copy
  }
  const appendPiece = (piece: Piece): void => {
    let holder = tree.nodes.at(-1)
    while (holder?.parent && holder.end < piece.member.end) holder = holder.parent
    const moveIntoPlace = mover(piece)
    for (const node of nodesOf(piece)) moveIntoPlace(append(node, copies.get(node.parent) ?? holder))
  }
  const waiting = pieces.toReversed()
  for (const node of rest.nodes) {
    while (node.parent && (waiting.at(-1)?.member.start ?? Infinity) < node.start)
      appendPiece(waiting.pop() as Piece)
    append(node, copies.get(node.parent))
  }
  waiting.toReversed().forEach(appendPiece)
  for (const node of tree.nodes.toReversed()) node.endIndex = node.children.at(-1)?.endIndex ?? node.index + 1
  tree.types = [...types.values()]
  return tree
}

/** Those that start within the member, and not in the code that was put around it. */
function nodesOf({ member, tree, offset }: Piece): SyntaxNode[] {
  const end = offset + member.end - member.start
  return tree.nodes.filter((node) => node.parent && node.start >= offset && node.start < end)
}

/** A node that ran on past its member is cut off at the member's end. */
function mover({ member, tree, offset }: Piece): (node: SyntaxNode) => void {
  const lineAt = (at: number): number => tree.source.slice(0, at).split('\n').length
  const linesDown = member.firstLine - lineAt(offset)
  const lastLine = lineAt(offset + member.end - member.start - 1) + linesDown
  return (node) => {
    node.start += member.start - offset
    node.end = Math.min(node.end + member.start - offset, member.end - 1)
    node.startLine += linesDown
    node.endLine = Math.min(node.endLine + linesDown, lastLine)
  }
}
