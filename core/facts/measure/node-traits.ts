/** What a language says of each kind of node. It is asked once for a kind, since every node is looked up many times. */
import { remembered } from '../../model/collections.ts'
import type { KindTable, Language } from '../languages/language.ts'
import type { Rule } from '../rules/rule.ts'
import { hashText } from '../syntax/hash.ts'
import type { SyntaxNode, SyntaxTree } from '../syntax/node.ts'

/** A kind's entry in one of the language's tables. */
type Entry = KindTable[string] | false

export interface NodeTraits {
  function: Entry
  scope: Entry
  detached: Entry
  decision: Entry
  cloneCandidate: Entry
  boilerplate: Entry
  operation: Entry
  branch: Entry
  structure: Entry
  rung: Entry
  step: Entry
  nest: Entry
  logic: Entry
  shorthand: Entry
  /** Whether it can be a function or any of the six above. Most kinds cannot. */
  mayTangle: boolean
  call: Entry
  declaration: Entry
  data: Entry
  isName: boolean
  isLiteral: boolean
  /** A formatter adds, drops or swaps it. */
  isLayout: boolean
  /** One value for all names, one for each kind of literal, and one for each other kind. */
  hash: number
  rules: Rule[]
}

export type TraitsOf = (node: SyntaxNode) => NodeTraits

const LAYOUT = [',', ';', '(', ')', '"', "'", 'string_start', 'string_end', 'line_continuation']

const known = new Map<Language, Map<string, NodeTraits>>()

export const holds = (entry: Entry, node: SyntaxNode): boolean =>
  entry !== false && (entry === true || entry(node))

export function traitsIn({ types }: SyntaxTree, language: Language): TraitsOf {
  const byKind = remembered(known, language, () => new Map<string, NodeTraits>())
  const byType = types.map(({ kind }) => remembered(byKind, kind, () => traitsOfKind(kind, language)))
  return (node) => byType[node.type.index] as NodeTraits
}

function traitsOfKind(kind: string, language: Language): NodeTraits {
  const entryIn = (table: KindTable = {}): Entry => Object.hasOwn(table, kind) && (table[kind] ?? false)
  const isName = language.identifiers.has(kind)
  const { tangle, topLevel } = language
  const tangling = {
    function: entryIn(language.functions),
    structure: entryIn(tangle.structures),
    rung: entryIn(tangle.rungs),
    step: entryIn(tangle.steps),
    nest: entryIn(tangle.nests),
    logic: entryIn(tangle.logic),
    shorthand: entryIn(tangle.shorthand),
  }
  return {
    ...tangling,
    mayTangle: Object.values(tangling).some(Boolean),
    call: entryIn(topLevel?.calls),
    declaration: entryIn(topLevel?.declarations),
    data: entryIn(topLevel?.data),
    scope: entryIn(language.scopes),
    detached: entryIn(language.detached),
    decision: entryIn(language.decisions),
    cloneCandidate: entryIn(language.cloneCandidates),
    boilerplate: entryIn(language.boilerplate),
    operation: entryIn(language.operations),
    branch: entryIn(language.branches),
    isName,
    isLiteral: language.literals.has(kind),
    isLayout: LAYOUT.includes(kind),
    hash: hashText(isName ? 'name' : (language.literals.get(kind) ?? kind)),
    rules: Object.values(language.rules)
      .flat()
      .filter((rule) => rule.on.includes(kind)),
  }
}
