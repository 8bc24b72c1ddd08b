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
    'git@github.com-work:pallets/flask.git',
    'ssh://git@github.com_2/pallets/flask',
    'git@work.github.com:pallets/flask',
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
    ['github.com/a/b', '/releases/tag/v1', 'refs/tags/v1'],
    ['github.com/tree/blob', '', undefined],
    ['bitbucket.org/a/b', '/src/main/lib/', 'main/lib'],
    ['codeberg.org/a/b', '/commits/branch/dev', 'refs/heads/dev'],
    ['bitbucket.org/a/b', '/branch/fix/a', 'refs/heads/fix/a'],
    ['bitbucket.org/a/b', '/pull-requests/1', undefined],
    ['gitlab.com/a/b/c', '/-/tree/dev?ref_type=heads', 'refs/heads/dev'],
    ['gitlab.com/a/b', '/-/tags/v1', 'refs/tags/v1'],
    ['gitlab.com/a/tree/c', '/-/tree/dev', 'dev'],
    ['gitlab.com/a/tree/c', '.git', undefined],
    ['gitlab.com/a/b', '/-/merge_requests/1', undefined],
    ['example.org:3000/a/b', '/src/commit/2ac8988/lib', '2ac8988/lib'],
    ['example.org/a/b', '/src/tag/v1', 'refs/tags/v1'],
    ['example.org/a/b', '/blame/branch/dev/a.py', 'refs/heads/dev/a.py'],
    ['example.org/a/b', '/raw/commit/2ac8988/a.py', '2ac8988/a.py'],
    ['example.org/a/b', '/tree/main/src/commit/projects/P/repos/r', 'main/src/commit/projects/P/repos/r'],
    ['example.org/a/b', '/pulls/3/files', undefined],
    ['example.org/a/tree', '/src/branch/dev', 'refs/heads/dev'],
    ['example.org/gitea/a/b', '/src/branch/dev', 'refs/heads/dev'],
    ['example.org/users/me/repos/tool', '', undefined],
    ['git.sr.ht/~a/b', '/tree/fix/a/item/src/a.py', 'fix/a/src/a.py'],
    ['git.sr.ht/~a/b', '/log/dev', 'dev'],
    ['git.sr.ht/~a/b', '/refs/v1', 'refs/tags/v1'],
    ['git.sr.ht/~a/b', '/tree', undefined],
    ['example.org/tools/a', '/+/refs/heads/dev/src/', 'refs/heads/dev/src'],
    ['example.org/pub/scm/a', '.git/tree/src?h=next', 'next/src'],
    ['example.org/pub/scm/a', '.git/commit/?h=next&id=2ac8988', '2ac8988'],
    ['example.org/pub/src/Tool', '', undefined],
    ['example.org/org/project/_git/tool', '?path=/src', 'HEAD/src'],
    ['dev.azure.com/o/p/_git/r', '?version=GBfix%2Fa&path=%2Fsrc&_a=contents', 'refs/heads/fix/a/src'],
    ['dev.azure.com/o/p/_git/r', '?version=GTv1&path=/', 'refs/tags/v1'],
    ['dev.azure.com/o/p/_git/r', '?version=GC2ac8988', '2ac8988'],
    ['dev.azure.com/o/p/_git/r', '/commits?itemVersion=GBdev', 'refs/heads/dev'],
    ['dev.azure.com/o/p/_git/r', '/commit/2ac8988?refName=refs/heads/dev', '2ac8988'],
    ['o.visualstudio.com/My%20Project/_git/r', '/pullrequest/7', undefined],
  ])('%s%s', (repository, page, refAndPath) => {
    const source = parseSource(`https://${repository}${page}`)
    expect([source.identity, source.view?.refAndPath]).toEqual([`https://${repository}`, refAndPath])
  })

  test.each([
    ['git@ssh.dev.azure.com:v3/org/proj/repo', 'dev.azure.com/org/proj/_git/repo'],
    ['ssh://git@ssh.dev.azure.com/v3/org/proj/repo', 'dev.azure.com/org/proj/_git/repo'],
    ['org@vs-ssh.visualstudio.com:v3/org/proj/repo', 'dev.azure.com/org/proj/_git/repo'],
    ['ssh://example.org:22/tfs/all/proj/_git/repo', 'example.org/tfs/all/proj/_git/repo'],
    ['ssh://git@example.org:7999/proj/repo.git', 'example.org/scm/proj/repo.git'],
    ['git@bitbucket.example.org:proj/repo.git', 'bitbucket.example.org/scm/proj/repo.git'],
    ['me@bitbucket.example.org/scm/proj/repo.git', 'bitbucket.example.org/scm/proj/repo.git'],
    ['https://example.org/projects/PROJ/repos/repo', 'example.org/scm/proj/repo.git'],
    [
      'https://example.org/bitbucket/projects/PROJ/repos/repo/browse',
      'example.org/bitbucket/scm/proj/repo.git',
    ],
    ['ssh://git@altssh.bitbucket.org:443/proj/repo.git', 'bitbucket.org/proj/repo.git'],
    ['ssh://git@altssh.gitlab.com:443/proj/repo.git', 'gitlab.com/proj/repo.git'],
    ['git@git.my-company.example-work:proj/repo', 'git.my-company.example/proj/repo'],
    ['git@git-server:proj/repo', 'git-server/proj/repo'],
  ])('%s is fetched from %s', (typed, location) => {
    expect(parseSource(typed)).toMatchObject({ location: `https://${location}`, name: 'proj/repo' })
  })

  test.each([
    ['projects/P/repos/r/browse/src?at=refs%2Fheads%2Ffix%2Fa', 'p', 'refs/heads/fix/a/src'],
    ['projects/P/repos/r/commits/2ac8988', 'p', '2ac8988'],
    ['projects/P/repos/r/commits?until=refs/tags/v1', 'p', 'refs/tags/v1'],
    ['projects/P/repos/r/pull-requests/1/overview', 'p', undefined],
    ['users/me/repos/r/browse/src', '~me', 'HEAD/src'],
  ])('the Bitbucket Data Center page %s', (page, owner, refAndPath) => {
    const { identity, view } = parseSource(`https://example.org/${page}`)
    expect([identity, view?.refAndPath]).toEqual([`https://example.org/scm/${owner}/r`, refAndPath])
  })

  test('the URL of a page keeps the part of its query that says what it shows, and no more', () => {
    const { view } = parseSource('https://me:hunter2@example.org/p/_git/r?token=hunter2&version=GBa%2Bb#top')
    expect(view.url).toBe('https://example.org/p/_git/r?version=GBa%2Bb')
    expect(parseSource(view.url).view).toEqual(view)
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

  test.each([
    ['flask/repo', ['--bare'], 'flask/repo'],
    ['flask/repo.git', ['--bare'], 'flask/repo'],
    ['flask/.bare', ['--bare'], 'flask/.bare'],
    ['flask/main', [], 'flask/main'],
    ['mirrors/flask.git', ['--bare'], 'flask'],
    ['code/report', [], 'report'],
  ])('%s %j is named %s', (name, init, expected) => {
    expect(parseSource(createRepo({ name, init }).path).name).toBe(expected)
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
