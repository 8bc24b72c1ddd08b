/**
 * Valid syntax that a grammar does not know, rewritten as code with the same functions and decisions that it does.
 * Rewrites are tried only on a file with errors, and kept only if it then has fewer. Each line stays where it is.
 */
import type { Code } from './language.ts'

export type Rewrite = [unknown: RegExp, known: string | ((text: string, ...groups: string[]) => string)]

export const rewriter =
  (rewrites: Rewrite[]) =>
  (code: Code): Code => ({
    ...code,
    // The two overloads of `replace` do not take a union.
    text: rewrites.reduce((text, [unknown, known]) => text.replace(unknown, known as string), code.text),
  })

export const onlyLineBreaks = (text: string): string => text.replace(/[^\n]+/g, '')

/** A pattern for a pair of brackets, as in `'[]'`, with all that is in it, up to four deep. */
export function bracketed(pair: string): string {
  const [open, close] = Array.from(pair, (bracket) => `\\${bracket}`)
  const around = (inner: string): string => `${open}(?:[^${open}${close}]${inner && `|${inner}`})*${close}`
  return around(around(around(around(''))))
}
