/** Code with its names, values, comments and layout taken out, so that copies look the same however they were edited. */
import type { Span } from '../../model/span.ts'
import type { Language } from '../languages/language.ts'
import { isToken } from '../languages/token-lines.ts'
import { hashText, mix } from '../syntax/hash.ts'
import { only, type SyntaxNode, type SyntaxTree } from '../syntax/node.ts'
import { holds, type NodeTraits, type TraitsOf } from './node-traits.ts'

/** A line as one fixed formatter would write it: a statement, the head of a block, or a piece of a long one. */
export interface NormalLine extends Span {
  /** Its tokens are those from `from` up to `to`. */
  from: number
  to: number
  hash: number
  startsStatement: boolean
  /** How many of its tokens are literals. */
  literals: number
  /** Whether it calls, computes or decides. */
  isLogic: boolean
  isBoilerplate: boolean
}

export interface NormalCode {
  /** One value for all names, one for each kind of literal, and one for each keyword or operator. */
  tokens: number[]
  /** For each token, the hash of its name, or 0 if it is no name. */
  names: number[]
  lines: NormalLine[]
  /** For each position in `tree.nodes`, the line on which that node starts, and how many lines began before it. */
  firstLines: Int32Array
  linesBefore: Int32Array
}

export const TOKENS_PER_LINE = 16
const CLOSERS: (number | undefined)[] = [hashText('}'), hashText('end')]

export function normalise({ nodes }: SyntaxTree, language: Language, traitsOf: TraitsOf): NormalCode {
  const writer = new Writer(nodes.length, language)
  let resumeAt = 0
  for (const node of nodes) {
    if (node.index >= resumeAt && !writer.read(node, traitsOf(node))) resumeAt = node.endIndex
    writer.code.linesBefore[node.index + 1] = writer.code.lines.length
  }
  return writer.code
}

export const closesBlock = ({ tokens }: NormalCode, line: NormalLine): boolean =>
  line.startsStatement && CLOSERS.includes(tokens[line.from])

class Writer {
  readonly code: NormalCode
  /** Marks the positions in `tree.nodes` at which a statement starts, or one has just ended. */
  private readonly breaks: Uint8Array
  /** The line that the next token goes on, unless it starts a new one. */
  private line: NormalLine | undefined
  private startsStatement = true
  private boilerplateEnd = 0

  constructor(
    nodeCount: number,
    private readonly language: Language,
  ) {
    const perNode = (): Int32Array => new Int32Array(nodeCount + 1)
    this.code = { tokens: [], names: [], lines: [], firstLines: perNode(), linesBefore: perNode() }
    this.breaks = new Uint8Array(nodeCount + 1)
  }

  /** Tells whether the node's children are still to be read. */
  read(node: SyntaxNode, traits: NodeTraits): boolean {
    const isLayout = traits.isLayout || node.isComment
    const isStatement = node.isNamed && !isLayout && this.language.standsAlone(node)
    if (isStatement) {
      this.breaks[node.index] = 1
      this.breaks[node.endIndex] = 1
    }
    this.moveTo(node)
    if (isLayout || (isStatement && this.isDocstring(node))) return false
    if (holds(traits.boilerplate, node)) this.boilerplateEnd = Math.max(this.boilerplateEnd, node.endIndex)
    this.write(node, traits)
    return !traits.isLiteral
  }

  private moveTo({ index }: SyntaxNode): void {
    if (this.breaks[index]) {
      this.line = undefined
      this.startsStatement = true
    }
    this.code.firstLines[index] = this.code.lines.length - (this.line ? 1 : 0)
  }

  private isDocstring({ children }: SyntaxNode): boolean {
    return this.language.literals.has(only(children)?.kind ?? '')
  }

  private write(node: SyntaxNode, traits: NodeTraits): void {
    // An operation leaves a token of its own, since its parentheses leave none.
    if (holds(traits.operation, node)) this.add(node, traits).isLogic = true
    else if (holds(traits.decision, node)) this.lineFor(node).isLogic = true
    if (traits.isLiteral || isToken(node)) this.add(node, traits).endLine = node.endLine
  }

  private add(node: SyntaxNode, { hash, isName, isLiteral }: NodeTraits): NormalLine {
    const line = this.lineFor(node)
    this.code.names.push(isName ? hashText(node.tree.source, node.start, node.end) : 0)
    line.to = this.code.tokens.push(hash)
    line.hash = mix(line.hash, hash)
    line.literals += Number(isLiteral)
    line.isBoilerplate ||= node.index < this.boilerplateEnd
    if (line.to - line.from === TOKENS_PER_LINE) this.line = undefined
    return line
  }

  private lineFor({ startLine }: SyntaxNode): NormalLine {
    if (this.line) return this.line
    const from = this.code.tokens.length
    this.line = {
      startLine,
      endLine: startLine,
      from,
      to: from,
      hash: 0,
      startsStatement: this.startsStatement,
      literals: 0,
      isLogic: false,
      isBoilerplate: false,
    }
    this.startsStatement = false
    this.code.lines.push(this.line)
    return this.line
  }
}
