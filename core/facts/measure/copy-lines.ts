/** A file as a tree of lines, which is what copies are compared by. */
import type { Span } from '../../model/span.ts'
import type { Language } from '../languages/language.ts'
import { isToken } from '../languages/token-lines.ts'
import { hashText, mix } from '../syntax/hash.ts'
import type { SyntaxNode } from '../syntax/node.ts'
import { BREAK, breaksOf } from './copy-breaks.ts'
import { assignsField, checksError, declaresType, isConstructor, isWrittenByRecipe } from './copy-idioms.ts'
import { hashOfName, TokenHasher, type Hashes } from './copy-tokens.ts'
import { holds, type NodeTraits } from './node-traits.ts'
import type { Survey } from './survey.ts'

export const ROLE = {
  /** It only moves a value, or is an idiom. */
  plain: 0,
  /** It calls, computes or decides. */
  logic: 1,
  /** An import, a field, a type or a row of a table. */
  declaration: 2,
  /** The head of a function. */
  function: 3,
  /** An inline test, which no copy may hold. */
  test: 4,
} as const

/** A statement, a clause or an item of a long list, without the lines inside it. */
export interface CopyLine extends Hashes {
  node: SyntaxNode
  role: number
  /** How many of the lines after it are inside it. */
  inner: number
}

interface OpenLine extends CopyLine {
  position: number
  isInFunction: boolean
  /** Whether it is an item of a list outside any function, which makes it data. */
  isRow: boolean
  isConstructor: boolean
  /** The role that it and all inside it have, whatever they do. */
  fixedRole: number | undefined
}

/** Code nested deeper stays on one line, which bounds the work of comparing. */
const DEEPEST = 40
const HEAD_WEIGHT = 4
/** A function that weighs less is an accessor, or only passes its arguments on. */
const LEAST_FUNCTION_WEIGHT = 24

export function copyLinesOf(survey: Survey, inlineTests: Span[]): CopyLine[] {
  const { nodes } = survey.tree
  const breaks = breaksOf(survey)
  const writer = new Writer(survey, inlineTests)
  for (let index = 1; index < nodes.length;) {
    const node = nodes[index] as SyntaxNode
    const goesInside = breaks[index] !== BREAK.skipped && writer.read(node, breaks[index] as number)
    index = goesInside ? index + 1 : node.endIndex
  }
  writer.closeBefore(nodes.length)
  return writer.lines
}

class Writer {
  readonly lines: OpenLine[] = []
  private readonly open: OpenLine[] = []
  private readonly hasher: TokenHasher
  private readonly isTestLine: Uint8Array
  private parametersEnd = 0

  constructor(
    private readonly survey: Survey,
    inlineTests: Span[],
  ) {
    this.hasher = new TokenHasher(survey.traitsOf)
    this.isTestLine = new Uint8Array(
      inlineTests.reduce((last, { endLine }) => Math.max(last, endLine), 0) + 1,
    )
    for (const { startLine, endLine } of inlineTests) this.isTestLine.fill(1, startLine, endLine + 1)
  }

  /** Tells whether the node's children are still to be read. */
  read(node: SyntaxNode, kindOfBreak: number): boolean {
    this.closeBefore(node.index)
    if (this.startsLine(node, kindOfBreak)) this.begin(node, kindOfBreak)
    const line = this.open.at(-1)
    if (!line) return true
    if (line.role === ROLE.test) return false
    const traits = this.survey.traitsOf(node)
    this.classify(line, node, traits)
    if (traits.isLiteral || isToken(node)) this.write(line, node, traits)
    return !traits.isLiteral
  }

  closeBefore(index: number): void {
    for (let line = this.open.at(-1); line && line.node.endIndex <= index; line = this.open.at(-1)) {
      this.open.pop()
      line.inner = this.lines.length - line.position - 1
      if (line.role === ROLE.function) this.closeFunction(line)
      else line.role = line.fixedRole ?? line.role
    }
  }

