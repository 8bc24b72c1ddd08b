/** What a language's table is written with. Lists of node kinds are words with spaces between. */
import { is, type SyntaxNode, type SyntaxTree } from '../syntax/node.ts'
import type { KindTable, Language } from './language.ts'
import { isToken, sizer, wholeFile } from './token-lines.ts'

type Test = (node: SyntaxNode) => boolean

type FilledIn = 'code' | 'codeLines' | 'sizer' | 'nestedCountTwice' | 'standsAlone'

export interface Table extends Omit<Language, FilledIn | 'detached' | 'identifiers' | 'literals'> {
  /** Rewrites valid code that the grammar misreads. It must leave each line where it is. */
  repair?: (text: string) => string
  detached?: KindTable
  identifiers: string
  /** The kinds of literal, by the placeholder that stands for them. */
  literals: Record<string, string>
  /** The kinds whose children are statements, members or cases. */
  bodies: string
}

/** These open a body, as the value of a `case` does, and are not statements in it. */
const HEAD_FIELDS = new Set<string | undefined>(['value', 'condition', 'name', 'initializer', 'alias'])
const HEAD_KIND = /_(label|pattern)$/

export const words = (text: string): string[] => text.match(/\S+/g) ?? []

export const kinds = (text: string, test: true | Test = true): KindTable =>
  Object.fromEntries(words(text).map((kind) => [kind, test]))

export const hasOperator =
  (...operators: string[]): Test =>
  (node) =>
    is(node.child('operator'), ...operators)

export const hasField =
  (field: string): Test =>
  (node) =>
    node.child(field) !== undefined

export const hasChild =
  (kind: string): Test =>
  ({ children }) =>
    children.some((child) => child.kind === kind)

/** Whether the node is what follows an `else`, with or without a clause around it. */
export const isAlternative: Test = ({ field, parent }) => field === 'alternative' || is(parent, 'else_clause')

/** An `else if` is a clause of its ladder, and no clone by itself. */
export const startsLadder: Test = (node) => !isAlternative(node)

/** Fills in what all languages but Python and the scripts have in common. */
export function defineLanguage({
  identifiers,
  literals,
  bodies,
  repair = (text) => text,
  ...table
}: Table): Language {
  const placeholders = new Map(
    Object.entries(literals).flatMap(([placeholder, text]) => words(text).map((kind) => [kind, placeholder])),
  )
  const bodyKinds = new Set<string | undefined>(words(bodies))
  return {
    // The parser takes a NUL for the end of the file, and some grammars want the last line ended.
    code: (text, grammar) => ({
      ...wholeFile(text, grammar),
      text: `${repair(text).replaceAll('\0', '_')}\n`,
    }),
    codeLines: (tree) => linesStartingTokens(tree, placeholders),
    sizer,
    detached: {},
    nestedCountTwice: false,
    identifiers: new Set(words(identifiers)),
    literals: placeholders,
    standsAlone: ({ parent, field, kind }) =>
      bodyKinds.has(parent?.kind) && !HEAD_FIELDS.has(field) && !HEAD_KIND.test(kind),
    ...table,
  }
}

/** A literal is one token, however many lines and parts it has. */
function linesStartingTokens({ nodes }: SyntaxTree, literals: Language['literals']): Set<number> {
  const lines = new Set<number>()
  let resumeAt = 0
  for (const node of nodes) {
    if (node.index < resumeAt || !(isToken(node) || literals.has(node.kind))) continue
    lines.add(node.startLine)
    resumeAt = node.endIndex
  }
  return lines
}
