import {
  existsSync,
  readdirSync,
  renameSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { openStore } from '../../../../server/sources/git/local/store.ts'
import { readWorktree } from '../../../../server/sources/git/local/worktree.ts'
import { branchOff, check, triggersIn } from '../../../support/check.ts'
import { functionWithCc, plainLines } from '../../../support/code.ts'
import { createRepo, GIT_ENV, scratch } from '../../../support/repo.ts'

const changedIn = async (repo) => (await check(repo, { worktree: true })).changedPaths.sort()
const filesAt = (...paths) => Object.fromEntries(paths.map((path, index) => [path, plainLines(index + 1)]))

beforeEach(() => {
  for (const name of ['GIT_CONFIG_GLOBAL', 'GIT_CONFIG_NOSYSTEM']) vi.stubEnv(name, GIT_ENV[name])
})
afterEach(() => vi.unstubAllEnvs())

test('takes commits, staged, unstaged, new and deleted files alike', async () => {
  const repo = branchOff(filesAt('same.py', 'edited.py', 'gone.py'), { 'committed.py': plainLines(4) })
  repo.write({ 'staged.py': plainLines(5) })
  repo.git('add', 'staged.py')
  repo.write({ 'edited.py': functionWithCc('run', 11), 'gone.py': null, 'deep/é/new one.py': plainLines(6) })
  const result = await check(repo, { worktree: true })
  expect(result.changedPaths.sort()).toEqual([
    'committed.py',
    'deep/é/new one.py',
    'edited.py',
    'gone.py',
    'staged.py',
  ])
  expect(triggersIn(result)).toEqual(['new complexity-crossing edited.py:1'])
  expect((await check(repo)).changedPaths).toEqual(['committed.py'])
  repo.commit({})
  expect((await check(repo)).after).toEqual(result.after)
})

test('honours every kind of ignore file, but not for a tracked file', async () => {
  const repo = branchOff({
    '.gitignore': 'out/\nlocal_*.py\n',
    'sub/.gitignore': 'near.py\n!local_kept.py\n',
    'out/tracked.py': '',
  })
  const home = scratch()
  writeFileSync(join(home, 'ignore'), 'mine.py\n')
  writeFileSync(
    join(home, 'config'),
    `[core]\nexcludesFile = ${join(home, 'ignore').replaceAll('\\', '/')}\n`,
  )
  vi.stubEnv('GIT_CONFIG_GLOBAL', join(home, 'config'))
  repo.write({
    '.git/info/exclude': 'private.py\n',
    ...filesAt('out/a.py', 'local_a.py', 'sub/near.py', 'private.py', 'mine.py'),
    ...filesAt('near.py', 'out/tracked.py', 'sub/local_kept.py'),
  })
  expect(await changedIn(repo)).toEqual(['near.py', 'out/tracked.py', 'sub/local_kept.py'])
})

test('converted line ends and a sparse checkout change nothing', async () => {
  const repo = branchOff({ ...filesAt('in/a.py', 'out/b.py'), 'in/crlf.py': 'a = 1\r\n' })
  repo.git('config', 'core.autocrlf', 'true')
  repo.write({ in: null })
  repo.git('restore', '.')
  repo.git('sparse-checkout', 'set', 'in')
  expect(statSync(join(repo.path, 'in/a.py')).size).toBe(plainLines(1).length + 1)
  expect(existsSync(join(repo.path, 'out'))).toBe(false)
  expect(await changedIn(repo)).toEqual([])
})

test('follows no link, and enters no other repository', async () => {
  const repo = branchOff(filesAt('a.py', 'lib/b.py'))
  const outside = join(scratch(), 'lib')
  renameSync(join(repo.path, 'lib'), outside)
  symlinkSync(outside, join(repo.path, 'lib'), 'junction')
  symlinkSync(join(outside, 'b.py'), join(repo.path, 'link.py'))
  createRepo({ parent: repo.path }).commit(filesAt('nested.py'))
  expect(await check(repo, { worktree: true })).toMatchObject({
    changedPaths: ['lib/b.py'],
    after: { lines: 1 },
  })
})

test('works before the first commit', async () => {
  const repo = createRepo()
  expect((await check(repo, { worktree: true })).warnings[0].message).toContain('No file is scored')
  repo.write({ 'a.py': functionWithCc('run', 11) })
  for (const base of [undefined, 'HEAD', 'main'])
    expect(await check(repo, { base, worktree: true })).toMatchObject({
      base: null,
      failed: ['complexity-crossing'],
    })
  await expect(check(repo)).rejects.toMatchObject({ code: 'no-commits' })
})

test('what a merge under way brings from the base is not new', async () => {
  const repo = branchOff(filesAt('a.py'), filesAt('mine.py'))
  repo.git('switch', '--quiet', 'main')
  repo.commit({ 'theirs.py': functionWithCc('run', 11) })
  repo.git('switch', '--quiet', 'feature')
  repo.git('merge', '--no-commit', 'main')
  expect(await changedIn(repo)).toEqual(['mine.py'])
})

test('writes nothing, and runs neither the monitor nor a filter that git status would', async () => {
  const repo = branchOff({ 'a.py': 'a = 1\n', '.gitattributes': '*.py filter=mark\n' })
  const marks = scratch()
  repo.git('config', 'core.fsmonitor', `touch '${join(marks, 'monitor')}'; false`)
  repo.git('config', 'filter.mark.clean', `touch '${join(marks, 'filter')}'; cat`)
  repo.write({ 'a.py': 'a = 2\n', 'b.py': 'b = 1\n' })
  const state = () =>
    readdirSync(repo.path, { recursive: true }).map((path) => [path, statSync(join(repo.path, path)).mtimeMs])
  const before = state()
  expect(await changedIn(repo)).toEqual(['a.py', 'b.py'])
  expect(state()).toEqual(before)
  expect(readdirSync(marks)).toEqual([])
  repo.git('status')
  expect(readdirSync(marks).sort()).toEqual(['filter', 'monitor'])
})

test('says what it needs in a bare repository, and without git', async () => {
  const repo = branchOff(filesAt('a.py'))
  const bare = join(scratch(), 'bare.git')
  repo.git('clone', '--quiet', '--bare', '.', bare)
  await expect(changedIn({ path: bare })).rejects.toThrow('bare repository')
  vi.stubEnv('PATH', scratch())
  await expect(changedIn(repo)).rejects.toMatchObject({ hint: expect.stringContaining('git on the PATH') })
})

test('an edit that keeps a file’s size and its time of change is seen', async () => {
  const repo = branchOff({ 'a.py': 'one = 1\n', 'b.py': 'two = 2\n' })
  const [path, longAgo] = [join(repo.path, 'a.py'), new Date('2020-01-01')]
  utimesSync(path, longAgo, longAgo)
  repo.git('add', 'a.py')
  expect(await changedIn(repo)).toEqual([])
  writeFileSync(path, 'one = 9\n')
  utimesSync(path, longAgo, longAgo)
  expect(await changedIn(repo)).toEqual(['a.py'])
})

test('a file that is untouched since it was staged is not read', () => {
  const repo = branchOff({ 'a.py': 'one = 1\n', 'b.py': 'two = 2\n' })
  utimesSync(join(repo.path, 'a.py'), 1e9, 1e9)
  repo.git('add', 'a.py')
  repo.write({ 'b.py': 'two = 3\n' })
  const store = openStore(repo.path)
  onTestFinished(() => store.close())
  const { contents, find } = readWorktree(store, () => true)
  expect(Array.from(contents.values(), String)).toEqual(['two = 3\n'])
  expect(find('a.py')).toBe(repo.git('rev-parse', 'HEAD:a.py'))
})
