/** A file as a tree of lines, each hashed by what a copy keeps: all but its comments, layout and local names. */
import type { Span } from '../../model/span.ts'
import { isToken } from '../languages/token-lines.ts'
import { hashText, mix } from '../syntax/hash.ts'
import type { SyntaxNode } from '../syntax/node.ts'
import { BREAK, breaksOf } from './copy-breaks.ts'
import { assignsField, checksError, declaresType, isConstructor, isWrittenByRecipe } from './copy-idioms.ts'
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
export interface CopyLine {
  node: SyntaxNode
  /** A hash of its keywords and operators, and of the names that it calls or takes from an object. */
  code: number
  /** The same without any names. */
  skeleton: number
  /** A hash of the first name that it calls, or 0. For a function, of its own name. */
  calls: number
  /** A hash of its literals and constants. */
  values: number
  role: number
  /** Its tokens, with those that a copy keeps by name or value counted twice. */
  weight: number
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

const BEFORE_MEMBERS = new Set(['.', '?.', '->', '?->', '::', '&.'])
const MEMBER_KIND = /property_|field_|_variable$|_symbol$/
const CALLEE_FIELDS = new Set<string | undefined>(['function', 'name', 'method', 'constructor', 'macro'])
const DECLARING = new Set(['const', 'let', 'var'])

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
  /** The names of the functions around this place, and of their parameters. A copy may change them. */
  private readonly locals = new Set<number>()
  private readonly isTestLine: Uint8Array
  private parametersEnd = 0
  private lastToken = ''

  constructor(
    private readonly survey: Survey,
    inlineTests: Span[],
  ) {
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
    if (!isInFunction) this.locals.clear()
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
    // An operation leaves a token of its own, since its parentheses leave none.
    if (isOperation) add(line, traits.hash)
  }

  /** A callback is no more than a part of the line that passes it on. */
  private beginFunction(line: OpenLine, definition: SyntaxNode): void {
    if (line.role !== ROLE.plain || line.position < this.lines.length - 1) return
    const { language } = this.survey
    const name =
      (language.nameNode?.(definition) ?? definition.child('name') ?? definition.parent?.child('name'))
        ?.text ?? ''
    this.locals.add(hashText(name))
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
    if (token.index < this.parametersEnd && traits.isName) this.locals.add(hashOfName(token))
    if (line.role === ROLE.function || DECLARING.has(token.kind)) return
    add(line, traits.hash)
    if (traits.isLiteral) addValue(line, this.hashOfLiteral(token))
    else if (traits.isName) this.writeName(line, token)
    else if (BEFORE_MEMBERS.has(token.kind)) line.weight--
    this.lastToken = token.kind
  }

  private writeName(line: OpenLine, name: SyntaxNode): void {
    const hash = hashOfName(name)
    const isMember = BEFORE_MEMBERS.has(this.lastToken) || isKey(name)
    const isCalled =
      this.isCallee(name) || (isMember && !name.next && this.isCallee(name.parent as SyntaxNode))
    if (isMember || (isCalled && !this.locals.has(hash))) {
      line.code = mix(line.code, hash)
      line.weight++
      if (isCalled) line.calls ||= hash
    } else if (isCapitalised(name) && !this.locals.has(hash)) addValue(line, hash)
  }

  private isCallee({ field, parent }: SyntaxNode): boolean {
    return (
      CALLEE_FIELDS.has(field) && parent !== undefined && this.survey.traitsOf(parent).operation !== false
    )
  }

  /** Leaves out the quotes, spaces and escapes that a formatter changes, and the names that a template fills in. */
  private hashOfLiteral(literal: SyntaxNode): number {
    const { nodes, source } = literal.tree
    let hash = 0
    let at = literal.start
    const readTo = (end: number): void => {
      for (; at < end; at++) {
        const char = source.charCodeAt(at)
        if (char > 32 && !QUOTING.includes(char)) hash = Math.imul(hash ^ (char | 32), 0x01000193)
      }
    }
    for (let index = literal.index + 1; index < literal.endIndex; index++) {
      const part = nodes[index] as SyntaxNode
      if (!this.survey.traitsOf(part).isName) continue
      readTo(part.start)
      at = part.end
    }
    readTo(literal.end)
    return hash
  }
}

const QUOTING = Array.from('\'"`\\', (char) => char.charCodeAt(0))

function add(line: CopyLine, tokenHash: number): void {
  line.code = mix(line.code, tokenHash)
  line.skeleton = mix(line.skeleton, tokenHash)
  line.weight++
}

function addValue(line: CopyLine, hash: number): void {
  line.values = mix(line.values, hash)
  line.weight++
}

const isIdiom = (node: SyntaxNode, around: OpenLine | undefined): boolean =>
  checksError(node) || (around?.isConstructor === true && assignsField(node))

const hashOfName = ({ tree, start, end }: SyntaxNode): number => hashText(tree.source, start, end)

const isKey = ({ kind, field, parent }: SyntaxNode): boolean =>
  (kind !== 'identifier' && MEMBER_KIND.test(kind)) ||
  (field === 'name' && parent?.kind === 'keyword_argument')

function isCapitalised({ tree, start }: SyntaxNode): boolean {
  const first = tree.source.charAt(start)
  return first >= 'A' && first <= 'Z'
}
