/** A parsed file as plain objects, which rules read many times faster than the parser's own tree. */
export interface SyntaxTree {
  source: string
  /** Every node in source order, parents first. Walking this list needs no recursion, however deep the code. */
  nodes: SyntaxNode[]
  /** The types that occur in it. */
  types: NodeType[]
  hasErrors: boolean
}

export type MaybeNode = SyntaxNode | undefined

/** What all the nodes of one kind in a tree share. */
export interface NodeType extends Pick<SyntaxNode, 'kind' | 'isNamed' | 'isComment'> {
  /** The position in `tree.types`. */
  index: number
}

const NO_CHILDREN: SyntaxNode[] = []

export class SyntaxNode {
  readonly tree: SyntaxTree
  readonly parent: MaybeNode
  readonly kind: string
  readonly type: NodeType
  /** The role of this node in its parent, such as `condition`. */
  readonly field: string | undefined
  /** The position in `tree.nodes`. */
  readonly index: number
  /** The place among its parent's children. */
  position = 0
  children = NO_CHILDREN
  /** The position in `tree.nodes` just past the last descendant. */
  endIndex = 0
  start = 0
  end = 0
  startLine = 0
  endLine = 0

  /** Appends the node to its tree. */
  constructor(tree: SyntaxTree, parent: MaybeNode, type: NodeType, field: string | undefined) {
    this.tree = tree
    this.parent = parent
    this.kind = type.kind
    this.type = type
    this.field = field
    this.index = tree.nodes.push(this) - 1
  }

  /** Keywords, operators and punctuation are not named. */
  get isNamed(): boolean {
    return this.type.isNamed
  }

  get isComment(): boolean {
    return this.type.isComment
  }

  get text(): string {
    return this.tree.source.slice(this.start, this.end)
  }

  /** The named children. Comments are among them. */
  get named(): SyntaxNode[] {
    return this.children.filter((child) => child.isNamed)
  }

  get previous(): MaybeNode {
    return this.position === 0 ? undefined : this.parent?.children[this.position - 1]
  }

  get next(): MaybeNode {
    return this.parent?.children[this.position + 1]
  }

  /** This node and all beneath it. */
  get subtree(): SyntaxNode[] {
    return this.tree.nodes.slice(this.index, this.endIndex)
  }

  child(field: string): MaybeNode {
    return this.children.find((child) => child.field === field)
  }

  contains(other: SyntaxNode): boolean {
    return other.index >= this.index && other.index < this.endIndex
  }
}

export const is = (node: MaybeNode, ...kinds: string[]): boolean =>
  node !== undefined && kinds.includes(node.kind)

/** The node if it is of one of the kinds, so that a test and a look inside can share one chain. */
export const ofKind = (node: MaybeNode, ...kinds: string[]): MaybeNode =>
  is(node, ...kinds) ? node : undefined

export const only = <Item>(items: readonly Item[] | undefined): Item | undefined =>
  items?.length === 1 ? items[0] : undefined

export const textMatches = (node: MaybeNode, pattern: RegExp): boolean =>
  node !== undefined && pattern.test(node.text)

/** Equal kinds and equal leaf text, whatever the layout. An absent node equals nothing. */
export function same(a: MaybeNode, b: MaybeNode): boolean {
  if (!a || !b || a.endIndex - a.index !== b.endIndex - b.index) return false
  const others = b.subtree
  return a.subtree.every((node, offset) => {
    const other = others[offset]
    if (node.kind !== other?.kind || node.children.length !== other.children.length) return false
    return node.children.length > 0 || node.text === other.text
  })
}

export const isStringStatement = ({ kind, children }: SyntaxNode): boolean =>
  kind === 'expression_statement' && is(only(children), 'string')
