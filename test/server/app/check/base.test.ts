import fc from 'fast-check'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { openStore } from '../../../../server/sources/git/local/store.ts'
import { mergeBase } from '../../../../server/sources/git/merge-base.ts'
import { branchOff, check } from '../../../support/check.ts'
import { functionWithCc, plainLines } from '../../../support/code.ts'
import { createRepo, git, scratch } from '../../../support/repo.ts'

const upstream = branchOff({ 'a.py': plainLines(1) }, { 'b.py': plainLines(2) }, { 'c.py': plainLines(3) })
const fork = upstream.git('rev-parse', 'main')
upstream.git('tag', 'v1', fork)
upstream.git('switch', '--quiet', 'main')
upstream.commit({ 'later.py': functionWithCc('later', 20) })

function clone(...flags) {
  const path = join(scratch(), 'clone')
  git(upstream.path, [
    'clone',
    '--quiet',
    '--branch=feature',
    ...flags,
    pathToFileURL(upstream.path).href,
    path,
  ])
  return { path }
}

test('what the base gained since the branch left it is no part of the change', async () => {
  const result = await check(upstream, { ref: 'feature' })
  expect(result).toMatchObject({
    base: { ref: 'main', mergeBase: fork },
    changedPaths: ['b.py', 'c.py'],
    triggers: [],
  })
})

test("a clone's default is its remote's, and a bare name finds a remote's branch", async () => {
  const cloned = clone()
  expect((await check(cloned)).base).toMatchObject({ ref: 'origin/main', mergeBase: fork })
  expect((await check(cloned, { base: 'main' })).base.ref).toBe('origin/main')
  git(cloned.path, ['update-ref', 'refs/remotes/origin/stable', 'HEAD~'])
  git(cloned.path, ['remote', 'set-head', 'origin', 'stable'])
  expect(await check(cloned)).toMatchObject({ base: { ref: 'origin/stable' }, changedPaths: ['c.py'] })
})

test.each([
  ['the default branch', ['--depth=1'], undefined],
  ['the named base', ['--depth=1'], 'origin/main'],
  ['the merge base', ['--depth=1', '--no-single-branch'], 'main'],
  ['other branches', ['--single-branch'], 'main'],
  ['a branch given by its full name', ['--depth=1'], 'refs/heads/main'],
  ['a tag', ['--depth=1', '--no-tags'], 'v1'],
  ['a commit', ['--depth=1'], fork],
  ['a commit given by the start of its id', ['--depth=1'], fork.slice(0, 8)],
])('a clone without %s is given a command that fetches it', async (_, flags, base) => {
  const cloned = clone(...flags)
  const { hint } = await check(cloned, { base }).catch((error) => error)
  git(cloned.path, /`git (.+?)`/.exec(hint)[1].replaceAll('"', '').split(' '))
  expect((await check(cloned, { base })).base.mergeBase).toBe(fork)
})

test("steps back count from a remote's branch too, and too many are no reason to fetch", async () => {
  const cloned = clone()
  expect((await check(cloned, { base: 'main~1' })).base).toMatchObject({ ref: 'origin/main~1', tip: fork })
  for (const base of ['HEAD~9', 'main~9'])
    await expect(check(cloned, { base })).rejects.toMatchObject({
      message: expect.stringContaining('does not lead to a commit'),
      hint: expect.not.stringContaining('fetch'),
    })
})

test('with no usual name, the only branch is the base, and among several one must be named', async () => {
  const repo = createRepo({ branch: 'stable' })
  repo.commit({ 'a.py': plainLines(1) })
  expect((await check(repo)).base.ref).toBe('stable')
  repo.git('switch', '--quiet', '--orphan', 'apart')
  repo.commit({ 'b.py': plainLines(1) })
  await expect(check(repo)).rejects.toMatchObject({ hint: 'Name it with --base: apart, stable.' })
  await expect(check(repo, { base: 'stable' })).rejects.toThrow('shares no history')
  await expect(check(repo, { base: 'stabel' })).rejects.toMatchObject({ code: 'unknown-ref' })
})

test('the merge base is the one that git finds, through criss-cross merges and disordered dates', () => {
  const SIZE = 30
  const commit = fc.record({ parents: fc.array(fc.nat(5), { minLength: 1, maxLength: 3 }), day: fc.nat(40) })
  for (const commits of fc.sample(fc.array(commit, { minLength: SIZE, maxLength: SIZE }), {
    seed: 1,
    numRuns: 8,
  })) {
    const repo = createRepo()
    const stream = commits.map(({ parents, day }, index) => {
      const marks = [...new Set(parents.map((back) => index - back).filter((mark) => mark > 0))]
      const lines = marks.map((mark, position) => `${position === 0 ? 'from' : 'merge'} :${mark}\n`)
      return `commit refs/heads/c${index}\nmark :${index + 1}\ncommitter T <t@example.org> ${1e9 + day * 86_400 + index} +0000\ndata 0\n${lines.join('')}\n`
    })
    git(repo.path, ['fast-import', '--quiet'], { input: stream.join('') })
    const store = openStore(repo.path)
    const byGit = (ids) => {
      try {
        return repo.git('merge-base', ...ids)
      } catch {
        return undefined
      }
    }
    for (let index = SIZE / 2; index < SIZE; index++) {
      const [one, other] = [index, index - 1 - (index % 4)].map((at) => store.resolve(`c${at}`).head)
      expect(mergeBase(store, one, [other])).toBe(byGit([one, other]))
    }
    store.close()
  }
})
