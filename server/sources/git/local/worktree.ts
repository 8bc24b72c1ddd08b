/** Reads the files on disk as `git add --all` would take them, without writing to the repository. */
import { closeSync, lstatSync, openSync, readFileSync, readSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { remembered } from '../../../../core/model/collections.ts'
import { AppError, messageOf } from '../../../../core/model/errors.ts'
import { foldersOf } from '../../../../core/model/paths.ts'
import type { Revision } from '../../history.ts'
import { idOf } from '../objects.ts'
import { readableName } from '../tree.ts'
import { ifPresent, statOf } from './disk.ts'
import type { Location } from './locate.ts'
import { runGit } from './run-git.ts'
import type { LocalStore } from './store.ts'

export interface Worktree extends Revision {
  /** By blob. A file that a sparse checkout left off the disk is in git alone. */
  contents: Map<string, Buffer>
  /** Every file in the folder that git does not ignore, wanted or not. */
  listed: { path: string }[]
}

interface Listed {
  /** Its bytes, one character each, since a name need not be UTF-8. */
  path: string
  /** The blob in the index. Undefined for an untracked file. */
  staged: string | undefined
  /** Left off the disk by a sparse checkout, which does not delete it. */
  isSparse: boolean
}

const LISTED_FILE = /^(?:\? |(?<tag>[A-Z]) 100\d+ (?<staged>\w+) \d\t)(?<path>.+)$/s

/** Enough for a first line that names a language. */
const START_BYTES = 512

/** `readStart` gives a file's first bytes, or nothing if it is not on disk. */
export type IsWanted = (path: string, readStart: () => Buffer | undefined) => boolean

/** Reads the wanted files, whose paths count from the root. Each gets the id that git would give it. */
export function readWorktree({ location, objects, folder }: LocalStore, isWanted: IsWanted): Worktree {
  const root = rootOf(location)
  const read = fileReader(root)
  const [blobs, contents] = [new Map<string, string>(), new Map<string, Buffer>()]
  const listed: Worktree['listed'] = []
  for (const { path: rawPath, staged, isSparse } of listFiles(root, location.gitDir)) {
    const path = readableName(rawPath)
    if (path.startsWith(folder)) listed.push({ path: path.slice(folder.length) })
    if (!isWanted(path, () => read(rawPath, startOf))) continue
    const onDisk = read(rawPath, (file) => readFileSync(file))
    if (onDisk) {
      const { blob, bytes } = asBlob(onDisk, staged, objects.idBytes)
      blobs.set(path, blob)
      contents.set(blob, bytes)
    } else if (isSparse && staged) blobs.set(path, staged)
  }
  const files = [...blobs].flatMap(([path, blob]) =>
    path.startsWith(folder) ? { path: path.slice(folder.length), blob } : [],
  )
  return { files: () => files, find: (path) => blobs.get(path), contents, listed }
}

function rootOf({ path, folder }: Location): string {
  const root = resolve(path, '../'.repeat(foldersOf(folder).length))
  if (statOf(join(root, '.git'))) return root
  throw new AppError('bad-input', `${path} is a bare repository, so it has no files on disk to check.`, {
    hint: 'Leave --worktree out, and name a commit with --ref.',
  })
}

/** Git itself knows every ignore file and index format. Listing reads no file's content, so it runs no filter. */
function listFiles(root: string, gitDir: string): Listed[] {
  const where = ['-C', root, `--work-tree=${root}`]
  const what = ['ls-files', '-z', '-t', '--stage', '--others', '--exclude-standard']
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
  return listing.split('\0').flatMap((line) => {
    const { tag, staged, path } = LISTED_FILE.exec(line)?.groups ?? {}
    return path ? { path, staged, isSparse: tag === 'S' } : []
  })
}

/** Reads regular files only. As in git, a path that leads through a symbolic link is not there. */
function fileReader(root: string): (path: string, read: (file: Buffer) => Buffer) => Buffer | undefined {
  const onDisk = (path: string): Buffer =>
    Buffer.concat([Buffer.from(`${root}/`), Buffer.from(path, 'latin1')])
  const is = (kind: 'isFile' | 'isDirectory', path: string): boolean =>
    ifPresent(() => lstatSync(onDisk(path))[kind]()) ?? false
  const folders = new Map<string, boolean>()
  const isFolder = (path: string): boolean => remembered(folders, path, () => is('isDirectory', path))
  return (path, read) =>
    foldersOf(path).every(isFolder) && is('isFile', path) ? ifPresent(() => read(onDisk(path))) : undefined
}

/** A file with no extension may be a dump of any size, or a container's data that we may not read. */
export function startOf(file: Buffer): Buffer {
  const start = Buffer.alloc(START_BYTES)
  let descriptor: number
  try {
    descriptor = openSync(file, 'r')
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EACCES') return Buffer.alloc(0)
    throw error
  }
  try {
    return start.subarray(0, readSync(descriptor, start))
  } finally {
    closeSync(descriptor)
  }
}

/** Line ends move no score. A checkout that turned LF into CRLF gets its blob back, and so counts as unchanged. */
function asBlob(
  onDisk: Buffer,
  staged: string | undefined,
  idBytes: number,
): { blob: string; bytes: Buffer } {
  const blob = idOf({ type: 'blob', bytes: onDisk }, idBytes)
  if (blob === staged || !onDisk.includes('\r\n') || onDisk.includes(0)) return { blob, bytes: onDisk }
  const bytes = Buffer.from(onDisk.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')
  return { blob: idOf({ type: 'blob', bytes }, idBytes), bytes }
}
