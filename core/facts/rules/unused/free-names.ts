import type { MaybeNode, SyntaxNode, SyntaxTree } from '../../syntax/node.ts'

interface Bindings {
  isName: (node: SyntaxNode) => boolean
  /** If the name declares a local or a parameter: the declaration, after which it holds, and its scope. */
  bound: (name: SyntaxNode) => [declaration: MaybeNode, scope: MaybeNode] | undefined
}

/** The names in a file, less those that plainly stand for its own locals and so cannot be another file's. */
export function freeNames({ nodes }: SyntaxTree, { isName, bound }: Bindings): string[] {
  const locals = new Map<string, { from: number; to: number }>()
  const free = new Set<string>()
  for (const node of nodes.filter(isName)) {
    const { text, start, kind } = node
    const local = locals.get(text)
    const isLocal = local !== undefined && start >= local.from && start < local.to
    const [declaration, scope] = bound(node) ?? []
    if (declaration && scope) {
      if (!isLocal) locals.set(text, { from: declaration.end, to: scope.end })
    } else if (!isLocal || kind !== 'identifier') free.add(text)
  }
  return [...free]
}
