import { refractor } from 'refractor'
import tsx from 'refractor/tsx'
import { splitLines } from '../../core/facts/syntax/text.ts'

refractor.register(tsx)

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
  for (const part of refractor.highlight(source, grammarFor(language, path)).children) add(part, '')
  return source.endsWith('\n') ? lines.slice(0, -1) : lines
}

/** Prism knows the common languages by our ids. It has no grammar for components, whose code is TypeScript at most. */
function grammarFor(language: string, path: string): string {
  if (language === 'javascript' || path.endsWith('.tsx')) return 'tsx'
  return refractor.registered(language) ? language : 'typescript'
}
