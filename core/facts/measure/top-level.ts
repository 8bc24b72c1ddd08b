/** The code of a file that lies in no function, measured as one more. */
import type { Language } from '../languages/language.ts'
import { isToken } from '../languages/token-lines.ts'
import type { MaybeNode, SyntaxNode } from '../syntax/node.ts'
import type { Tangles } from './cognitive.ts'
import { fingerprintOf } from './fingerprint.ts'
import type { FunctionMeasure } from './functions.ts'
import { holds, type TraitsOf } from './node-traits.ts'

/** Undefined unless it holds logic: a decision, or a call as a statement. */
export function measureTopLevel(
  tangles: Tangles,
  language: Language,
  traitsOf: TraitsOf,
): FunctionMeasure | undefined {
  const { outside, topLevel } = tangles
  // Where the grammar has lost its way, the bodies of functions can lie loose in the file.
  if (!language.topLevel || outside.some(({ kind }) => kind === 'ERROR')) return undefined
  const decisions = outside.filter((node) => holds(traitsOf(node).decision, node))
  const calls = callsAmong(outside, traitsOf)
  if (decisions.length === 0 && !calls.some(language.topLevel.isStatement)) return undefined
  const tokens = runningTokens(tangles, withAncestors([...decisions, ...calls]), language, traitsOf)
  const [first, last] = [tokens[0], tokens.findLast(isToken)]
  if (!first || !last) return undefined
  return {
    name: '(top level)',
    startLine: first.startLine,
    endLine: last.endLine,
    cc: 1 + decisions.length,
    size: new Set(tokens.map(({ startLine }) => startLine)).size,
    ...fingerprintOf(tokens, undefined, traitsOf),
    ...topLevel,
    isTopLevel: true,
  }
}

function isDeclaration(node: SyntaxNode, traitsOf: TraitsOf): boolean {
  const { boilerplate, declaration } = traitsOf(node)
  return holds(boilerplate, node) || holds(declaration, node)
}

/** An entry in a table, or a part of a class beside its body. */
function isEntryOrHeading({ parent }: SyntaxNode, traitsOf: TraitsOf): boolean {
  return (
    parent !== undefined && (holds(traitsOf(parent).data, parent) || holds(traitsOf(parent).scope, parent))
  )
}

/** Less those that are part of a declaration, as a decorator or a `require` is. */
function callsAmong(nodes: SyntaxNode[], traitsOf: TraitsOf): SyntaxNode[] {
  const calls: SyntaxNode[] = []
  let resumeAt = 0
  for (const node of nodes) {
    if (node.index < resumeAt) continue
    if (isDeclaration(node, traitsOf)) resumeAt = node.endIndex
    else if (holds(traitsOf(node).call, node)) calls.push(node)
  }
  return calls
}

function withAncestors(nodes: SyntaxNode[]): Set<SyntaxNode> {
  const found = new Set<SyntaxNode>()
  for (const start of nodes) {
    for (let node: MaybeNode = start; node && !found.has(node); node = node.parent) found.add(node)
  }
  return found
}

/** The tokens of the statements that hold logic or are steered by it, less declarations and pure data. */
function runningTokens(
  { outside, functions }: Tangles,
  withLogic: Set<SyntaxNode>,
  language: Language,
  traitsOf: TraitsOf,
): SyntaxNode[] {
  const tokens: SyntaxNode[] = []
  let resumeAt = 0
  let steeredUntil = 0
  const isInert = (node: SyntaxNode): boolean =>
    isDeclaration(node, traitsOf) ||
    isEntryOrHeading(node, traitsOf) ||
    (node.index >= steeredUntil && language.standsAlone(node))
  for (const node of outside) {
    if (node.index < resumeAt) continue
    if (!withLogic.has(node) && isInert(node)) resumeAt = node.endIndex
    else if (isToken(node) || functions.has(node)) tokens.push(node)
    else if (holds(traitsOf(node).structure, node)) steeredUntil = Math.max(steeredUntil, node.endIndex)
  }
  return tokens
}
