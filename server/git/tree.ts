import { LRUCache } from 'lru-cache'
import { strictUtf8 } from '../../core/syntax/text.ts'
import { limit, overLimit } from '../limits.ts'
import { corrupt, readObject, type ObjectReader } from './objects.ts'

/** A file that differs between two trees, with its blob on each side where it exists. */
export interface FileChange {
  path: string
  before: string | undefined
  after: string | undefined
}

export interface TreeFile {
  path: string
  blob: string
}

interface Entry {
  /** Folders end in a slash, so a file that becomes a folder is one removed and one added. */
  name: string
  id: string
}

const TYPE_BITS = 0o170000
const FOLDER = 0o040000
const REGULAR_FILE = 0o100000
const CACHED_ENTRIES = 200_000

/** Lists and compares trees. Only regular files count: symbolic links and submodules do not. */
export class Trees {
  private readonly objects: ObjectReader
  private readonly maxEntries = limit('treeEntries')
  private readonly maxDepth = limit('treeDepth')
  private readonly cache = new LRUCache<string, Set<string>>({
    maxSize: CACHED_ENTRIES,
    sizeCalculation: (entries) => entries.size + 1,
  })

  constructor(objects: ObjectReader) {
    this.objects = objects
  }

  files(tree: string | undefined): TreeFile[] {
    return [...this.changes(undefined, tree)].flatMap(({ path, after }) =>
      after ? [{ path, blob: after }] : [],
    )
  }

  /** The id of the file, or of the folder if the path ends in a slash. An empty path is the tree itself. */
  find(tree: string | undefined, path: string): string | undefined {
    const names = path.split(/(?<=\/)/).filter(Boolean)
    return names.reduce((id, name) => this.entriesOnlyIn(id, undefined).get(name), tree)
  }

  /** Lazy, so that a caller can stop at the first change that it cares about. Equal folders are not opened. */
  *changes(before: string | undefined, after: string | undefined): Generator<FileChange> {
    const pending = [{ path: '', before, after, depth: 0 }]
    let visited = 0
    for (let folder = pending.pop(); folder; folder = pending.pop()) {
      if (folder.depth > this.maxDepth) throw overLimit('treeDepth')
      const removed = this.entriesOnlyIn(folder.before, folder.after)
      const added = this.entriesOnlyIn(folder.after, folder.before)
      for (const name of new Set([...removed.keys(), ...added.keys()])) {
        if (++visited > this.maxEntries) throw overLimit('treeEntries', 'Scan one folder of a local clone')
        const change = { path: folder.path + name, before: removed.get(name), after: added.get(name) }
        if (name.endsWith('/')) pending.push({ ...change, depth: folder.depth + 1 })
        else yield change
      }
    }
  }

  private entriesOnlyIn(tree: string | undefined, other: string | undefined): Map<string, string> {
    const ids = new Map<string, string>()
    if (tree === other) return ids
    const shared = this.rawEntries(other)
    for (const raw of this.rawEntries(tree)) {
      const entry = shared.has(raw) ? undefined : decodeEntry(raw)
      if (entry) ids.set(entry.name, entry.id)
    }
    return ids
  }

  private rawEntries(tree: string | undefined): Set<string> {
    if (!tree) return new Set()
    const entries =
      this.cache.get(tree) ?? splitTree(readObject(this.objects, tree, 'tree'), this.objects.idBytes)
    this.cache.set(tree, entries)
    return entries
  }
}

/** Each entry's bytes as a string, so that equal entries are skipped without being decoded. */
export function splitTree(bytes: Buffer, idBytes: number): Set<string> {
  const text = bytes.toString('latin1')
  const entries = new Set<string>()
  for (let start = 0; start < text.length;) {
    const nameEnd = text.indexOf('\0', start)
    const end = nameEnd + 1 + idBytes
    if (nameEnd === -1 || end > text.length) throw corrupt('a tree ends in the middle of an entry')
    entries.add(text.slice(start, end))
    start = end
  }
  return entries
}

function decodeEntry(raw: string): Entry | undefined {
  const nameEnd = raw.indexOf('\0')
  const type = parseInt(raw, 8) & TYPE_BITS
  if (type !== FOLDER && type !== REGULAR_FILE) return undefined
  const name = readableName(raw.slice(raw.indexOf(' ') + 1, nameEnd))
  return {
    name: type === FOLDER ? `${name}/` : name,
    id: Buffer.from(raw.slice(nameEnd + 1), 'latin1').toString('hex'),
  }
}

/** Bytes that are not UTF-8 are spelled out, so that two such names stay distinct. */
function readableName(bytes: string): string {
  if (!/[\x80-\xff]/.test(bytes)) return bytes
  return (
    strictUtf8(Buffer.from(bytes, 'latin1')) ??
    bytes.replace(/[\x80-\xff]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16)}`)
  )
}
