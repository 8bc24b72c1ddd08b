import type { Span } from '../../model/span.ts'
import type { Language } from '../languages/language.ts'
import { isToken } from '../languages/token-lines.ts'
import type { SyntaxNode, SyntaxTree } from '../syntax/node.ts'
import { fingerprintOf, type Fingerprint } from './fingerprint.ts'
import { holds, type NodeTraits, type TraitsOf } from './node-traits.ts'

export interface FunctionMeasure extends Span, Fingerprint {
  /** Qualified by the classes and functions around it, as in `Flask.run`. */
  name: string
  /** Cyclomatic complexity: 1, plus 1 for each decision. */
  cc: number
  size: number
  /** The rest are the review ruler's alone. This is SonarSource's cognitive complexity. */
  cognitive?: number
  /** How many of its decisions are a `?.`, a `??` or a default in a flat run. They add no mass. */
  flat?: number
  /** It stands for all the code of its file that lies in no function. */
  isTopLevel?: true
}

/** A function, a class or the like, or the file itself. */
interface Scope {
  node: SyntaxNode | undefined
  name: string
  outer: Scope | undefined
  /** The innermost function that this scope is, or lies in. */
  owner: Tally | undefined
}

interface Tally {
  node: SyntaxNode
  name: string
  outer: Tally | undefined
  decisions: number
  /** Its tokens, with each nested function standing as one node. */
  tokens: SyntaxNode[]
}

// Names stay short however deep the nesting.
const MAX_QUALIFIER_LENGTH = 160

/** `known` holds the fingerprints that are already made. */
export function measureFunctions(
  tree: SyntaxTree,
  language: Language,
  traitsOf: TraitsOf,
  known?: ReadonlyMap<SyntaxNode, Fingerprint | undefined>,
): FunctionMeasure[] {
  const tallies = tallyFunctions(tree, language, traitsOf)
  if (language.nestedCountTwice) {
    // Inner functions come later in the list, so each is complete before it is added.
    for (const { outer, decisions } of tallies.toReversed()) if (outer) outer.decisions += decisions
  }
  const sizeOf = language.sizer(tree, new Map(tallies.map(({ node, tokens }) => [node, tokens])))
  return tallies.map(({ node, name, decisions, tokens }) => {
    const { startLine, endLine } = node
    const { bodyHash, sketch } =
      known?.get(node) ?? fingerprintOf(tokens, language.nameNode?.(node) ?? node.child('name'), traitsOf)
    return { name, startLine, endLine, cc: 1 + decisions, size: sizeOf(node), bodyHash, sketch }
  })
}

function tallyFunctions({ nodes }: SyntaxTree, language: Language, traitsOf: TraitsOf): Tally[] {
  const tallies: Tally[] = []
  let scope: Scope = { node: undefined, name: '', outer: undefined, owner: undefined }
  for (const node of nodes) {
    while (scope.outer && !scope.node?.contains(node)) scope = scope.outer
    const traits = traitsOf(node)
    if (holds(traits.function, node)) {
      const name = qualify(scope.name, language.nameOf(node))
      const owner: Tally = { node, name, outer: scope.owner, decisions: 0, tokens: [] }
      scope.owner?.tokens.push(node)
      tallies.push(owner)
      scope = { node, name, outer: scope, owner }
    } else if (holds(traits.scope, node)) {
      scope = { node, name: qualify(scope.name, language.nameOf(node)), outer: scope, owner: scope.owner }
    } else if (holds(traits.detached, node)) {
      scope = { node, name: scope.name, outer: scope, owner: undefined }
    }
    if (scope.owner) addNode(scope.owner, node, traits)
  }
  return tallies
}

function addNode(tally: Tally, node: SyntaxNode, traits: NodeTraits): void {
  if (holds(traits.decision, node)) tally.decisions++
  if (isToken(node)) tally.tokens.push(node)
}

function qualify(qualifier: string, name: string): string {
  if (qualifier.length > MAX_QUALIFIER_LENGTH) return `…${qualifier.slice(-MAX_QUALIFIER_LENGTH)}.${name}`
  return qualifier === '' ? name : `${qualifier}.${name}`
}
