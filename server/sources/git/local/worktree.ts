/** Reads the files on disk as `git add --all` would take them, without writing to the repository. */
import { closeSync, lstatSync, openSync, readFileSync, readSync, type Stats } from 'node:fs'
import { join, resolve } from 'node:path'
import { remembered } from '../../../../core/model/collections.ts'
import { AppError } from '../../../../core/model/errors.ts'
import { foldersOf } from '../../../../core/model/paths.ts'
import type { Revision } from '../../history.ts'
import { idOf } from '../objects.ts'
import { readableName } from '../tree.ts'
import { ifPresent, statOf } from './disk.ts'
import { isAsStaged, listFiles } from './listing.ts'
import type { Location } from './locate.ts'
import type { LocalStore } from './store.ts'

export interface Worktree extends Revision {
  /** By blob. A file that is untouched since it was staged, or that a sparse checkout left off the disk, is in git alone. */
  contents: Map<string, Buffer>
  /** Every file in the folder that git does not ignore, wanted or not. */
  listed: { path: string }[]
}

/** Enough for a first line that names a language. */
const START_BYTES = 512

/** `readStart` gives a file's first bytes, or nothing if it is not on disk. */
export type IsWanted = (path: string, readStart: () => Buffer | undefined) => boolean

/** Reads the wanted files, whose paths count from the root. Each gets the id that git would give it. */
export function readWorktree({ location, objects, folder }: LocalStore, isWanted: IsWanted): Worktree {
  const root = rootOf(location)
  const find = fileFinder(root)
  const [blobs, contents] = [new Map<string, string>(), new Map<string, Buffer>()]
  const listed: Worktree['listed'] = []
  for (const entry of listFiles(root, location.gitDir)) {
    const { staged, isSparse } = entry
    const path = readableName(entry.path)
    const read = (bytesOf: (file: Buffer) => Buffer, found = find(entry.path)): Buffer | undefined =>
      found && ifPresent(() => bytesOf(found.file))
    if (path.startsWith(folder)) listed.push({ path: path.slice(folder.length) })
    if (!isWanted(path, () => read(startOf))) continue
    const found = find(entry.path)
    const isUntouched = found !== undefined && isAsStaged(entry, found.stats)
    const onDisk = isUntouched ? undefined : read((file) => readFileSync(file), found)
    if (onDisk) {
      const { blob, bytes } = asBlob(onDisk, staged, objects.idBytes)
      blobs.set(path, blob)
      contents.set(blob, bytes)
    } else if ((isUntouched || isSparse) && staged) blobs.set(path, staged)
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

/** Finds regular files only. As in git, a path that leads through a symbolic link is not there. */
function fileFinder(root: string): (path: string) => { file: Buffer; stats: Stats } | undefined {
  const find = (path: string): { file: Buffer; stats: Stats | undefined } => {
    const file = Buffer.concat([Buffer.from(`${root}/`), Buffer.from(path, 'latin1')])
    return { file, stats: ifPresent(() => lstatSync(file)) }
  }
  const folders = new Map<string, boolean>()
  const isFolder = (path: string): boolean =>
    remembered(folders, path, () => find(path).stats?.isDirectory() ?? false)
  return (path) => {
    if (!foldersOf(path).every(isFolder)) return undefined
    const { file, stats } = find(path)
    return stats?.isFile() ? { file, stats } : undefined
  }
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
