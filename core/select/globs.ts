/**
 * Globs as git reads them. They come from strangers' repositories, and libraries compile them to regular
 * expressions that a few stars can stall for hours. This matcher never takes more than pattern times path.
 */
import { compareText, unique } from '../model/collections.ts'
import { AppError } from '../model/errors.ts'

export type PathTest = (path: string) => boolean

/** Stands for any run of characters within a name, or for any run of names within a path. */
const ANY = Symbol('any')

type Part<Item> = typeof ANY | ((item: Item) => boolean)

const PIECE = /\\.|\[[!^]?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|./gsu
const BRACES = /(?<!\\)\{([^{},]*,[^{}]*)\}/
const MAX_ALTERNATIVES = 256
const NAMED_CLASSES: Partial<Record<string, string>> = {
  alnum: 'a-zA-Z0-9',
  alpha: 'a-zA-Z',
  digit: '0-9',
  lower: 'a-z',
  upper: 'A-Z',
  space: String.raw`\s`,
  xdigit: '0-9a-fA-F',
}

/** The glob that names just this path. */
export const globOf = (path: string): string => `/${escaped(path)}`

/** Globs that count from a folder, as they count from the root. With none, it is the whole folder. */
export function globsWithin(folder: string, globs: string[]): string[] {
  if (folder === '') return globs
  const inside = (glob: string): string =>
    /^\.$|\/./.test(glob) ? glob.replace(/^\.?(\/|$)/, '') : `**/${glob}`
  return globs.length === 0
    ? [globOf(folder)]
    : globs.map((glob) => `${globOf(folder)}/${inside(withSlashes(glob))}`).sort(compareText)
}

const escaped = (path: string): string => path.replace(/[\\*?[\]{}]/g, '\\$&')

/**
 * Reads `.\src\*.py` as Windows does. A backslash stays an escape before a space, and before a wildcard in a glob that
 * shows itself to be git's, by a slash or an escaped closing bracket.
 */
const withSlashes = (glob: string): string =>
  glob.replace(/\/|\\[\]}]/.test(glob) ? /\\(?![ *?[\]{}])/g : /\\+(?! )/g, '/')

/** Matches the files that any of the globs names, and all files in the folders that it names. `{a,b}` is either. */
export function anyGlob(globs: string[]): PathTest {
  const patterns = unique(globs.flatMap((glob) => [glob, withSlashes(glob)]))
    // A path such as `app/[id]/page.ts` also names itself.
    .flatMap((glob) => [glob, escaped(glob), ...alternativesOf(glob)])
    .map((glob): Part<string>[] =>
      /^\.?\/?$/.test(glob) ? [ANY] : [...compile(glob.replace(/^\.\//, '/').replace(/\/$/, '')), ANY],
    )
  return (path) => patterns.some((pattern) => matches(pattern, path.split('/')))
}

/** A .gitattributes pattern, which never matches a folder's files by the folder's name. */
export function attributePattern(pattern: string): PathTest {
  if (pattern.endsWith('/') || pattern.startsWith('!')) return () => false
  const parts = compile(pattern)
  return (path) => matches(parts, path.split('/'))
}

function alternativesOf(glob: string): string[] {
  const all = new Set([glob])
  for (const pattern of all) {
    if (all.size > MAX_ALTERNATIVES) {
      throw new AppError('bad-input', `The glob ${glob} has too many alternatives.`, {
        hint: 'Write it as several globs.',
      })
    }
    for (const choice of BRACES.exec(pattern)?.[1]?.split(',') ?? [])
      all.add(pattern.replace(BRACES, () => choice))
  }
  return [...all].filter((pattern) => pattern !== glob && !BRACES.test(pattern))
}

/** A pattern with no slash matches at any depth, and a final `**` stands for at least one name. */
function compile(pattern: string): Part<string>[] {
  const names = pattern.includes('/') ? pattern.replace(/^\//, '').split('/') : ['**', pattern]
  return names.flatMap((name, position): Part<string>[] => {
    if (!/^\*\*+$/.test(name)) return [nameTest(name)]
    return position === names.length - 1 ? [ANY, () => true] : [ANY]
  })
}

export function nameTest(pattern: string): (name: string) => boolean {
  if (!/[*?[\\]/.test(pattern)) return (name) => name === pattern
  const parts = Array.from(pattern.matchAll(PIECE), ([piece]): Part<string> => {
    if (piece === '*') return ANY
    if (piece === '?') return () => true
    if (piece.startsWith('[') && piece.length > 2) return classTest(piece.slice(1, -1))
    const literal = piece.replace(/^\\(?=.)/su, '')
    return (character) => character === literal
  })
  return (name) => matches(parts, Array.from(name))
}

function classTest(members: string): (character: string) => boolean {
  const source = members
    .replace(/^!/, '^')
    .replace(
      /\[:(\w+):\]|\\(\w)|\\.|[[\]]/g,
      (piece, name: string | undefined, letter: string | undefined) =>
        name ? (NAMED_CLASSES[name] ?? '') : (letter ?? `\\${piece.slice(-1)}`),
    )
  try {
    const pattern = new RegExp(`[${source}]`)
    return (character) => pattern.test(character)
  } catch {
    // A range that runs backwards holds nothing.
    return () => false
  }
}

/** On a mismatch only the last wildcard is stretched: the earlier ones could not do better. */
function matches<Item>(parts: Part<Item>[], items: Item[]): boolean {
  let [part, item] = [0, 0]
  let wildcardEnd: { part: number; item: number } | undefined
  while (item < items.length) {
    const test = parts[part]
    if (test === ANY) {
      part++
      wildcardEnd = { part, item }
    } else if (test?.(items[item] as Item)) {
      part++
      item++
    } else if (wildcardEnd) {
      wildcardEnd.item++
      part = wildcardEnd.part
      item = wildcardEnd.item
    } else return false
  }
  return parts.slice(part).every((rest) => rest === ANY)
}
