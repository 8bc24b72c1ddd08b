/** Python's line counts, which follow its tokenizer and its string methods as the paper's scorer does. */
import { is, ofKind, only, type MaybeNode, type SyntaxNode, type SyntaxTree } from '../syntax/node.ts'
import { splitLines } from '../syntax/text.ts'
import type { Language } from './language.ts'
import { sizer as tokenSizer } from './token-lines.ts'

// Python also ends a line at a form feed and its kin, where the syntax tree does not.
// eslint-disable-next-line no-control-regex
const LINE_BREAK = /[\n\v\f\x1c-\x1e\x85\u2028\u2029]/
const WITHOUT_DOCSTRING = ['else_clause', 'finally_clause', 'match_statement']

export const pythonLines = (text: string): string[] => splitLines(text, LINE_BREAK)

/** Lines on which a token starts, less the lines of docstrings. */
export function codeLines({ nodes, source }: SyntaxTree): Set<number> {
  const lines = new Set<number>()
  const lineAt = lineCounter(source)
  const docstrings: SyntaxNode[] = []
  let resumeAt = 0
  for (const node of nodes) {
    if (node.index < resumeAt) continue
    if (isDocstring(node)) docstrings.push(node)
    const starts = tokenStarts(node)
    if (!starts) continue
    for (const offset of starts) lines.add(lineAt(offset))
    resumeAt = node.endIndex
  }
  for (const { startLine, endLine } of docstrings) {
    for (let line = startLine; line <= endLine; line++) lines.delete(line)
  }
  return lines
}

/** Counts the lines of a function that are neither blank nor start with `#`, even inside a string. */
export function sizer({ source }: SyntaxTree): (node: SyntaxNode) => number {
  const countBefore = [0]
  let count = 0
  for (const line of pythonLines(source)) countBefore.push(/^\s*[^\s#]/.test(line) ? ++count : count)
  return ({ startLine, endLine }) => (countBefore[endLine] ?? count) - (countBefore[startLine - 1] ?? count)
}

/** Counts the lines of a function's own tokens, as other languages do. A docstring adds none. */
export const ownSizer: Language['sizer'] = (tree, ownTokens) =>
  tokenSizer(tree, new Map(Array.from(ownTokens, ([node, tokens]) => [node, sizedTokens(node, tokens)])))

function sizedTokens(definition: SyntaxNode, tokens: SyntaxNode[]): SyntaxNode[] {
  const first = definition.child('body')?.children.find(({ isComment }) => !isComment)
  const docstring = first && isDocstring(first) ? first : undefined
  const sized: SyntaxNode[] = []
  for (const token of tokens) {
    // Text with an escape in it has only the escapes for tokens.
    const whole = ofKind(token.parent, 'string_content') ?? token
    if (whole !== sized.at(-1) && !docstring?.contains(token) && token.kind !== 'line_continuation') {
      sized.push(whole)
    }
  }
  return sized
}

/** Where Python's tokens start in a node that it reads whole; undefined when the children must be asked. */
function tokenStarts(node: SyntaxNode): number[] | undefined {
  if (node.kind === 'string') return /[ft]/.test(prefixOf(node)) ? undefined : [node.start]
  // In an f-string or a t-string, a doubled brace ends one run of literal text and starts the next.
  if (node.kind === 'string_content') return [node.start, ...runsAfterDoubledBraces(node)]
  if (node.children.length > 0) return undefined
  return node.start === node.end || is(node, 'comment', 'line_continuation', 'module') ? [] : [node.start]
}

const runsAfterDoubledBraces = (content: SyntaxNode): number[] =>
  content.children.filter((child) => child.kind === 'escape_interpolation').map((brace) => brace.end)

const prefixOf = (string: SyntaxNode): string => string.children[0]?.text.toLowerCase() ?? ''

function isDocstring(node: SyntaxNode): boolean {
  if (node.kind !== 'expression_statement' || !isTextConstant(only(node.children))) return false
  const body = ofKind(node.parent, 'module', 'block')
  let before = node.previous
  while (before?.kind === 'comment') before = before.previous
  return body !== undefined && !before && !is(body.parent, ...WITHOUT_DOCSTRING)
}

function isTextConstant(expression: MaybeNode): boolean {
  let node = expression
  while (node?.kind === 'parenthesized_expression') node = node.named.find((part) => part.kind !== 'comment')
  if (!node || !is(node, 'string', 'concatenated_string')) return false
  const pieces = node.kind === 'string' ? [node] : node.children.filter((piece) => piece.kind === 'string')
  return pieces.every((piece) => !/[bft]/.test(prefixOf(piece)))
}

/** Gives the line of each offset, as Python numbers them. Offsets must be asked for in rising order. */
function lineCounter(source: string): (offset: number) => number {
  const breaks = new RegExp(LINE_BREAK, 'g')
  let line = 1
  let next = breaks.exec(source)
  return (offset) => {
    for (; next && next.index < offset; next = breaks.exec(source)) line++
    return line
  }
}
