/** How figures read to people, the same in the terminal, the pages and the alerts. Unknown is a dash. */
import { lazily } from './collections.ts'

const UNKNOWN = '–'

const wholeNumber = lazily(() => new Intl.NumberFormat('en', { maximumFractionDigits: 0 }))
const wordList = lazily(() => new Intl.ListFormat('en-GB'))

export const formatCount = (value: number | null): string =>
  value === null ? UNKNOWN : wholeNumber().format(value)

export const formatRatio = (value: number | null, digits = 2): string => value?.toFixed(digits) ?? UNKNOWN

export const formatPercent = (value: number | null): string =>
  value === null ? UNKNOWN : `${formatCount(value * 100)}%`

/** Puts a sign before a figure, unless it rounds to zero. */
export function signed(value: number | null, format: (magnitude: number) => string = formatCount): string {
  if (value === null) return UNKNOWN
  const magnitude = format(Math.abs(value))
  if (!/[1-9]/.test(magnitude)) return magnitude
  return (value < 0 ? '−' : '+') + magnitude
}

export const formatSlope = (value: number | null): string =>
  signed(value, (magnitude) => formatRatio(magnitude, 3))

export const formatGrowth = (value: number | null): string => signed(value, formatPercent)

export const plural = (count: number, noun: string, nouns = `${noun}s`): string =>
  `${formatCount(count)} ${count === 1 ? noun : nouns}`

export const isoTime = (ms: number): string => new Date(ms).toISOString().replace(/\.\d+Z$/, 'Z')

export const isoDate = (ms: number): string => isoTime(ms).slice(0, 10)

const monthAndYear = lazily(
  () => new Intl.DateTimeFormat('en', { month: 'long', year: 'numeric', timeZone: 'UTC' }),
)

export const monthOf = (ms: number): string => monthAndYear().format(ms)

export const shortCommit = (id: string): string => id.slice(0, 8)

export const listOf = (words: string[]): string => wordList().format(words)

export const firstFew = (words: string[], most: number): string =>
  words.slice(0, most).join(', ') + (words.length > most ? ', …' : '')

export const listOfSome = (shown: string[], total: number): string =>
  listOf(total > shown.length ? [...shown, `${formatCount(total - shown.length)} more`] : shown)

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1)

const LONGEST_SLUG = 160

/** Words as a file's name. */
export const slugOf = (text: string): string =>
  (text.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).join('-').slice(0, LONGEST_SLUG)

/** A commit's date. A checkpoint has none, and goes by its folder. */
export const whenOf = ({
  commit,
  committedAtMs,
  subject,
}: {
  commit: string
  committedAtMs: number
  subject: string
}): string => (commit ? isoDate(committedAtMs) : subject)

/** What was scanned, as in `main at 1a2b3c4d`. */
export const headLabelOf = ({ refName, head }: { refName: string; head: string }): string =>
  head ? `${refName} at ${shortCommit(head)}` : refName
