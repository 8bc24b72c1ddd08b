/** The files of a work tree as git lists them, with what its index knows of each. */
import type { Stats } from 'node:fs'
import { join } from 'node:path'
import { AppError, messageOf } from '../../../../core/model/errors.ts'
import { statOf } from './disk.ts'
import { runGit } from './run-git.ts'

export interface Listed {
  /** Its bytes, one character each, since a name need not be UTF-8. */
  path: string
  /** The blob in the index. Undefined for an untracked file. */
  staged: string | undefined
  /** Left off the disk by a sparse checkout, which does not delete it. */
  isSparse: boolean
  /** How it stood on disk when it was staged. Undefined where an edit may have left that the same. */
  stamp: Stamp | undefined
}

type Stamp = Pick<Stats, 'ctimeMs' | 'mtimeMs' | 'size'>

/** The indented lines that come first are about the file before. */
const LISTED_FILE = /^(?: {2}[^\n]*\n)*(?:\? |(?<tag>[A-Z]) 100\d+ (?<staged>\w+) \d\t)(?<path>.+)$/s
/** Git does not promise this form. A file whose lines differ from it is only read again. */
const STAMP = /^ {2}ctime: (\d+):(\d+)\n {2}mtime: (\d+):(\d+)\n(?: {2}[^\n]*\n)*? {2}size: (\d+)\t/

/** Git itself knows every ignore file and index format. Listing reads no file's content, so it runs no filter. */
export function listFiles(root: string, gitDir: string): Listed[] {
  const where = ['-C', root, `--work-tree=${root}`]
  const what = ['ls-files', '-z', '-t', '--stage', '--others', '--exclude-standard', '--debug']
  const indexedAtMs = statOf(join(gitDir, 'index'))?.mtimeMs ?? 0
  let listing: string
  try {
    listing = runGit(gitDir, [...where, ...what]).toString('latin1')
  } catch (cause) {
    const reason = messageOf(cause).trim().split('\n').at(-1) ?? ''
    throw new AppError('not-a-repository', `git could not list the files in ${root}: ${reason}.`, {
      hint: '--worktree needs git on the PATH, and `git status` must work there. Without it, commits can still be checked.',
      cause,
    })
  }
  return listing.split('\0').flatMap((line, position, lines) => {
    const { tag, staged, path } = LISTED_FILE.exec(line)?.groups ?? {}
    return path
      ? { path, staged, isSparse: tag === 'S', stamp: stampIn(lines[position + 1], indexedAtMs) }
      : []
  })
}

function stampIn(lines: string | undefined, indexedAtMs: number): Stamp | undefined {
  const [, changed, changedNs, modified, modifiedNs, size] = STAMP.exec(lines ?? '') ?? []
  const msOf = (seconds?: string, nanoseconds?: string): number =>
    Number(seconds) * 1e3 + Number(nanoseconds) / 1e6
  const mtimeMs = msOf(modified, modifiedNs)
  // Within the tick of the clock in which the index was written, a file can change and keep its times.
  return mtimeMs < indexedAtMs
    ? { ctimeMs: msOf(changed, changedNs), mtimeMs, size: Number(size) }
    : undefined
}

/** As `git status` tells it, without reading the file. */
export const isAsStaged = ({ stamp }: Listed, { ctimeMs, mtimeMs, size }: Stats): boolean =>
  stamp?.ctimeMs === ctimeMs && stamp.mtimeMs === mtimeMs && stamp.size === size
