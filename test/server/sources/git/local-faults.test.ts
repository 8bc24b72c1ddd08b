import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { createRepo, git, scratch } from '../../../support/repo.ts'
import { cloneOf, failureOf, packFile, read, readByGit } from './fixtures.ts'
import { copyAfter, overwrite, project, withSubmodule, worktree } from './layouts.ts'

describe('failures name the cause and the cure', () => {
  const damaged = (commands, damage) => () => {
    const path = copyAfter(...commands)
    damage(join(path, '.git'))
    return path
  }
  const looseFile = (gitDir, name) =>
    join(gitDir, 'objects', project.git('rev-parse', name).replace(/^../, '$&/'))

  test.each([
    ['no repository', scratch, /^not-a-repository: .*not a git repository.*git init/],
    ['no such path', () => join(scratch(), 'gone'), /^not-a-repository: There is nothing at/],
    ['a file', () => join(project.path, 'a.py'), /^not-a-repository: .*is a file/],
    ['no commits', () => createRepo().path, /^no-commits: This repository has no commits/],
    [
      'an unborn branch',
      () => copyAfter('switch --quiet --orphan fresh'),
      /^no-commits: The branch fresh.*such as main/,
    ],
    [
      'a worktree whose repository is gone',
      () => {
        const path = worktree('side')
        fs.rmSync(dirname(git(path, ['rev-parse', '--git-common-dir'])), { recursive: true })
        return path
      },
      /^not-a-repository: .*git worktree repair/,
    ],
    [
      'a submodule that is not checked out',
      () => join(cloneOf(withSubmodule()), 'lib'),
      /lib\/ .*none of its commits.*submodule update/,
    ],
    [
      'an untracked folder',
      () => fs.mkdtempSync(join(copyAfter(), 'new')),
      /none of its commits\. Commit it/,
    ],
    [
      'an emptied ref above an older packed one',
      damaged(['pack-refs --all', 'commit --allow-empty -m New'], (gitDir) =>
        overwrite(join(gitDir, 'refs/heads/main'), ''),
      ),
      /^corrupt-repository: .*refs\/heads\/main is broken.*git fsck/,
    ],
    [
      'a ref that names itself',
      damaged([], (gitDir) => overwrite(join(gitDir, 'refs/heads/main'), 'ref: refs/heads/main\n')),
      /^corrupt-repository/,
    ],
    [
      'an emptied object',
      damaged([], (gitDir) => overwrite(looseFile(gitDir, 'HEAD:a.py'), '')),
      /^corrupt-repository/,
    ],
    [
      'an object under the id of another',
      damaged([], (gitDir) =>
        overwrite(looseFile(gitDir, 'HEAD:a.py'), fs.readFileSync(looseFile(gitDir, 'v1:a.py'))),
      ),
      /^corrupt-repository: .*does not match its id/,
    ],
    [
      'a pack cut short',
      damaged(['gc --quiet'], (gitDir) =>
        overwrite(packFile(gitDir, '.pack'), fs.readFileSync(packFile(gitDir, '.pack')).subarray(0, 900)),
      ),
      /^corrupt-repository/,
    ],
    [
      'an emptied index',
      damaged(['gc --quiet'], (gitDir) => overwrite(packFile(gitDir, '.idx'), '')),
      /^corrupt-repository/,
    ],
  ])('%s', async (_, make, expected) => {
    expect(await failureOf(() => read(make()))).toMatch(expected)
  })

  test.each([
    ['--filter=blob:none', null, 'partial'],
    ['--filter=tree:0', null, 'partial'],
    ['--depth=2', 'HEAD~2', 'shallow'],
  ])('a clone with %s is cured by the command in its message', async (flag, ref, kind) => {
    const path = cloneOf(copyAfter('config uploadpack.allowFilter true'), [
      '--no-local',
      '--no-checkout',
      flag,
    ])
    const failure = await failureOf(() => read(path, { ref }))
    expect(failure).toMatch(new RegExp(`^missing-object: .*${kind} clone`))
    git(path, /`git (.+?)`/.exec(failure)[1].split(' '))
    expect(await read(path, { ref })).toEqual(readByGit(project.path, ref ?? 'HEAD'))
  })
})
