import type { Tree, TreeCursor } from 'web-tree-sitter'
import { SyntaxNode, type MaybeNode, type NodeType, type SyntaxTree } from './node.ts'

export type Cursor = Pick<
  TreeCursor,
  | 'nodeTypeId'
  | 'nodeIsNamed'
  | 'currentFieldId'
  | 'startIndex'
  | 'endIndex'
  | 'gotoFirstChild'
  | 'gotoNextSibling'
  | 'gotoParent'
  | 'delete'
>

/** Copies a tree-sitter tree in one pass, so that the caller can free it. */
export function copyTree(parsed: Tree, source: string, walk: (tree: Tree) => Cursor): SyntaxTree {
  const tree: SyntaxTree = { source, nodes: [], types: [], hasErrors: parsed.rootNode.hasError }
  const cursor = walk(parsed)
  const lineAt = lineFinder(source)
  const open = nodeOpener(tree, cursor, parsed)
  // A list that is pushed to reserves room for 17, so children wait in this one and are cut out at their size.
  const waiting: SyntaxNode[] = []
  let parent: MaybeNode
  do {
    let node: MaybeNode = open(parent)
    const before = waiting.at(-1)
    if (before && before !== parent) node.position = before.position + 1
    waiting.push(node)
    node.startLine = lineAt(node.start)
    if (cursor.gotoFirstChild()) {
      parent = node
      continue
    }
    while (node) {
      node.endIndex = tree.nodes.length
      node.endLine = lineAt(node.end)
      parent = node.parent
      if (cursor.gotoNextSibling()) break
      cursor.gotoParent()
      if (parent) parent.children = waiting.splice(-1 - node.position)
      node = parent
    }
  } while (parent)
  cursor.delete()
  return tree
}

function nodeOpener(tree: SyntaxTree, cursor: Cursor, { language }: Tree): (parent: MaybeNode) => SyntaxNode {
  // Each read of the cursor is a call into WebAssembly, so what holds for a whole kind is asked once.
  const types = new Map<number, NodeType>()
  const learn = (id: number): NodeType => {
    const kind = language.types[id] ?? 'ERROR'
    const isComment = /comment|^hash_bang_line$/.test(kind)
    const type = { kind, isNamed: cursor.nodeIsNamed, isComment, index: types.size }
    tree.types.push(type)
    types.set(id, type)
    return type
  }
  return (parent) => {
    const id = cursor.nodeTypeId
    const field = language.fields[cursor.currentFieldId] ?? undefined
    const node = new SyntaxNode(tree, parent, types.get(id) ?? learn(id), field)
    node.start = cursor.startIndex
    node.end = cursor.endIndex
    return node
  }
}

/** Gives the line of each offset, counting from 1. Offsets must be asked for in rising order. */
function lineFinder(source: string): (offset: number) => number {
  let line = 1
  let nextBreak = source.indexOf('\n')
  return (offset) => {
    while (nextBreak !== -1 && nextBreak < offset) {
      line++
      nextBreak = source.indexOf('\n', nextBreak + 1)
    }
    return line
  }
}
