import { LRUCache } from 'lru-cache'
import { isUtf8 } from 'node:buffer'
import { limit, overLimit } from '../../system/limits.ts'
import type { FileRef } from '../history.ts'
import { corrupt, readObject, type ObjectReader } from './objects.ts'

/** A file that differs between two trees, with its blob on each side where it exists. */
export interface FileChange {
  path: string
  before: string | undefined
  after: string | undefined
}

interface Entry {
  /** Folders end in a slash, so a file that becomes a folder is one removed and one added. */
  name: string
  id: string
}

const TYPE_BITS = 0o170000
const FOLDER = 0o040000
const REGULAR_FILE = 0o100000
const MODE_AND_NAME = /^([0-7]+) ([^\0]+)\0/
const CACHED_ENTRIES = 200_000

/** Lists and compares trees. Only regular files count: symbolic links and submodules do not. */
export class Trees {
  private readonly maxEntries = limit('treeEntries')
  private readonly maxDepth = limit('treeDepth')
  private readonly cache = new LRUCache<string, string[]>({
    maxSize: CACHED_ENTRIES,
    sizeCalculation: (entries) => entries.length + 1,
  })

  constructor(private readonly objects: ObjectReader) {}

  files(tree: string | undefined): FileRef[] {
    return [...this.changes(undefined, tree)].flatMap(({ path, after }) =>
      after ? [{ path, blob: after }] : [],
    )
  }

  /** The id of the file, or of the folder if the path ends in a slash. An empty path is the tree itself. */
  find(tree: string | undefined, path: string): string | undefined {
    const names = path.split(/(?<=\/)/).filter(Boolean)
    return names.reduce((id, name) => idsByName(this.rawEntries(id), []).get(name), tree)
  }

  /** Lazy, so that a caller can stop at the first change that it cares about. Equal folders are not opened. */
  *changes(before: string | undefined, after: string | undefined): Generator<FileChange> {
    const pending = before === after ? [] : [{ path: '', before, after, depth: 0 }]
    const seen = { before: 0, after: 0 }
    for (let folder = pending.pop(); folder; folder = pending.pop()) {
      if (folder.depth > this.maxDepth) throw overLimit('treeDepth')
      const [old, now] = [this.rawEntries(folder.before), this.rawEntries(folder.after)]
      // Entries that are skipped cost time too, so they count.
      seen.before += old.length
      seen.after += now.length
      if (Math.max(seen.before, seen.after) > this.maxEntries)
        throw overLimit('treeEntries', 'Scan one folder of a local clone')
      const [onlyOld, onlyNow] = withoutShared(old, now)
      const [removed, added] = [idsByName(onlyOld, onlyNow), idsByName(onlyNow, onlyOld)]
      for (const name of new Set([...removed.keys(), ...added.keys()])) {
        const change = { path: folder.path + name, before: removed.get(name), after: added.get(name) }
        if (name.endsWith('/')) pending.push({ ...change, depth: folder.depth + 1 })
        else yield change
      }
    }
  }

  forget(): void {
    this.cache.clear()
    this.objects.forget()
  }

  private rawEntries(tree: string | undefined): string[] {
    if (!tree) return []
    const entries =
      this.cache.get(tree) ?? splitTree(readObject(this.objects, tree, 'tree'), this.objects.idBytes)
    this.cache.set(tree, entries)
    return entries
  }
}

/** Each entry's bytes as a string, so that equal entries are skipped without being decoded. */
function splitTree(bytes: Buffer, idBytes: number): string[] {
  const text = bytes.toString('latin1')
  const entries: string[] = []
  for (let start = 0; start < text.length;) {
    const nameEnd = text.indexOf('\0', start)
    const end = nameEnd + 1 + idBytes
    if (nameEnd === -1 || end > text.length) throw corrupt('a tree ends in the middle of an entry')
    entries.push(text.slice(start, end))
    start = end
  }
  return entries
}

/** Git sorts a tree by name, so one pass drops most equal entries. Any that it misses are left on both sides. */
function withoutShared(old: string[], now: string[]): [string[], string[]] {
  const [onlyOld, onlyNow]: [string[], string[]] = [[], []]
  let next = 0
  for (const entry of old) {
    while (now[next] !== entry && isBefore(now[next], entry)) onlyNow.push(now[next++] ?? '')
    if (now[next] === entry) next++
    else onlyOld.push(entry)
  }
  return [onlyOld, onlyNow.concat(now.slice(next))]
}

const isBefore = (entry: string | undefined, other: string): boolean =>
  entry !== undefined && entry.slice(entry.indexOf(' ')) < other.slice(other.indexOf(' '))

function idsByName(entries: string[], others: string[]): Map<string, string> {
  const [ids, except] = [new Map<string, string>(), new Set(others)]
  for (const raw of entries) {
    const entry = except.has(raw) ? undefined : decodeEntry(raw)
    if (entry) ids.set(entry.name, entry.id)
  }
  return ids
}

function decodeEntry(raw: string): Entry | undefined {
  const [header, mode = '', nameBytes = ''] = MODE_AND_NAME.exec(raw) ?? []
  if (!header) throw corrupt('a tree entry lacks its mode or its name')
  const type = parseInt(mode, 8) & TYPE_BITS
  if (type !== FOLDER && type !== REGULAR_FILE) return undefined
  const name = readableName(nameBytes)
  return {
    name: type === FOLDER ? `${name}/` : name,
    id: Buffer.from(raw.slice(header.length), 'latin1').toString('hex'),
  }
}

/** Bytes that are not UTF-8 are spelled out, so that two such names stay distinct. */
export function readableName(bytes: string): string {
  if (!/[\x80-\xff]/.test(bytes)) return bytes
  const buffer = Buffer.from(bytes, 'latin1')
  return isUtf8(buffer)
    ? buffer.toString()
    : bytes.replace(/[\x80-\xff]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16)}`)
}
