/** Text from a repository may hold characters that a reader cannot see, or that a terminal or a browser obeys. */

// Controls, line separators and all that is drawn as nothing, which takes in the marks that reorder text.
// The joiners and selectors that ordinary scripts and emoji need are left alone.
const HIDDEN = /(?!\u200c|\u200d|\ufe0e|\ufe0f)[\p{Cc}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu

/** Writes each character as JSON would escape it, such as `\u202e`. */
export const spelledOut = (text: string): string =>
  text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)

/** One line, in which every hidden character is spelled out. */
export const printable = (text: string): string => text.replace(HIDDEN, spelledOut)

/** The same, but line breaks and tabs stay. */
export const printableLines = (text: string): string =>
  text
    .replaceAll('\r\n', '\n')
    .replace(HIDDEN, (character) => ('\n\t'.includes(character) ? character : spelledOut(character)))
