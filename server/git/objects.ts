import { AppError } from '../../core/errors.ts'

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
  if (!object) {
    throw new AppError(
      'missing-object',
      `Git object ${id} (${role}) is missing, as happens in a partial clone.`,
      {
        hint: 'Fetch the rest with `git fetch --refetch --no-filter`, or scan the remote URL instead.',
      },
    )
  }
  if (object.type !== type) throw corrupt(`object ${id} is a ${object.type} where a ${type} belongs`)
  return object.bytes
}

export const corrupt = (what: string, cause?: unknown): AppError =>
  new AppError('corrupt-repository', `The repository's data is damaged: ${what}.`, {
    hint: 'For a URL, try again. For a local repository, run `git fsck` there, or clone it afresh.',
    cause,
  })
