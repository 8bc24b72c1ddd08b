/** Reads the reference snapshots with git itself, so that the check does not rest on our own git code. */
import { execFileSync } from 'node:child_process'
import type { Snapshot } from './reference.ts'

export const hasCommit = (gitDir: string, commit: string): boolean =>
  git(gitDir, ['cat-file', '--batch-check'], `${commit}\n`).toString().startsWith(`${commit} commit `)

/** The bytes of each of the snapshot's files, by path. What the clone lacks is left out. */
export function readFiles(gitDir: string, { commit, folder, files }: Snapshot): Map<string, Buffer> {
  const entries = git(gitDir, ['ls-tree', '-r', '-z', `${commit}:${folder}`])
    .toString()
    .split('\0')
    .map((entry) => ({ id: entry.split(/[ \t]/)[2], path: entry.slice(entry.indexOf('\t') + 1) }))
    .filter(({ path }) => path in files)
  const batch = git(gitDir, ['cat-file', '--batch'], entries.map(({ id }) => `${id ?? ''}\n`).join(''))
  const blobs = new Map<string, Buffer>()
  let offset = 0
  for (const { path } of entries) {
    const start = batch.indexOf('\n', offset) + 1
    const [, type, size] = batch.toString('latin1', offset, start - 1).split(' ')
    offset = type === 'missing' ? start : start + Number(size) + 1
    if (type === 'blob') blobs.set(path, batch.subarray(start, offset - 1))
  }
  return blobs
}

const git = (gitDir: string, command: string[], input = ''): Buffer =>
  execFileSync('git', ['--git-dir', gitDir, ...command], { input, maxBuffer: Infinity, stdio: 'pipe' })
