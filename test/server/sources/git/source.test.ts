import { mkdirSync, symlinkSync } from 'node:fs'
import { Socket } from 'node:net'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, describe, expect, test, vi } from 'vitest'
import { parseSource, withoutCredentials } from '../../../../server/sources/git/source.ts'
import { createRepo, scratch } from '../../../support/repo.ts'
import { failureOf } from './fixtures.ts'

const home = scratch()
const repo = createRepo({ parent: join(home, 'code'), name: 'my app' })
repo.commit({ 'src/deep/a.py': 'a = 1\n' })
symlinkSync(repo.path, join(home, 'code', 'link'))
mkdirSync(join(home, 'site.org'))
const cwd = process.cwd()
process.chdir(home)
vi.stubEnv('HOME', home)
const connect = vi.spyOn(Socket.prototype, 'connect').mockReturnThis()
afterAll(() => {
  process.chdir(cwd)
  expect(connect).not.toHaveBeenCalled()
})

describe('remotes', () => {
  test.each([
    'pallets/flask',
    'Pallets/Flask.git',
    'github.com/pallets/flask',
    'http://www.github.com/pallets/flask/',
    'HTTPS://GitHub.com:443/pallets/flask.git/',
    'https://github.com/pallets/flask?tab=readme#install',
    'https://github.com/pallets/flask/pull/12/files',
    'git+https://github.com/pallets/flask.git',
    'git@github.com:pallets/flask.git',
    'git@github.com/pallets/flask',
    'github.com:pallets/flask',
    'ssh://git@github.com/pallets/flask.git',
    'ssh://git@ssh.github.com:443/pallets/flask.git',
    'git+ssh://git@github.com:pallets/flask.git',
    'git://github.com/pallets/flask',
    ' "https://github.com/pallets/flask"\n',
    '<https://github.com/pallets/flask>',
  ])('%s', (typed) => {
    expect(parseSource(typed)).toEqual({
      identity: 'https://github.com/pallets/flask',
      location: expect.stringMatching(/^https:\/\/github\.com\/pallets\/flask(\.git)?$/i),
      name: expect.stringMatching(/^pallets\/flask$/i),
      isRemote: true,
    })
  })

  test.each([
    ['github.com/a/b', '/tree/main', 'main'],
    ['github.com/a/b', '/tree/release/1.x/src/app', 'release/1.x/src/app'],
    ['github.com/a/b', '/blob/fix%231/a.py#L3', 'fix#1/a.py'],
    ['github.com/a/b', '/commit/2ac8988', '2ac8988'],
    ['github.com/a/b', '/releases/tag/v1', 'v1'],
    ['github.com/tree/blob', '', undefined],
    ['bitbucket.org/a/b', '/src/main/lib/', 'main/lib'],
    ['codeberg.org/a/b', '/commits/branch/dev', 'dev'],
    ['gitlab.com/a/b/c', '/-/tree/dev?ref_type=heads', 'dev'],
    ['gitlab.com/a/tree/c', '/-/tree/dev', 'dev'],
    ['gitlab.com/a/tree/c', '.git', undefined],
    ['gitlab.com/a/b', '/-/merge_requests/1', undefined],
    ['example.org:3000/a/b', '/src/commit/2ac8988/lib', '2ac8988/lib'],
    ['example.org/a/b', '/src/tag/v1', 'v1'],
    ['example.org/pub/src/Tool', '', undefined],
    ['example.org/org/project/_git/tool', '?path=/src', undefined],
  ])('%s%s', (repository, page, refAndPath) => {
    const source = parseSource(`https://${repository}${page}`)
    expect([source.identity, source.view?.refAndPath]).toEqual([`https://${repository}`, refAndPath])
  })

  test.each([
    ['https://me:hunter2@example.org/a/b', 'me:hunter2'],
    ['https://hunter2@example.org/a/b', 'hunter2:'],
    ['https://me:hunter2%2F@x@example.org/a/b', 'me:hunter2/@x'],
    ['me:hunter2@example.org/a/b', 'me:hunter2'],
    ['ssh://me:hunter2@example.org/a/b', undefined],
  ])('%s keeps its secret apart', (typed, expected) => {
    const { credentials, ...rest } = parseSource(typed)
    expect(credentials).toBe(expected)
    expect(rest).toEqual(parseSource('https://example.org/a/b'))
  })

  test.each([
    'https://me:hunter2/x@example.org/a',
    '"https://me:x#hunter2@example.org/a"',
    'https://hunter2@',
    'ftp://me:hunter2@example.org/a',
    'htps://hunter2@example.org/a',
  ])('%s is refused without its secret', async (typed) => {
    const failure = await failureOf(() => parseSource(typed))
    expect(failure).toMatch(/^bad-input/)
    expect(failure + withoutCredentials(typed)).not.toContain('hunter2')
  })

  test.each(['https://example.org/@me/tool', 'packages/@scope/tool', '/home/me@work/tool'])(
    '%s is shown as it is',
    (typed) => {
      expect(withoutCredentials(typed)).toBe(typed)
    },
  )

  test('a URL is never read as a path', () => {
    expect(parseSource('https://example.org/../../code/link').isRemote).toBe(true)
  })
})

describe('paths', () => {
  test.each([
    ['absolute', repo.path],
    ['with a final slash', `${repo.path}/`],
    ['its .git', `${repo.path}/.git`],
    ['relative', './code/../code/my app'],
    ['a link that looks like owner/name', 'code/link'],
    ['from home', '~/code/my app'],
    ['in double quotes', `"${repo.path}"`],
    ['in single quotes', " '~/code/my app' "],
    ['with an escaped space', 'code/my\\ app'],
    ['a file URL', pathToFileURL(repo.path).href],
    ['a file URL with one slash', `file:${repo.path}`],
  ])('%s', (_, typed) => {
    expect(parseSource(typed)).toEqual({
      identity: repo.path,
      location: repo.path,
      name: 'my app',
      isRemote: false,
    })
  })

  test('a subfolder is a source of its own', () => {
    expect(parseSource('code/link/src/deep')).toMatchObject({
      identity: join(repo.path, 'src', 'deep'),
      name: 'my app/src/deep',
    })
  })

  test.each(['code/mistyped', 'site.org/mistyped', './a/b', 'a/b/c', 'flask', '~/gone'])(
    '%s is a missing path, not a remote',
    async (typed) => {
      expect(await failureOf(() => parseSource(typed))).toMatch(/^not-a-repository: There is nothing at/)
    },
  )

  test.each([
    ['nothing', ' '],
    ['empty quotes', '""'],
    ['a file URL with an escaped slash', 'file:///a%2Fb'],
    ['a megabyte', `https://example.org${'/tree'.repeat(200_000)}.git`],
  ])('%s is bad input', async (_, typed) => {
    expect(await failureOf(() => parseSource(typed))).toMatch(/^bad-input/)
  })
})
