import { createHash } from 'node:crypto'
import { AppError } from '../../../core/model/errors.ts'

export const SHA1_BYTES = 20
export const SHA256_BYTES = 32

export type ObjectType = 'commit' | 'tree' | 'blob' | 'tag'

export interface GitObject {
  type: ObjectType
  bytes: Buffer
}

/** The one way to git objects. A pack in memory and an object folder on disk both stand behind it. */
export interface ObjectReader {
  idBytes: number
  find: (id: string) => GitObject | undefined
  idsStartingWith: (prefix: string) => string[]
  /** Empties its cache of recent objects. */
  forget: () => void
}

/** A repository opened at one commit. */
export interface Repository {
  objects: ObjectReader
  head: string
  /** The branch, tag or revision that led to the head, for display. */
  refName: string
  /** The folder to scan, from the root, with a final slash. Empty for the whole repository. */
  folder: string
  /** The parents that can be followed: none past the cut of a shallow clone. */
  parentsOf: (commit: { id: string; parents: string[] }) => string[]
  close: () => void
}

/** Reads an object that must be there. `role` says what it is wanted for. */
export function readObject(objects: ObjectReader, id: string, type: ObjectType, role = `a ${type}`): Buffer {
  const object = objects.find(id)
  if (!object) throw missing(id, type, role)
  if (object.type !== type) throw corrupt(`object ${id} is a ${object.type} where a ${type} belongs`)
  return object.bytes
}

export const idOf = ({ type, bytes }: GitObject, idBytes: number): string =>
  createHash(idBytes === SHA1_BYTES ? 'sha1' : 'sha256')
    .update(`${type} ${bytes.length}\0`)
    .update(bytes)
    .digest('hex')

function missing(id: string, type: ObjectType, role: string): AppError {
  const [clone, flags] = type === 'commit' ? ['shallow', '--unshallow'] : ['partial', '--refetch --no-filter']
  return new AppError(
    'missing-object',
    `Git object ${id} (${role}) is missing, as happens in a ${clone} clone.`,
    {
      hint: `Fetch the rest with \`git fetch ${flags}\`, or scan the remote URL instead. If it is no such clone, run \`git fsck\`.`,
    },
  )
}

export const corrupt = (what: string, cause?: unknown): AppError =>
  new AppError('corrupt-repository', `The repository's data is damaged: ${what}.`, {
    hint: 'For a URL, try again. For a local repository, run `git fsck` there, or clone it afresh.',
    cause,
  })
