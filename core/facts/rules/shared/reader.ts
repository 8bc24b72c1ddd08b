import type { Span } from '../../../model/span.ts'
import { is, ofKind, only, same, textMatches, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { isSpelled, type RuleDescription } from '../rule.ts'

/** What a grammar calls the things that shared rules look at. */
export interface Vocabulary {
  /** The first is the plain `if`, the only kind that can follow an `else` on its line. */
  ifs: string[]
  ternaries: string[]
  binaries: string[]
  negations: string[]
  assignments: string[]
  /** Statements that bring a variable into being. */
  declarations: string[]
  returns: string[]
  continues: string[]
  /** The other statements that leave, such as `break` and `throw`. */
  jumps: string[]
  loops: string[]
  catches: string[]
  /** Named functions and methods. */
  routines: string[]
  /** Functions and blocks without a name. */
  closures: string[]
  /** What can switch the type checker off. */
  suppressions: string[]
  /** Lists of statements. */
  blocks: string[]
  /** Kinds that add nothing to their one part, such as parentheses. */
  wrappers: string[]
  declaringConditions: string[]
  /** Kinds that are a variable's name where the last expression of a block is its value. Empty elsewhere. */
  lastValues: string[]
}

const USUAL: Vocabulary = {
  ifs: ['if_statement'],
  ternaries: ['conditional_expression'],
  binaries: ['binary_expression'],
  negations: ['unary_expression'],
  assignments: ['assignment_expression'],
  declarations: [],
  returns: ['return_statement'],
  continues: ['continue_statement'],
  jumps: ['break_statement', 'throw_statement', 'goto_statement'],
  loops: ['for_statement', 'while_statement', 'do_statement', 'foreach_statement'],
  catches: ['catch_clause'],
  routines: ['method_declaration', 'constructor_declaration'],
  closures: ['lambda_expression'],
  suppressions: [],
  blocks: ['block'],
  wrappers: ['parenthesized_expression', 'expression_statement', 'else_clause'],
  declaringConditions: [],
  lastValues: [],
}

const CATCHES_ALL =
  /^(?:catch|rescue)\s*(?:$|=>|\(\.\.\.\)|\(?(?:final |const )?(?:\\|System\.|std::)?(?:Exception|Throwable|RuntimeException|StandardError|exception)\b(?![^]*\bwhen\b))/
const COMPARISONS = ['==', '!=', '===', '!==', '<', '>', '<=', '>=', 'instanceof']

/** Reads code in any grammar. Each method takes a node that may be absent, so that calls chain on broken code too. */
export class Reader {
  readonly kinds: Vocabulary

  constructor(unusual: Partial<Vocabulary>) {
    this.kinds = { ...USUAL, ...unusual, wrappers: [...USUAL.wrappers, ...(unusual.wrappers ?? [])] }
  }

  /** What stands within any wrappers. */
  bare(start: MaybeNode): MaybeNode {
    let node = start
    while (is(node, ...this.kinds.wrappers) && parts(node).length === 1) node = parts(node)[0]
    return node
  }

  /** The outermost wrapper around a node, or the node itself. */
  outermostWrapper(start: SyntaxNode): SyntaxNode {
    let node = start
    while (node.parent && is(node.parent, ...this.kinds.wrappers) && only(parts(node.parent)))
      node = node.parent
    return node
  }

  /** The two sides of a binary expression with one of the operators, or nothing. */
  operands(node: MaybeNode, ...operators: string[]): MaybeNode[] {
    const binary = ofKind(node, ...this.kinds.binaries)
    if (!binary || !is(binary.child('operator'), ...operators)) return []
    return [this.bare(binary.child('left')), this.bare(binary.child('right'))]
  }

  /** The `x` of `x != null`. */
  notNull(test: MaybeNode): MaybeNode {
    return this.comparedWithNull(test, '!=', '!==')
  }

  comparedWithNull(test: MaybeNode, ...operators: string[]): MaybeNode {
    const [left, right] = this.operands(test, ...operators)
    const nulls = ['null', 'nil', 'NULL', 'nullptr']
    if (isSpelled(right, ...nulls)) return left
    return isSpelled(left, ...nulls) ? right : undefined
  }

  /** The `x` of `!x`. */
  negated(test: MaybeNode): MaybeNode {
    return is(test?.children[0], '!') ? this.bare(parts(test)[0]) : undefined
  }

  /** Whether a test gives true or false, in a language where any value can be tested. */
  givesBoolean(test: MaybeNode): boolean {
    return this.negated(test) !== undefined || this.operands(test, ...COMPARISONS, '&&', '||').length > 0
  }

  isNeverNull(value: MaybeNode): boolean {
    return (
      is(value, 'object_creation_expression', 'array_creation_expression', 'new_expression') &&
      !textMatches(value, /nothrow/)
    )
  }

  /** The body of a handler that takes every error, and not only some that it names. */
  bodyForAnyError(handler: SyntaxNode): MaybeNode {
    return this.catchesAll(handler) ? handler.child('body') : undefined
  }

  catchesAll(handler: SyntaxNode): boolean {
    const body = handler.child('body')
    return CATCHES_ALL.test(body ? textBefore(body, handler) : handler.text)
  }

  nameOf(routine: MaybeNode): MaybeNode {
    return routine?.child('name')
  }

  /** A parameter with a default, or one that is taken apart, has no name here. */
  parameterNames(routine: SyntaxNode): (string | undefined)[] {
    const list = routine.child('parameters') ?? routine.child('declarator')?.child('parameters')
    return parts(list).map(({ text }) => (text.includes('=') ? undefined : /\$?\w+$/.exec(text)?.[0]))
  }

  /** Whether only this file's own code can call the function. An annotation can hand it to a framework. */
  isPrivate(routine: SyntaxNode): boolean {
    return /^private\b/.test(routine.text)
  }

  /** A callee without the module that it is reached through, where that looks like a variable. */
  withoutModule(callee: string): string {
    return callee
  }

  /** The statements of a body, with or without braces. */
  statements(body: MaybeNode): MaybeNode[] {
    if (!is(body, ...this.kinds.blocks)) return body ? [this.bare(body)] : []
    const list = ofKind(only(parts(body)), ...this.kinds.blocks) ?? body
    return parts(list).map((statement) => this.bare(statement))
  }

  sole(body: MaybeNode): MaybeNode {
    return only(this.statements(body))
  }

  condition(node: MaybeNode): MaybeNode {
    return this.bare(node?.child('condition'))
  }

  /** The branch that a true condition takes, in an `if` or a ternary. */
  yes(node: MaybeNode): MaybeNode {
    return this.bare(node?.child('consequence') ?? node?.child('body'))
  }

  no(node: MaybeNode): MaybeNode {
    return this.bare(node?.child('alternative'))
  }

  /** The node if it is an `if` whose head only tests, and declares nothing. */
  testingIf(node: MaybeNode): MaybeNode {
    const declares =
      node?.child('initializer') ?? ofKind(this.condition(node), ...this.kinds.declaringConditions)
    return declares ? undefined : ofKind(node, ...this.kinds.ifs)
  }

  /** The node if it is such an `if`, with no `else`. */
  plainIf(node: MaybeNode): MaybeNode {
    return node?.child('alternative') ? undefined : this.testingIf(node)
  }

  /** The `if` whose `else` this is. */
  ifBefore(branch: SyntaxNode): MaybeNode {
    const outer = this.outermostWrapper(branch)
    return ofKind(outer.parent, ...this.kinds.ifs)?.child('alternative') === outer ? outer.parent : undefined
  }

  returned(statement: MaybeNode): MaybeNode {
    return this.bare(parts(ofKind(statement, ...this.kinds.returns))[0])
  }

  /** What a statement returns, or the statement itself where that is the value of its block. */
  result(statement: MaybeNode): MaybeNode {
    const isValue = statement && this.kinds.lastValues.length > 0 && !this.after(statement)
    return this.returned(statement) ?? (isValue ? statement : undefined)
  }

  /** The two sides of `target = value`, or nothing. */
  assigned(statement: MaybeNode): MaybeNode[] {
    const assignment = ofKind(statement, ...this.kinds.assignments)
    if (!assignment?.children.some(({ kind }) => kind === '=')) return []
    return [this.bare(assignment.child('left')), this.bare(assignment.child('right'))]
  }

  jump(statement: MaybeNode): MaybeNode {
    const { returns, continues, jumps } = this.kinds
    return ofKind(statement, ...returns, ...continues, ...jumps)
  }

  before(statement: SyntaxNode): MaybeNode {
    return this.neighbour(statement, 'previous')
  }

  after(statement: SyntaxNode): MaybeNode {
    return this.neighbour(statement, 'next')
  }

  /** The function, loop or case whose body ends with this statement. */
  endedBy(statement: SyntaxNode): MaybeNode {
    let node = this.outermostWrapper(statement)
    if (!is(node.parent, ...this.kinds.blocks)) return undefined
    for (; node.parent && is(node.parent, ...this.kinds.blocks); node = node.parent)
      if (this.after(node)) return undefined
    return node.parent
  }

  private neighbour(statement: SyntaxNode, side: 'previous' | 'next'): MaybeNode {
    const outer = this.outermostWrapper(statement)
    // Outside a block, what stands beside a statement is a part of its parent, such as a condition.
    if (outer.parent?.parent && !is(outer.parent, ...this.kinds.blocks)) return undefined
    let node = outer[side]
    while (node && (!node.isNamed || node.isComment)) node = node[side]
    return this.bare(node)
  }
}

const TRUE = ['true', 'TRUE']
const FALSE = ['false', 'FALSE']

/** The named children, less comments. */
export const parts = (node: MaybeNode): SyntaxNode[] =>
  node?.children.filter((child) => child.isNamed && !child.isComment) ?? []

export const isBoolean = (node: MaybeNode): boolean => isSpelled(node, ...TRUE, ...FALSE)

export const areOppositeBooleans = (a: MaybeNode, b: MaybeNode): boolean =>
  isBoolean(a) && isBoolean(b) && isSpelled(a, ...TRUE) !== isSpelled(b, ...TRUE)

/** Some grammars keep text, such as a string's, in no leaf, so the text is compared too. */
export const isTwin = (a: MaybeNode, b: MaybeNode): boolean =>
  same(a, b) && a?.text.replace(/\s+/g, '') === b?.text.replace(/\s+/g, '')

/** The text of a node up to one of its parts. */
export const textBefore = (part: SyntaxNode, node: SyntaxNode): string =>
  node.tree.source.slice(node.start, part.start).trimEnd()

/** Whether a comment stands in the node, or just before it. */
export function isCommented({ tree: { nodes }, index, endIndex }: SyntaxNode): boolean {
  return nodes.slice(index - 1, endIndex).some((part) => part.isComment)
}

export const firstLineOf = ({ startLine }: Span): Span => ({ startLine, endLine: startLine })

/** Each place where a name is written within a node. */
export const mentions = (scope: MaybeNode, name: string): SyntaxNode[] =>
  scope?.subtree.filter((node) => isSpelled(node, name) && !isSpelled(node.parent, name)) ?? []

/** A rule that many languages have. It becomes one of a language's rules when that gives it examples. */
export interface Pattern extends Pick<RuleDescription, 'advice' | 'reviewOnly' | 'why' | 'better'> {
  on: (keyof Vocabulary)[]
  matches: (node: SyntaxNode, read: Reader) => boolean
  advises?: (node: SyntaxNode, read: Reader) => boolean
  focus?: (node: SyntaxNode, read: Reader) => Span
}
