import { compareText } from '../model/collections.ts'
import { attributePattern } from './globs.ts'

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

/** A line that sets `linguist-vendored` or `linguist-generated`. */
interface LinguistRule {
  folder: string
  pattern: string
  entries: (readonly [name: string, value: boolean | undefined])[]
}

/** As in git, later lines and deeper files win. */
export function readAttributes(files: RepoFile[]): (path: string) => Declared {
  const rules = linguistRules(files).map((rule) => ({ ...rule, matches: attributePattern(rule.pattern) }))
  return (path) =>
    Object.fromEntries(
      rules.flatMap(({ folder, matches, entries }) =>
        path.startsWith(folder) && matches(path.slice(folder.length)) ? entries : [],
      ),
    )
}

/** All that these files say of what is counted. A folder's rules come before those of the folders in it. */
export const linguistRules = (files: RepoFile[]): LinguistRule[] =>
  files
    .toSorted((a, b) => compareText(a.folder, b.folder))
    .flatMap(({ folder, text }) => text.split('\n').flatMap((line) => parseLine(folder, line) ?? []))

function parseLine(folder: string, line: string): LinguistRule | undefined {
  const { quoted, bare = '', attributes = '' } = LINE.exec(line)?.groups ?? {}
  const entries = [...attributes.matchAll(ATTRIBUTE)].map(({ groups: { sign, name = '', value } = {} }) => {
    return [name, sign === '!' ? undefined : sign !== '-' && value !== 'false'] as const
  })
  return entries.length === 0 || line.length >= MAX_LINE
    ? undefined
    : { folder, pattern: quoted ?? bare, entries }
}
