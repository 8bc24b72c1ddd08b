/** Takes out of a function's text what would tell a reviewer where it came from. */
import { splitLines } from '../../facts/syntax/text.ts'
import { unique } from '../../model/collections.ts'
import type { Place } from '../../model/files.ts'
import { capitalised } from '../../model/format.ts'
import { fileNameOf } from '../../model/paths.ts'
import type { Span } from '../../model/span.ts'

export const MASK = 'acme'

const MIN_NAME_LENGTH = 2
const LANGUAGE_AFFIX = /^(python|py|node|go)[-_]|[-_.](python|py|js|ts|rs|go)$/i
const PYTHON_PACKAGE = /^(?:(?:src|lib)\/)?([^/]+)\/__init__\.py$/
const WORD_BREAK = /[^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})/u
/** Matches between two letters of one word, as opposed to the humps of `parseHTMLText`. */
const WITHIN_WORD = /(?<=\p{L})(?=\p{Ll})|(?<=\p{Lu})(?=\p{Lu}(?!\p{Ll}))/uy

// An address ends where its string, its sentence or an interpolation does, so that the code around it stays whole.
const PATH = String.raw`(?:[^\s"'\x60<>(){}[\]\\$]|\\[./]|\(\w+\)|\$?\{[\w.]*\})*(?<![.,;:!?])`
const HOST = String.raw`(?<![\w.-])(?:[\w-]+\.)+`
// `self.net` and `a@b.weight` are code, so an address with no scheme needs a common ending, and more than that.
const ENDING = '(?:com|org|net|edu|gov|dev|app|info|[a-z]{2})'
/** What leads to a project or a person, whatever its name, and what is shown in its place. */
const ADDRESSES: [pattern: string, mask: string][] = [
  [String.raw`(?<=\w:(?:\\?/){2})(?=[\p{L}\p{N}/])${PATH}`, 'example.com'],
  [String.raw`(?<![\w.+-])[\w.+-]+@(?:[\w-]+\.)+${ENDING}\b(?::\w${PATH})?`, 'someone@example.com'],
  [
    String.raw`(?<![\w.-])www\.${PATH}|${HOST}(?:(?:com|org|net|io|dev)/[a-zA-Z~@]${PATH}|com\b)`,
    'example.com',
  ],
  [String.raw`(?<![\w.-])[\w.-]+/[\w.-]+(?=#\d)`, `${MASK}/${MASK}`],
  [String.raw`(?<=\b(?:TODO|FIXME|XXX|HACK|NOTE) ?\()[^()\n]+(?=\))`, 'someone'],
  [
    String.raw`(?<=(?:@author|:author:|\bAuthor:|Copyright (?:\([cC]\)|©|\d{4})) )[^\n*"'\x60]*[^\s*"'\x60]`,
    'someone',
  ],
]

/** What a repository calls itself: its owner and name, and the packages that it is imported by. */
export function namesOf(repoName: string, files: Place[], siteUrl = ''): string[] {
  // A local folder may be named otherwise than its origin, and has no owner.
  const ownerAndName = siteUrl.split('/').slice(3)
  const parts = [...repoName.split('/'), ...ownerAndName].flatMap((part) => [
    part,
    part.replace(LANGUAGE_AFFIX, ''),
  ])
  const packages = files.flatMap(({ path, isTest }) => (isTest ? [] : (PYTHON_PACKAGE.exec(path)?.[1] ?? [])))
  return unique([...parts, ...packages])
}

export const namesOfFile = (path: string): string[] => [path, fileNameOf(path)]

/** A span's lines, moved to the left margin. */
export function excerptOf(source: string, { startLine, endLine }: Span): string {
  const lines = splitLines(source).slice(startLine - 1, endLine)
  const margin = /^[ \t]*/.exec(lines[0] ?? '')?.[0] ?? ''
  return lines.map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line)).join('\n')
}

/** Masks addresses and credits, and each name as a word or a part of an identifier, in any case and with any separators. */
export function masked(text: string, names: string[]): string {
  const patterns = names
    .map((name) => name.split(WORD_BREAK).filter(Boolean))
    .filter((words) => words.join('').length >= MIN_NAME_LENGTH)
    .map((words) => words.join('[-_./ ]{0,3}'))
    .sort((a, b) => b.length - a.length)
  return patterns.reduce(maskedBy, withoutAddresses(text))
}

const withoutAddresses = (text: string): string =>
  ADDRESSES.reduce((rest, [address, mask]) => rest.replace(new RegExp(address, 'gu'), mask), text)

const maskedBy = (text: string, pattern: string): string =>
  text.replace(new RegExp(pattern, 'giu'), (found, start: number) =>
    startsWord(text, start) && !isWithinWord(text, start + found.length) ? maskLike(found) : found,
  )

/** The letter of an escape, as in `\nflask`, is no part of the word after it. */
const startsWord = (text: string, position: number): boolean =>
  !isWithinWord(text, position) || text[position - 2] === '\\'

function isWithinWord(text: string, position: number): boolean {
  WITHIN_WORD.lastIndex = position
  return WITHIN_WORD.test(text)
}

function maskLike(found: string): string {
  if (!/^\p{Lu}/u.test(found)) return MASK
  return /\p{Ll}/u.test(found) ? capitalised(MASK) : MASK.toUpperCase()
}
