/** Reads the reference snapshots with git itself, so that the check does not rest on our own git code. */
import { execFileSync } from 'node:child_process'

/** Where a snapshot lies: a commit of a repository, and a folder in it or '' for all of it. */
export interface Whereabouts {
  repository: string
  commit: string
  folder: string
}

export const hasCommit = (gitDir: string, commit: string): boolean =>
  git(gitDir, ['cat-file', '--batch-check'], `${commit}\n`).toString().startsWith(`${commit} commit `)

/** The bytes of each wanted path, relative to the snapshot's folder. What the clone lacks is left out. */
export function readFiles(
  gitDir: string,
  { commit, folder }: Whereabouts,
  paths: Set<string>,
): Map<string, Buffer> {
  const entries = git(gitDir, ['ls-tree', '-r', '-z', `${commit}:${folder}`])
    .toString()
    .split('\0')
    .map((entry) => ({ id: entry.split(/[ \t]/)[2], path: entry.slice(entry.indexOf('\t') + 1) }))
    .filter(({ path }) => paths.has(path))
  const batch = git(gitDir, ['cat-file', '--batch'], entries.map(({ id }) => `${id ?? ''}\n`).join(''))
  const files = new Map<string, Buffer>()
  let offset = 0
  for (const { path } of entries) {
    const start = batch.indexOf('\n', offset) + 1
    const [, type, size] = batch.toString('latin1', offset, start - 1).split(' ')
    offset = type === 'missing' ? start : start + Number(size) + 1
    if (type === 'blob') files.set(path, batch.subarray(start, offset - 1))
  }
  return files
}

const git = (gitDir: string, command: string[], input = ''): Buffer =>
  execFileSync('git', ['--git-dir', gitDir, ...command], { input, maxBuffer: Infinity, stdio: 'pipe' })
