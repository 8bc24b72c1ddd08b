import * as fs from 'node:fs'
import { join, relative } from 'node:path'
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { GitHistory } from '../../../../server/sources/git/history.ts'
import { openLocal } from '../../../../server/sources/git/local/store.ts'
import { createRepo, git, scratch } from '../../../support/repo.ts'
import {
  cloneOf,
  contentsOf,
  createProject,
  failureOf,
  packFile,
  read,
  readByGit,
  targetOf,
  version,
  withChecksum,
} from './fixtures.ts'
import { copyAfter, overwrite, project, reindexed, whole, withSubmodule, worktree } from './layouts.ts'

afterEach(() => vi.unstubAllEnvs())

describe('layouts read as git reads them', () => {
  test.each(
    Object.entries({
      'loose objects and refs': () => project.path,
      'packed objects and refs': () => copyAfter('gc --quiet'),
      'a detached HEAD': () => copyAfter('switch --quiet --detach HEAD~2'),
      'a branch with a slash, beside a stale main': () =>
        copyAfter('switch --quiet --create release/trunk side'),
      'a cruft pack': () =>
        copyAfter('reset --quiet --hard HEAD~1', 'reflog expire --expire=now --all', 'gc --quiet --cruft'),
      'deltas against ids': () => copyAfter('-c repack.useDeltaBaseOffset=false repack -adfq'),
      'several packs, a multi-pack index and loose objects': () => {
        const path = copyAfter(
          'repack -dq',
          'commit --allow-empty -m Two',
          'repack -dq',
          'multi-pack-index write',
        )
        fs.writeFileSync(join(path, 'a.py'), version(9))
        git(path, ['commit', '-am', 'Loose'])
        return path
      },
      'a bare repository': () => cloneOf(project.path, ['--bare']),
      'a bare repository inside a checkout': () =>
        cloneOf(project.path, ['--bare', '--branch=side'], join(copyAfter(), 'inner.git')),
      'a linked worktree': () => worktree('side'),
      'a detached linked worktree': () => worktree('--detach', 'v1'),
      'a separate git folder': () =>
        cloneOf(project.path, [`--separate-git-dir=${join(scratch(), 'store')}`]),
      'a subfolder': () => join(project.path, 'src'),
      'a subfolder that is younger than the repository': () => join(project.path, 'src', 'deep'),
      'a subfolder that only looks like a bare repository': () => {
        const repo = createRepo()
        repo.commit({ 'http/HEAD': 'A method.\n', 'http/objects/a.py': 'a = 1\n' })
        return join(repo.path, 'http')
      },
      'a submodule': () => join(withSubmodule(), 'lib'),
      'the repository around a submodule': withSubmodule,
      'alternates of alternates': () => cloneOf(cloneOf(project.path, ['--shared']), ['--shared']),
      'relative alternates behind a linked .git': () => {
        const real = cloneOf(project.path, ['--shared'], join(scratch(), 'a', 'b', 'real'))
        const objects = join(real, '.git', 'objects')
        overwrite(
          join(objects, 'info', 'alternates'),
          relative(objects, join(project.path, '.git', 'objects')),
        )
        const path = scratch()
        fs.symlinkSync(join(real, '.git'), join(path, '.git'))
        return path
      },
      'a shallow clone': () => cloneOf(project.path, ['--no-local', '--depth=2']),
      'loose SHA-256 objects': () => createProject({ init: ['--object-format=sha256'] }).path,
      'packed SHA-256 objects': () => {
        const repo = createProject({ init: ['--object-format=sha256'] })
        repo.git('-c', 'repack.useDeltaBaseOffset=false', 'gc', '--quiet')
        return repo.path
      },
      'an index with 64-bit offsets': () => reindexed('2,12'),
      'an index of version 1': () => reindexed('1'),
      'the hidden files that macOS leaves beside packs': () => {
        const path = copyAfter('gc --quiet')
        for (const name of ['._pack-1.idx', '._pack-1.pack'])
          fs.writeFileSync(join(path, '.git/objects/pack', name), 'Finder')
        return path
      },
    }),
  )('%s', async (_, make) => {
    const path = make()
    expect(await read(path)).toEqual(readByGit(path))
  })

  test('a pack whose objects lie past 4 GiB', async () => {
    const gap = 2 ** 32
    const gitDir = join(reindexed('2,12'), '.git')
    const index = fs.readFileSync(packFile(gitDir, '.idx')).subarray(0, -20)
    const count = index.readUInt32BE(1028)
    for (let at = 1032 + 28 * count; at < index.length - 20; at += 8)
      index.writeBigUInt64BE(index.readBigUInt64BE(at) + BigInt(gap), at)
    overwrite(packFile(gitDir, '.idx'), withChecksum(index))
    // A second copy after a hole, which takes no room on disk.
    const pack = packFile(gitDir, '.pack')
    fs.chmodSync(pack, 0o644)
    const bytes = fs.readFileSync(pack)
    const descriptor = fs.openSync(pack, 'r+')
    fs.writeSync(descriptor, bytes, 0, bytes.length, gap)
    fs.closeSync(descriptor)
    expect(git(gitDir, ['show-index'], { input: withChecksum(index) })).toMatch(/^42949\d{5} /m)
    expect(await read(gitDir)).toEqual(whole)
  })

  test.each([[[]], [['repack -dq']]])('git gc during a read, after %j', (commands) => {
    const path = copyAfter(...commands)
    const repository = openLocal(path, null)
    git(path, ['gc', '--quiet', '--aggressive', '--prune=now'])
    expect(contentsOf(repository)).toEqual(whole)
    repository.close()
  })

  test('reading changes nothing, and does not see uncommitted work', async () => {
    const path = copyAfter('repack -dq')
    fs.writeFileSync(join(path, 'a.py'), 'dirty = 1\n')
    const state = () =>
      fs.readdirSync(path, { recursive: true }).map((name) => [name, fs.statSync(join(path, name)).mtimeMs])
    const before = state()
    expect(await read(path)).toEqual(whole)
    expect(state()).toEqual(before)
  })

  test('a shallow clone is known to be cut, and a merge counts the commits that it brings', () => {
    const shallow = openLocal(cloneOf(project.path, ['--no-local', '--depth=2']), null)
    expect(new GitHistory(shallow, () => undefined).isTruncated).toBe(true)
    shallow.close()
    const history = new GitHistory(openLocal(project.path, null), () => undefined)
    expect(history.isTruncated).toBe(false)
    expect(history.incoming([], () => undefined).map(({ commits }) => commits)).toEqual([1, 1, 1, 2, 1])
  })

  test.each([
    ['replace refs', (path) => git(path, ['replace', '--graft', whole[2].id])],
    ['grafts', (path) => fs.writeFileSync(join(path, '.git', 'info', 'grafts'), `${whole[2].id}\n`)],
  ])('%s are ignored', async (_, cut) => {
    const path = copyAfter()
    cut(path)
    expect(readByGit(path)).toHaveLength(3)
    expect(await read(path)).toEqual(whole)
  })
})

