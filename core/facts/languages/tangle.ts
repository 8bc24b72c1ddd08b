/** How a language's table describes cognitive complexity, after SonarSource's white paper, and its top-level code. */
import { is, type MaybeNode, type SyntaxNode } from '../syntax/node.ts'
import type { KindTable } from './language.ts'
import { holderPast } from './names.ts'

export interface TangleTable {
  /** Each costs 1, plus 1 for each level of nesting, and nests its bodies: an if, a ternary, a loop, a switch, a catch. */
  structures: KindTable
  /** The else-ifs. Each stands at the level of its `if`. */
  rungs: KindTable
  /** Each costs 1 however deep it is: an `else`, a guard, a jump to a label. */
  steps: KindTable
  /** Each nests what it holds, and costs nothing itself. */
  nests?: KindTable
  /** The uses of "and" and "or". */
  logic: KindTable
  /** What a chain of those goes on through, such as parentheses. */
  wrappers: string[]
  /** What a chain costs, where that is not 1 for each run of like operators. */
  costOf?: (chain: Chain) => number
  /** Whether a chain of "or" gives a value or else a default, as `name or 'unknown'` does. */
  isDefault?: (chain: Chain) => boolean
  /** The decisions that only stand in for what is missing: `?.`, `??`, a parameter's default. */
  shorthand?: KindTable
}

/** One whole expression of "and" and "or", in source order. */
export interface Chain {
  /** The node that it stands in, past any wrappers. */
  holder: MaybeNode
  /** In symbols, also where the code spells them out. */
  operators: string[]
  operands: SyntaxNode[]
}

/** Only a language in which statements can stand outside functions has one. */
export interface TopLevelTable {
  calls: KindTable
  /** Whether a call is made for its effect. */
  isStatement: (call: SyntaxNode) => boolean
  /** Beside the boilerplate, these declare and do not run: types, decorators. */
  declarations: KindTable
  /** Lists and tables. An entry in which nothing is called or decided is pure data. */
  data: KindTable
}

/** The first operator of each run of like ones. */
export const runsIn = ({ operators }: Chain): string[] =>
  operators.filter((operator, position) => operator !== operators[position - 1])

export const isStatementPast =
  (...wrappers: string[]) =>
  (call: SyntaxNode): boolean =>
    is(holderPast(wrappers, call), 'expression_statement')

interface Defaults {
  /** The kinds of literal that a default can be. */
  values: string[]
  /** The kinds that give a value a name: assignments, named arguments, the entries of a table. */
  bindings: string[]
  /** Whether an operand is plainly true or false, as a comparison is. */
  isTest: (operand: SyntaxNode) => boolean
}

/** Without types, "or" is taken for a default when it joins no tests, and ends in a literal or is given a name. */
export const defaultsBy =
  ({ values, bindings, isTest }: Defaults) =>
  ({ holder, operators, operands }: Chain): boolean =>
    operators.every((operator) => operator === '||') &&
    (is(operands.at(-1), ...values) || is(holder, ...bindings)) &&
    !operands.some(isTest)
