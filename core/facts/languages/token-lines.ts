/** Line counts that follow the syntax tree's tokens, for every language but Python. */
import type { SyntaxNode, SyntaxTree } from '../syntax/node.ts'
import { splitLines } from '../syntax/text.ts'
import type { Code } from './language.ts'

/** A leaf that holds code. A parser invents empty leaves to recover from errors, and some split comments up. */
export const isToken = (node: SyntaxNode): boolean =>
  node.children.length === 0 &&
  node.start < node.end &&
  node.parent !== undefined &&
  !node.isComment &&
  !node.parent.isComment

export const wholeFile = (text: string, grammar: string): Code => ({
  text,
  grammar,
  lines: splitLines(text).length,
})

/** Lines on which a token starts. As in Python, the inside of a string that spans lines starts none. */
export function codeLines({ nodes }: SyntaxTree): Set<number> {
  const lines = new Set<number>()
  for (const node of nodes) {
    if (!isToken(node) || isInsideString(node)) continue
    const line = node.startLine === node.endLine ? node.startLine : filledLines(node)[0]
    if (line !== undefined) lines.add(line)
  }
  return lines
}

/** Counts the lines that hold a function's own tokens. Of a nested function, only the first line is its parent's. */
export function sizer(
  _: SyntaxTree,
  ownTokens: ReadonlyMap<SyntaxNode, SyntaxNode[]>,
): (node: SyntaxNode) => number {
  return (node) => {
    const lines = new Set<number>()
    for (const token of ownTokens.get(node) ?? []) {
      if (token.startLine === token.endLine || ownTokens.has(token)) lines.add(token.startLine)
      else for (const line of filledLines(token)) lines.add(line)
    }
    return lines.size
  }
}

const isInsideString = (token: SyntaxNode): boolean =>
  token.previous !== undefined && token.parent?.kind.endsWith('string') === true

const filledLines = (token: SyntaxNode): number[] =>
  token.text.split('\n').flatMap((text, offset) => (text.trim() === '' ? [] : [token.startLine + offset]))
