/** Tells the sources in one cell of a list from each other, and from other text. */
import { existsSync } from 'node:fs'
import { absolutePath } from '../../system/paths.ts'

// One slash is enough, so that a mistyped `http:/host` is still taken for a source, and reported.
const URL_FORM = /^([a-z][a-z+]+:\/|[\w.-]+@[\w.-]+:|[\w-]+(\.[\w-]+)+[/:])\S+$/i
const PATH_FORM = /^([/\\]\S|~[/\\]|\.\.?[/\\]|[a-z]:[/\\])/i
const OWNER_AND_NAME = /^(?!n\/a$|[\d/]+$)\w[\w-]*\/[\w.-]+\/?$/i
// Text in quotes or angle brackets, or a run of characters in which a space may be escaped.
const WORD = /(["'`])((?:(?!\1).)+)\1(?![^\s,;|])|<(\S+)>|(?:\\ |[^\s,;|]|[,;|](?![\s,;|]|$|[^\s,;|@]*\/))+/g
const DASH = /\s[-–—]\s/

const isFolder = (text: string): boolean => text !== '' && existsSync(`${absolutePath(text)}/`)
const isAddress = (text: string): boolean => URL_FORM.test(text) || PATH_FORM.test(text)

export const looksLikeSource = (text: string): boolean =>
  isAddress(text) || OWNER_AND_NAME.test(text) || isFolder(text)

/** A word such as `docs` may name a folder by chance, so alone it must be a repository. */
export const isPlainlySource = (text: string): boolean =>
  looksLikeSource(text) &&
  (!/^\w+$/.test(text) || ['.git', 'HEAD'].some((name) => existsSync(`${absolutePath(text)}/${name}`)))

/** A cell's words if it starts with a source or is half made of them, and otherwise the whole cell. */
export function wordsOf(cell: string): string[] {
  if (isFolder(cell)) return [cell]
  // What follows a source and a dash describes it, and `CI/CD` in there is no owner and name.
  const [first = '', ...description] = cell.split(DASH)
  const isDescribed = description.length > 0 && (URL_FORM.test(first) || OWNER_AND_NAME.test(first))
  if (isDescribed && !cell.slice(first.length).split(/\s/).some(isAddress))
    return [first, '-', ...description]
  const words = withPathsJoined(Array.from(cell.matchAll(WORD), (match) => match[2] ?? match[3] ?? match[0]))
  const areSources = words.map(looksLikeSource)
  return areSources[0] || areSources.filter(Boolean).length * 2 >= Math.max(words.length, 1) ? words : [cell]
}

/** A path may hold spaces, so one that leads to no folder takes in the next word, unless that is an address. */
function withPathsJoined(words: string[]): string[] {
  const joined: string[] = []
  for (const word of words) {
    const last = joined.at(-1) ?? ''
    const goesOn =
      PATH_FORM.test(last) && (isFolder(`${last} ${word}`) || !(isFolder(last) || isAddress(word)))
    joined.push(goesOn ? `${joined.pop()} ${word}` : word)
  }
  return joined
}
