/** Finds the branches of one chain that say nearly the same. A chain is an if with its elifs, a run of ifs, a switch or a match. */
import type { Span } from '../../model/span.ts'
import type { Language } from '../languages/language.ts'
import { hashSequence } from '../syntax/hash.ts'
import type { MaybeNode, SyntaxNode, SyntaxTree } from '../syntax/node.ts'
import { holds, type TraitsOf } from './node-traits.ts'
import { closesBlock, type NormalCode } from './normalise.ts'
import { sharesTokens } from './shared-tokens.ts'

/** Two or more branches of one chain that are alike. */
export interface ParallelBranches {
  /** The position of their function among the file's functions. Null at the top level. */
  owner: number | null
  /** The hash of the first one's body. */
  shape: number
  spans: Span[]
}

interface Branch extends Span {
  node: SyntaxNode
  /** Conditions are left out, so that a ladder and the match that replaces it read the same. */
  body: number[]
}

type Family = [Branch, ...Branch[]]

const MIN_BRANCH_LINES = 3
const LEAST_SHARE = 0.8
// These keep the time linear in chains of thousands of branches, and in branches of thousands of lines.
const MAX_COMPARISONS = 48
const MAX_LINES_READ = 150

/** `ordinals` gives the position of each function among the file's. */
export function findParallelBranches(
  tree: SyntaxTree,
  code: NormalCode,
  language: Language,
  traitsOf: TraitsOf,
  ordinals: ReadonlyMap<SyntaxNode, number>,
): ParallelBranches[] {
  const families = chainsOf(tree, language, traitsOf)
    .filter((chain) => chain.length > 1)
    .flatMap((chain) => familiesOf(chain.flatMap((node) => branchOf(node, code, language, traitsOf))))
    .filter((family) => family.length > 1)
  return families.map((family) => {
    let owner: MaybeNode = family[0].node
    while (owner && !ordinals.has(owner)) owner = owner.parent
    return {
      owner: (owner && ordinals.get(owner)) ?? null,
      shape: hashSequence(family[0].body),
      spans: family.map(({ startLine, endLine }) => ({ startLine, endLine })),
    }
  })
}

function chainsOf({ nodes }: SyntaxTree, language: Language, traitsOf: TraitsOf): SyntaxNode[][] {
  const chains = new Map<MaybeNode, SyntaxNode[]>()
  for (const node of nodes) {
    if (node.children.length === 0 || !holds(traitsOf(node).branch, node)) continue
    const chain = chains.get(language.standsAlone(node) ? statementBefore(node) : node.parent) ?? []
    chain.push(node)
    chains.set(node, chain)
  }
  return [...new Set(chains.values())]
}

function statementBefore(node: SyntaxNode): MaybeNode {
  let before = node.previous
  while (before?.isComment) before = before.previous
  return before
}

/** A branch ends where the next of its chain begins. A closing brace or a bare `break` is not one of its lines. */
function branchOf(node: SyntaxNode, code: NormalCode, language: Language, traitsOf: TraitsOf): Branch[] {
  const next = node.children.find(
    (child) => holds(traitsOf(child).branch, child) && !language.standsAlone(child),
  )
  const [head = 0, end = 0] = [code.firstLines[node.index], code.linesBefore[next?.index ?? node.endIndex]]
  const lines = code.lines
    .slice(head + 1, Math.min(end, head + MAX_LINES_READ))
    .filter((line) => !closesBlock(code, line) && line.to - line.from > 1)
  const start = lines.findIndex((line) => line.startsStatement)
  if (start === -1 || lines.length - start + 1 < MIN_BRANCH_LINES) return []
  const body = lines.slice(start).flatMap(({ from, to }) => code.tokens.slice(from, to))
  return [{ node, startLine: node.startLine, endLine: lastLineOf(next?.previous ?? node), body }]
}

/** That of its last token: some grammars end a node past the line break. */
const lastLineOf = ({ tree, endIndex, endLine }: SyntaxNode): number =>
  tree.nodes[endIndex - 1]?.endLine ?? endLine

/** A branch joins the family of the nearest one before it that it resembles. */
function familiesOf(branches: Branch[]): Family[] {
  const families = new Map<Branch | undefined, Family>()
  for (const [position, branch] of branches.entries()) {
    const twin = branches
      .slice(Math.max(0, position - MAX_COMPARISONS), position)
      .findLast(({ body }) => sharesTokens(body, branch.body, LEAST_SHARE))
    const family = families.get(twin)
    family?.push(branch)
    families.set(branch, family ?? [branch])
  }
  return [...new Set(families.values())]
}
