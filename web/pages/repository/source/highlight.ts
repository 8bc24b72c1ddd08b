import { refractor } from 'refractor/core'
import python from 'refractor/python'
import tsx from 'refractor/tsx'
import typescript from 'refractor/typescript'
import { splitLines } from '../../../../core/syntax/text.ts'

for (const grammar of [python, typescript, tsx]) refractor.register(grammar)

export interface Token {
  text: string
  /** Prism's name for it, or empty for plain text. */
  kind: string
}

type Part = ReturnType<typeof refractor.highlight>['children'][number]

// Colouring runs on the page's own thread.
const MAX_COLOURED_LENGTH = 400_000

/** Splits source into lines of tokens. They are put on the page as text, never as HTML. */
export function highlight(source: string, language: string, path: string): Token[][] {
  const scriptGrammar = language === 'javascript' || path.endsWith('x') ? 'tsx' : 'typescript'
  if (source.length > MAX_COLOURED_LENGTH) return splitLines(source).map((text) => [{ text, kind: '' }])
  const lines: Token[][] = [[]]
  const add = (part: Part, kind: string): void => {
    if (part.type === 'element') {
      for (const child of part.children) add(child, (part.properties.className as string[])[1] ?? kind)
    } else if (part.type === 'text') {
      for (const [position, text] of part.value.split('\n').entries()) {
        if (position > 0) lines.push([])
        if (text !== '') lines.at(-1)?.push({ text, kind })
      }
    }
  }
  for (const part of refractor.highlight(source, language === 'python' ? language : scriptGrammar).children)
    add(part, '')
  return source.endsWith('\n') ? lines.slice(0, -1) : lines
}
