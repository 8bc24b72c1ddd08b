import { maxBy } from '../../core/model/collections.ts'

const MAX_LABEL_LENGTH = 24

/** A word with the punctuation after it. A date or a version is one word. */
const wordsOf = (label: string): string[] =>
  label.match(/[^\p{L}\d]*[\p{L}\d]+(?:[-.]\d+)*[^\p{L}\d]*/gu) ?? [label]

/** Shortens a label, and keeps the first word that tells it from the one most like it, even if that alone is too long. */
export function shortLabel(label: string, all: { label: string }[], length = MAX_LABEL_LENGTH): string {
  if (label.length <= length) return label
  const words = wordsOf(label)
  const others = all.filter((other) => other.label !== label).map((other) => wordsOf(other.label))
  const sharedWith = (other: string[]): number => words.filter((word) => other.includes(word)).length
  const twin = maxBy(others, sharedWith) ?? []
  const telling = words.findIndex((word) => !twin.includes(word))
  const kept = words.map((_, position) => position === telling)
  const text = (): string =>
    words
      .map((word, at) => (kept[at] ? word : '…'))
      .join('')
      .replace(/[-_ ]*…+/g, '…')
  for (const [position, wasKept] of kept.entries()) {
    kept[position] = true
    if (position > 0 && text().length > length) kept[position] = wasKept
  }
  return text()
}
