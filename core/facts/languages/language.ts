import type { Span } from '../../model/span.ts'
import type { RuleBook } from '../rules/rule.ts'
import type { MaybeNode, SyntaxNode, SyntaxTree } from '../syntax/node.ts'
import type { TangleTable, TopLevelTable } from './tangle.ts'

/** The node kinds that count, each always (`true`) or when its test holds. */
export type KindTable = Record<string, true | ((node: SyntaxNode) => boolean)>

/** The part of a file that is parsed, with every line where it stands in the file. */
export interface Code {
  text: string
  grammar: string
  lines: number
}

/** All that the engine knows about a language. Metrics read this table and never ask which language it is. */
export interface Language {
  id: string
  name: string
  /** Raise this whenever a measure would change: stored measures are looked up by it. */
  engine: number
  /** The tree-sitter grammar for each file extension. */
  grammars: Record<string, string>
  /** Names of files that have one of the extensions and still hold no code to score. */
  notSource?: RegExp
  testName: RegExp
  /** Paths of tests, copied code and tools' output, beyond those that all languages share. */
  testFolder?: RegExp
  vendoredPath?: RegExp
  generatedPath?: RegExp
  /** A mark of generated code that is not a header saying so in plain words. */
  generatedText?: RegExp
  code: (text: string, grammar: string) => Code
  /** Another way to read code in which the grammar finds errors. The reading with fewer is kept. */
  reread?: (code: Code) => Code
  /** Whether the paper's ruler counts a tree with errors as the parser left it, with no attempt to contain them. */
  keepsErrors?: boolean
  /** The only lines that can be flagged. */
  codeLines: (tree: SyntaxTree) => Set<number>
  functions: KindTable
  /** Nodes that are not functions and still lend their name to the functions inside, such as classes. */
  scopes: KindTable
  /** Code that belongs to no function wherever it stands, such as a class field's initial value. */
  detached: KindTable
  nameOf: (functionOrScope: SyntaxNode) => string
  /** Where a function's name stands, when that is not its `name` field. */
  nameNode?: (definition: SyntaxNode) => MaybeNode
  decisions: KindTable
  /** Whether a nested function's decisions also count toward the functions around it. */
  nestedCountTwice: boolean
  /** Gives a counter of each function's size in lines. */
  sizer: (tree: SyntaxTree, ownTokens: ReadonlyMap<SyntaxNode, SyntaxNode[]>) => (node: SyntaxNode) => number
  tangle: TangleTable
  topLevel?: TopLevelTable
  /** The table by which the review ruler finds and measures functions, where the paper's scorer has quirks. */
  withoutQuirks?: Language
  cloneCandidates: KindTable
  identifiers: ReadonlySet<string>
  /** The placeholder that stands for each kind of literal in a clone's shape. */
  literals: ReadonlyMap<string, string>
  /** Whether a named node would get a line of its own from a formatter, as a statement or a member does. */
  standsAlone: (node: SyntaxNode) => boolean
  /** Imports and fields, which repeat from file to file without being clones. */
  boilerplate: KindTable
  /** Calls and arithmetic. With the decisions, they tell logic from declarations and data. */
  operations: KindTable
  /** The arms of an if, a switch or a match. */
  branches: KindTable
  /** Tests that stand in the same file as the code that they test. */
  inlineTests?: (tree: SyntaxTree) => Span[]
  rules: RuleBook
}
