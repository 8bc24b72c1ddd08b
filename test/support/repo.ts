import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

const scratchRoot = realpathSync(mkdtempSync(join(tmpdir(), 'slopeline-test-')))

export const removeScratch = () => rmSync(scratchRoot, { recursive: true, force: true })

/** A new empty folder, removed when the test file ends. */
export function scratch() {
  // An earlier test file in this process may have removed it.
  mkdirSync(scratchRoot, { recursive: true })
  return mkdtempSync(join(scratchRoot, 't'))
}

const IDENTITY = { NAME: 'Test', EMAIL: 'test@example.org' }

/** Keeps the developer's own git settings out of the tests. */
export const GIT_ENV = {
  ...process.env,
  GIT_CONFIG_GLOBAL: join(scratchRoot, 'no-config'),
  GIT_CONFIG_NOSYSTEM: '1',
  ...Object.fromEntries(
    ['AUTHOR', 'COMMITTER'].flatMap((role) =>
      Object.entries(IDENTITY).map(([key, value]) => [`GIT_${role}_${key}`, value]),
    ),
  ),
}

export const git = (cwd, args, { env = {}, input = undefined } = {}) =>
  execFileSync('git', args, {
    cwd,
    env: { ...GIT_ENV, ...env },
    input,
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: Infinity,
  }).trim()

/** A real repository whose commits fall on fixed dates: a day apart from 1 January 2024, unless one is given. */
export function createRepo({ name = 'project', parent = scratch(), branch = 'main', init = [] } = {}) {
  const path = join(parent, name)
  mkdirSync(path, { recursive: true })
  git(path, ['init', '--quiet', `--initial-branch=${branch}`, ...init])
  let day = 0
  const dated = (date = new Date(Date.UTC(2024, 0, ++day, 12)).toISOString()) => ({
    env: { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
  })
  const repo = {
    path,
    git: (...args) => git(path, args),
    /** Null deletes a file. */
    write(files) {
      for (const [file, content] of Object.entries(files)) {
        const target = join(path, file)
        mkdirSync(dirname(target), { recursive: true })
        if (content === null) rmSync(target, { recursive: true })
        else writeFileSync(target, content)
      }
    },
    commit(files, { subject = 'Change', date = undefined } = {}) {
      repo.write(files)
      repo.git('add', '--all', '--force')
      git(path, ['commit', '--quiet', '--allow-empty', '--message', subject], dated(date))
      return repo.git('rev-parse', 'HEAD')
    },
    merge(other, { date = undefined, flags = [] } = {}) {
      git(path, ['merge', '--quiet', '--no-ff', '--no-edit', ...flags, other], dated(date))
      return repo.git('rev-parse', 'HEAD')
    },
  }
  return repo
}
