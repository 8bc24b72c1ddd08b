/** A plain folder as one revision. As in git, no link is followed. */
import { readdirSync, readFileSync, statSync, type Dirent } from 'node:fs'
import { join } from 'node:path'
import { AppError, messageOf } from '../../../core/model/errors.ts'
import { limit, overLimit } from '../../system/limits.ts'
import { startOf, type IsWanted } from '../git/local/worktree.ts'
import { idOf } from '../git/objects.ts'
import type { FileSource, Revision } from '../history.ts'

const SHA1_BYTES = 20

export interface FolderListing {
  root: string
  paths: string[]
  links: string[]
}

export function listFolder(root: string): FolderListing {
  const listing: FolderListing = { root, paths: [], links: [] }
  const waiting = ['']
  for (let folder = waiting.pop(); folder !== undefined; folder = waiting.pop()) {
    for (const entry of entriesOf(join(root, folder))) {
      const path = folder + entry.name
      if (entry.isDirectory()) waiting.push(`${path}/`)
      else if (entry.isFile()) listing.paths.push(path)
      else if (entry.isSymbolicLink()) listing.links.push(path)
    }
    if (listing.paths.length + waiting.length > limit('treeEntries'))
      throw overLimit('treeEntries', 'Give a smaller folder')
  }
  return listing
}

export const entriesOf = (folder: string): Dirent[] =>
  reading(folder, () => readdirSync(folder, { withFileTypes: true })).filter(({ name }) => name !== '.git')

function reading<Result>(path: string, read: () => Result): Result {
  try {
    return read()
  } catch (cause) {
    throw new AppError('bad-input', `${path} cannot be read: ${messageOf(cause)}.`, {
      hint: 'Make it readable, or move it out of the folder.',
      cause,
    })
  }
}

/** Gives files the ids that git would, so that they share the cache with repositories. */
export class FolderFiles implements FileSource {
  readonly folder = ''
  private readonly places = new Map<string, string>()

  /** A file that is not wanted is listed, and never read. */
  revisionOf({ root, paths }: FolderListing, isWanted: IsWanted): Revision {
    const blobs = new Map(
      paths.map((path) => {
        const file = join(root, path)
        const isRead = isWanted(path, () => reading(file, () => startOf(Buffer.from(file))))
        return [path, isRead ? this.idAt(file) : ''] as const
      }),
    )
    const files = Array.from(blobs, ([path, blob]) => ({ path, blob }))
    return { files: () => files, find: (path) => blobs.get(path) }
  }

  read({ blob, path }: { blob: string; path: string }): Uint8Array {
    const file = this.places.get(blob)
    if (file === undefined) return new Uint8Array()
    const bytes = bytesAt(file)
    if (idOf({ type: 'blob', bytes }, SHA1_BYTES) === blob) return bytes
    throw new AppError('bad-input', `${path} changed while it was being scored.`, {
      hint: 'Scan again once it is written.',
    })
  }

  private idAt(file: string): string {
    const blob = idOf({ type: 'blob', bytes: bytesAt(file) }, SHA1_BYTES)
    this.places.set(blob, file)
    return blob
  }
}

function bytesAt(file: string): Buffer {
  if (reading(file, () => statSync(file)).size > limit('objectBytes'))
    throw overLimit('objectBytes', `Exclude ${file}`)
  return reading(file, () => readFileSync(file))
}
