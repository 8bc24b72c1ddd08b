import { join } from 'node:path'
import { AppError } from '../../../../core/model/errors.ts'
import { SHA1_BYTES, SHA256_BYTES, type Repository } from '../objects.ts'
import {
  commitByPrefix,
  follow,
  fullNamesOf,
  isFullId,
  parseRevision,
  shortNameOf,
  unknownRef,
} from '../revision.ts'
import { linesOf } from './disk.ts'
import { locate, type Location } from './locate.ts'
import { ObjectFolder } from './object-folder.ts'
import { fileRefs, reftableRefs, type Ref, type Refs } from './refs.ts'

/** A repository on disk, at no commit in particular. It may have none. */
export interface LocalStore extends Omit<Repository, 'head' | 'refName'> {
  location: Location
  refs: Refs
  /** The text of its `config` file. */
  config: string
  isShallow: boolean
  /** Null is HEAD. */
  resolve: (ref: string | null) => Pick<Repository, 'head' | 'refName'>
}

/** Opens a repository on disk, for reading in place. */
export function openLocal(path: string, ref: string | null): Repository {
  const { resolve, objects, folder, parentsOf, close } = openStore(path)
  try {
    return { ...resolve(ref), objects, folder, parentsOf, close }
  } catch (error) {
    close()
    throw error
  }
}

export function openStore(path: string): LocalStore {
  const location = locate(path)
  const config = linesOf(join(location.commonDir, 'config')).join('\n')
  const refs = /^\s*refstorage\s*=\s*"?reftable/im.test(config) ? reftableRefs(location) : fileRefs(location)
  const idBytes = /^\s*objectformat\s*=\s*"?sha256/im.test(config) ? SHA256_BYTES : SHA1_BYTES
  const objects = new ObjectFolder(join(location.commonDir, 'objects'), idBytes)
  const shallow = new Set(linesOf(join(location.commonDir, 'shallow')))
  return {
    location,
    refs,
    config,
    objects,
    folder: location.folder,
    isShallow: shallow.size > 0,
    resolve: (ref) => findHead(objects, refs, ref),
    parentsOf: ({ id, parents }) => (shallow.has(id) ? [] : parents),
    close: () => objects.close(),
  }
}

function findHead(
  objects: ObjectFolder,
  refs: Refs,
  ref: string | null,
): Pick<Repository, 'head' | 'refName'> {
  const revision = parseRevision(ref ?? 'HEAD')
  // As in git, a whole id wins over a ref of that name.
  const named = isFullId(revision.name, objects.idBytes) ? undefined : firstRef(refs, revision.name)
  const start = named?.id ?? commitByPrefix(objects, revision.name)
  if (!start) throw revision.name === 'HEAD' ? noCommits(refs) : unknownRef(revision.text, refs.branches())
  const refName = (named ? shortNameOf(named.name) : revision.name) + revision.steps
  return { head: follow(objects, start, revision), refName }
}

function firstRef(refs: Refs, shortName: string): Ref | undefined {
  for (const fullName of fullNamesOf(shortName)) {
    const ref = refs.resolve(fullName)
    if (ref.id) return ref
  }
  return undefined
}

function noCommits(refs: Refs): AppError {
  const [other] = refs.branches().map(shortNameOf)
  const subject = other ? `The branch ${shortNameOf(refs.resolve('HEAD').name)}` : 'This repository'
  return new AppError('no-commits', `${subject} has no commits yet.`, {
    hint: other
      ? `Choose another ref, such as ${other}.`
      : 'Slopeline reads history: commit some code, then scan again.',
  })
}