describe('refs', () => {
  const packed = cloneOf(project.path)
  const { id } = whole[1]
  git(packed, ['branch', 'v1', 'HEAD'])
  git(packed, ['update-ref', `refs/heads/${id}`, 'HEAD'])

  test.each([
    'main',
    '@',
    'v1',
    'heads/v1',
    'nested',
    'refs/tags/v1',
    'origin',
    'origin/side',
    'HEAD~1^2',
    'main^^',
    'nested~',
    'v1^0',
    id,
    id.slice(0, 7).toUpperCase(),
  ])('%s', async (ref) => {
    const target = await targetOf(packed, { ref })
    const repository = await target.open()
    repository.close()
    const expected = git(packed, ['rev-parse', `${ref}^{commit}`])
    expect([target.head, repository.head]).toEqual([expected, expected])
  })

  test('HEAD is shown as its branch', async () => {
    expect((await targetOf(worktree('side'))).refName).toBe('side')
  })

  test('a ref that belongs to one worktree', async () => {
    const path = worktree('side')
    git(path, ['update-ref', 'refs/worktree/mark', id])
    expect((await targetOf(path, { ref: 'refs/worktree/mark' })).head).toBe(id)
  })

  test.each([
    ['mian', /^unknown-ref: .*"mian".* main, side$/],
    ['../config', /^unknown-ref/],
    ['config', /^unknown-ref/],
    ['HEAD~9', /^unknown-ref: "HEAD~9" does not lead to a commit/],
    ['HEAD^2', /^unknown-ref/],
    [project.git('rev-parse', 'HEAD^{tree}'), /^unknown-ref/],
  ])('%s is refused', async (ref, expected) => {
    expect(await failureOf(() => read(project.path, { ref }))).toMatch(expected)
  })
})

describe('reftable', () => {
  const [major, minor] = git(project.path, ['--version']).match(/\d+/g).map(Number)

  test.runIf(major > 2 || minor >= 45)('is read through a git that knows it', async () => {
    const { path } = createProject({ init: ['--ref-format=reftable'] })
    expect(await read(path)).toEqual(readByGit(path))
    expect(await read(path, { ref: 'nested' })).toEqual(readByGit(path, 'nested'))
    expect((await targetOf(path)).refName).toBe('main')
    expect(await failureOf(() => read(path, { ref: 'mian' }))).toMatch(/^unknown-ref.*main, side$/)
    expect(await failureOf(() => read(createRepo({ init: ['--ref-format=reftable'] }).path))).toMatch(
      /^no-commits/,
    )
  })

  test('never runs a git that lies in the repository', async () => {
    const path = copyAfter('config core.repositoryFormatVersion 1', 'config extensions.refStorage reftable')
    fs.writeFileSync(join(path, 'git'), `#!/bin/sh\n: > '${path}/ran'\n`, { mode: 0o755 })
    // Windows looks in the current folder as if the PATH were this.
    vi.stubEnv('PATH', '.')
    const cwd = process.cwd()
    process.chdir(path)
    onTestFinished(() => process.chdir(cwd))
    expect(await failureOf(() => read(path))).toMatch(/reftable.*git 2\.45/)
    expect(fs.existsSync(join(path, 'ran'))).toBe(false)
  })

  test('is refused by name when git is too old or absent', async () => {
    const path = copyAfter('config core.repositoryFormatVersion 1', 'config extensions.refStorage reftable')
    if (major > 2 || minor >= 45) vi.stubEnv('PATH', scratch())
    expect(await failureOf(() => read(path))).toMatch(/reftable.*git 2\.45/)
  })
})
