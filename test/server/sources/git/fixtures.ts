import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { deflateSync } from 'node:zlib'
import { AppError } from '../../../../core/model/errors.ts'
import { DEFAULT_SETTINGS } from '../../../../core/select/settings.ts'
import { findTarget } from '../../../../server/jobs/target.ts'
import { GitHistory } from '../../../../server/sources/git/history.ts'
import { parseSource, withToken } from '../../../../server/sources/git/source.ts'
import { createRepo, git, GIT_ENV, scratch } from '../../../support/repo.ts'

export const gitBytes = (cwd, args, input = undefined) =>
  execFileSync('git', args, { cwd, env: GIT_ENV, input, stdio: 'pipe', maxBuffer: Infinity })

/** Long enough, and alike enough from one version to the next, for git to store deltas. */
export const version = (count) =>
  Array.from({ length: 60 + count }, (_, n) => `value_${n} = ${n * n}\n`).join('')

/** Five first-parent commits on main, one of them a merge of `side`, with nested tags on the second. */
export function createProject(options = {}) {
  const repo = createRepo(options)
  repo.commit({ 'a.py': version(0), 'src/b.py': 'b = 1\n', 'README.md': 'Hello\n' })
  repo.commit({ 'a.py': version(1), 'src/deep/c.py': 'c = 1\n' })
  repo.git('tag', '--message', 'One', 'v1')
  repo.git('tag', '--message', 'Nested', 'nested', 'v1')
  repo.git('switch', '--quiet', '--create', 'side')
  repo.commit({ 'side.py': 's = 1\n' })
  repo.git('switch', '--quiet', '-')
  repo.commit({ 'a.py': version(2), 'src/b.py': null })
  repo.merge('side')
  repo.commit({ 'a.py': version(3) }, { subject: 'Wrap a\nsubject\n\nAnd add a body.' })
  return repo
}

export function cloneOf(path, flags = [], target = join(scratch(), 'clone')) {
  git(path, ['clone', '--quiet', ...flags, '--', path, target])
  return target
}

export function packFile(gitDir, extension) {
  const folder = join(gitDir, 'objects', 'pack')
  return join(
    folder,
    readdirSync(folder).find((name) => name.endsWith(extension)),
  )
}

export const targetOf = (typed, { ref = null, slot = {}, token = undefined, ...watcher } = {}) =>
  findTarget(withToken(parseSource(typed), token), { ...DEFAULT_SETTINGS, ref }, slot, {
    signal: new AbortController().signal,
    report: () => undefined,
    ...watcher,
  })

/** Every first-parent commit with every file and its content, oldest first. */
export function contentsOf(repository) {
  const history = new GitHistory(repository, () => undefined)
  return history.revisions().map(({ id, files }) => ({
    id,
    files: Object.fromEntries(
      files().map((file) => [file.path, Buffer.from(history.read(file)).toString('latin1')]),
    ),
  }))
}

export async function read(typed, options = {}) {
  const repository = await (await targetOf(typed, options)).open()
  try {
    return contentsOf(repository)
  } finally {
    repository.close()
  }
}

const blobs = new Map()

/** What `read` should give, by `rev-list`, `ls-tree` and `cat-file`. */
export function readByGit(cwd, ref = 'HEAD') {
  const blob = (id) => {
    if (!blobs.has(id)) blobs.set(id, gitBytes(cwd, ['cat-file', 'blob', id]).toString('latin1'))
    return blobs.get(id)
  }
  return git(cwd, ['rev-list', '--first-parent', '--reverse', ref, '--'])
    .split('\n')
    .map((id) => {
      const entries = git(cwd, ['ls-tree', '-r', '-z', id]).matchAll(/100\d+ blob (\w+)\t([^\0]+)/g)
      return { id, files: Object.fromEntries(Array.from(entries, ([, file, path]) => [path, blob(file)])) }
    })
}

/** The code of the AppError that the work ends in, with its message and hint, on one line. */
export async function failureOf(work) {
  try {
    await work()
  } catch (error) {
    if (error instanceof AppError) return `${error.code}: ${error.message} ${error.hint}`
    throw error
  }
  throw new Error('It did not fail.')
}

/** Stores an object that git's own commands would refuse to make. */
export const writeObject = (cwd, type, input) =>
  git(cwd, ['hash-object', '-w', '--literally', '-t', type, '--stdin'], { input })

/** Names are given as Latin-1, a character for each byte. */
export const treeBytes = (entries) =>
  Buffer.concat(
    entries.flatMap(([mode, name, id]) => [
      Buffer.from(`${mode} ${name}\0`, 'latin1'),
      Buffer.from(id, 'hex'),
    ]),
  )

export function commitTree(repo, tree) {
  repo.git('update-ref', 'HEAD', repo.git('commit-tree', '-m', 'Made up', tree))
}

export const withChecksum = (bytes) => Buffer.concat([bytes, createHash('sha1').update(bytes).digest()])

/** A pack of entries of under 16 bytes each. Type 3 is a blob, and 7 a delta against the id in `base`. */
export const packOf = (entries) =>
  withChecksum(
    Buffer.concat([
      Buffer.from('PACK'),
      Buffer.from([0, 0, 0, 2, 0, 0, 0, entries.length]),
      ...entries.flatMap(({ type, data, base = '' }) => [
        Buffer.from([(type << 4) | data.length]),
        Buffer.from(base, 'hex'),
        deflateSync(Buffer.from(data)),
      ]),
    ]),
  )
