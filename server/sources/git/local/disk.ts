/** Reading from a repository on disk, where most files are optional. Nothing here ever writes. */
import { readdirSync, readFileSync, statSync, type Stats } from 'node:fs'
import { AppError, messageOf, systemCodeOf } from '../../../../core/model/errors.ts'

const ABSENT = ['ENOENT', 'ENOTDIR', 'EISDIR', 'ENAMETOOLONG', 'ELOOP', 'ERR_INVALID_ARG_VALUE']

/** Runs a read, and gives undefined when there is nothing at its path. */
export function ifPresent<Result>(read: () => Result): Result | undefined {
  try {
    return read()
  } catch (cause) {
    if (ABSENT.includes(systemCodeOf(cause))) return undefined
    throw new AppError('access-denied', `The repository cannot be read: ${messageOf(cause)}.`, {
      hint: 'Check that your user may read that path.',
      cause,
    })
  }
}

export const statOf = (path: string): Stats | undefined =>
  ifPresent(() => statSync(path, { throwIfNoEntry: false }))

// Asking first is far cheaper than the error for an absent file, and keeps us from waiting on a named pipe.
export const bytesOf = (path: string): Buffer | undefined =>
  statOf(path)?.isFile() ? ifPresent(() => readFileSync(path)) : undefined

export const linesOf = (path: string): string[] =>
  bytesOf(path)?.toString().split(/\r?\n/).filter(Boolean) ?? []

export const namesIn = (folder: string): string[] => ifPresent(() => readdirSync(folder)) ?? []