  private startsLine(node: SyntaxNode, kindOfBreak: number): boolean {
    const around = this.open.at(-1)
    if (this.open.length >= DEEPEST) return false
    if (kindOfBreak === BREAK.item) return around?.fixedRole !== ROLE.declaration
    return kindOfBreak === BREAK.statement || (around?.role === ROLE.function && this.isSoleExpression(node))
  }

  /** The body of a function such as `(a) => a + 1`. */
  private isSoleExpression({ field, parent, children }: SyntaxNode): boolean {
    return field === 'body' && parent?.kind === 'arrow_function' && children[0]?.kind !== '{'
  }

  private begin(node: SyntaxNode, kindOfBreak: number): void {
    const around = this.open.at(-1)
    const isInFunction = around !== undefined && (around.isInFunction || around.role === ROLE.function)
    const line: OpenLine = {
      node,
      code: 0,
      skeleton: 0,
      calls: 0,
      values: 0,
      role: this.isTestLine[node.startLine] ? ROLE.test : ROLE.plain,
      weight: 0,
      inner: 0,
      position: this.lines.length,
      isInFunction,
      isRow: kindOfBreak === BREAK.item && !isInFunction,
      isConstructor: false,
      fixedRole: around?.fixedRole ?? (isIdiom(node, around) ? ROLE.plain : undefined),
    }
    if (!isInFunction) this.hasher.locals.clear()
    this.lines.push(line)
    this.open.push(line)
  }

  private classify(line: OpenLine, node: SyntaxNode, traits: NodeTraits): void {
    if (node.field === 'parameters' || node.field === 'parameter') this.parametersEnd = node.endIndex
    if (line.role === ROLE.function) return
    if (holds(traits.boilerplate, node) || declaresType(node)) line.fixedRole = ROLE.declaration
    else if (traits.function !== false) this.beginFunction(line, node)
    else this.noteLogic(line, node, traits)
  }

  private noteLogic(line: OpenLine, node: SyntaxNode, traits: NodeTraits): void {
    const isOperation = holds(traits.operation, node)
    if (!isOperation && !holds(traits.decision, node)) return
    line.role = line.isRow ? ROLE.declaration : ROLE.logic
    if (isOperation) this.hasher.add(line, node)
  }

  /** A callback is no more than a part of the line that passes it on. */
  private beginFunction(line: OpenLine, definition: SyntaxNode): void {
    if (line.role !== ROLE.plain || line.position < this.lines.length - 1) return
    const name = nameOf(definition, this.survey.language)
    this.hasher.locals.add(hashText(name))
    line.role = ROLE.function
    line.calls = name === '' ? 0 : mix(hashText(name), hashText(definition.child('receiver')?.text ?? ''))
    line.isConstructor = isConstructor(definition, name)
    if (isWrittenByRecipe(name)) line.fixedRole = ROLE.plain
  }

  /** All heads are alike, so that a copy may be a method, an arrow function or an export, with any parameters. */
  private closeFunction(head: OpenLine): void {
    Object.assign(head, { code: 1, skeleton: 1, values: 0, weight: HEAD_WEIGHT })
    if (head.inner > 2) return
    const body = this.lines.slice(head.position + 1)
    if (body.reduce((sum, { weight }) => sum + weight, 0) >= LEAST_FUNCTION_WEIGHT) return
    for (const line of body) line.role = ROLE.plain
  }

  private write(line: OpenLine, token: SyntaxNode, traits: NodeTraits): void {
    if (token.index < this.parametersEnd && traits.isName) this.hasher.locals.add(hashOfName(token))
    if (line.role !== ROLE.function) this.hasher.add(line, token)
  }
}

const nameOf = (definition: SyntaxNode, { nameNode }: Language): string =>
  (nameNode?.(definition) ?? definition.child('name') ?? definition.parent?.child('name'))?.text ?? ''

const isIdiom = (node: SyntaxNode, around: OpenLine | undefined): boolean =>
  checksError(node) || (around?.isConstructor === true && assignsField(node))
