import { attributePattern, type PathTest } from './globs.ts'

export const ATTRIBUTES_FILE = '.gitattributes'

/** A settings file of the scanned commit. */
export interface RepoFile {
  /** From the repository's root, with a final slash; empty at the root. */
  folder: string
  text: string
}

/** What the repository says of a file. Undefined leaves it to us; false overrules our guess. */
export interface Declared {
  vendored?: boolean | undefined
  generated?: boolean | undefined
}

/** Git ignores a line this long. */
const MAX_LINE = 2048
const LINE = /^\s*(?:"(?<quoted>[^"]+)"|(?<bare>[^\s#"]\S*))\s(?<attributes>.*)$/
const ATTRIBUTE = /(?<=^|\s)(?<sign>[-!]?)linguist-(?<name>vendored|generated)(?:=(?<value>\S*))?(?=\s|$)/g

/** Reads `linguist-vendored` and `linguist-generated`. As in git, later lines and deeper files win. */
export function readAttributes(files: RepoFile[]): (path: string) => Declared {
  const rules = files
    .toSorted((a, b) => a.folder.length - b.folder.length)
    .flatMap(({ folder, text }) => text.split('\n').flatMap((line) => parseLine(folder, line) ?? []))
  return (path) =>
    rules.reduce((all, { matches, declared }) => (matches(path) ? { ...all, ...declared } : all), {})
}

function parseLine(folder: string, line: string): { matches: PathTest; declared: Declared } | undefined {
  const { quoted, bare = '', attributes = '' } = LINE.exec(line)?.groups ?? {}
  const entries = [...attributes.matchAll(ATTRIBUTE)].map(({ groups: { sign, name = '', value } = {} }) => {
    return [name, sign === '!' ? undefined : sign !== '-' && value !== 'false'] as const
  })
  if (entries.length === 0 || line.length >= MAX_LINE) return undefined
  const matches = attributePattern(quoted ?? bare)
  return {
    matches: (path) => path.startsWith(folder) && matches(path.slice(folder.length)),
    declared: Object.fromEntries(entries),
  }
}
