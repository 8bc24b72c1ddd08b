import { once } from 'node:events'
import { createServer } from 'node:http'
import { afterAll, afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { NO_FILTERS } from '../../../core/select/filters.ts'
import { openDatabase } from '../../../db/database.ts'
import { describeRule } from '../../../server/app/rules.ts'
import { readSkill } from '../../../server/app/skill.ts'
import { scanRoutes } from '../../../server/http/scans.ts'
import { recentRepositories } from '../../../server/sources/github-user.ts'
import { wordy } from '../../support/check.ts'
import { clonedFunctions, functionWithCc, plainLines } from '../../support/code.ts'
import { serveGit } from '../../support/git-server.ts'
import { createRepo, scratch } from '../../support/repo.ts'
import { scan } from '../../support/scan.ts'
import { newDb, slopeline } from '../../support/slopeline.ts'

const parent = scratch()
function repoNamed(name, ...changes) {
  const repo = createRepo({ name, parent })
  for (const files of changes) repo.commit(files)
  return repo
}
const shop = repoNamed(
  'shop',
  { 'cart.py': functionWithCc('total', 11) + functionWithCc('simple', 10) },
  {
    'cart.py': functionWithCc('total', 15) + functionWithCc('simple', 10),
    'io.py': clonedFunctions(3),
    'a.ts': wordy('isFull'),
  },
)
const blog = repoNamed('blog', {
  'b.js': wordy('isLong', 1000).replace(': number', ''),
  'tests/t.py': functionWithCc('test_all', 20),
})
repoNamed('notes', { 'README.md': 'No code.\n' })

test('the skill has what recurs, and the dashboard gives the same bytes', async () => {
  const db = newDb()
  const { code, stdout } = await slopeline(['skill', shop.path, blog.path], { db })
  expect(code).toBe(0)
  expect(stdout).toMatch(/^---\nname: lean-code\ndescription: "[^\n]*shop and blog[^\n]*"\n---\n/)
  const [, rule] = /### (\S+) \(2 times in 2 repositories\)/.exec(stdout)
  expect(stdout).toContain('Seen at `a.ts:2` in `shop`:\n\n```typescript\nif (count > 1) {\n  return true\n')
  expect(stdout).toContain(describeRule('typescript', rule).better)
  expect(stdout).toContain('- `total` at `cart.py:1` in `shop`: CC 15, up from 11')
  expect(stdout).not.toMatch(/`simple`|test_all/)
  expect(stdout).toContain(
    '5 lines from `def copy_0(path):` at `io.py:1` in `shop`; again at `io.py:6` and `io.py:11`',
  )
  expect(stdout).toContain('```sh\nslopeline check --worktree\n```')

  const opened = openDatabase(db)
  const ids = [(await scan(shop, { db: opened })).scanId, (await scan(blog, { db: opened })).scanId]
  const response = await scanRoutes(opened).request(`/skill?scans=${ids.join()}`)
  expect(response.headers.get('content-disposition')).toContain('"SKILL.md"')
  expect(await response.text()).toBe(stdout)
})

test('clean code leaves only the check, and an odd name cannot break the front matter', async () => {
  const db = openDatabase(newDb())
  const { scanId } = await scan(repoNamed("it's #1 & `more`", { 'a.py': plainLines(3) }), { db })
  const skill = readSkill(db, { scanIds: [scanId], filters: NO_FILTERS })
  expect(skill.match(/^## .*/gm)).toEqual(['## Check your work'])
  expect(JSON.parse(/^description: (.*)$/m.exec(skill)[1])).toContain('it s 1 more')
})

test('no quotation, name or path can make the skill run a command or hide text', async () => {
  const db = openDatabase(newDb())
  const repo = repoNamed('tools!', {
    '$1 @.env.rb':
      'def ready?\n  if !`git status \u001b\u202e`.empty?\n    true\n  else\n    false\n  end\nend\n',
  })
  const skill = readSkill(db, { scanIds: [(await scan(repo, { db })).scanId], filters: NO_FILTERS })
  expect(skill).toContain('if ! `git status \\u001b\\u202e`.empty?')
  expect(skill).not.toMatch(/!`|\$1| @/)
})

test('a source that fails is reported, and the rest are still used', async () => {
  const [some, none] = await Promise.all([slopeline(['skill', shop.path, scratch()]), slopeline(['skill'])])
  expect(some).toMatchObject({
    code: 2,
    stdout: expect.stringContaining('`total`'),
    stderr: expect.stringContaining('not a git repository'),
  })
  expect(none).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('--github-user') })
})

describe('--github-user', async () => {
  let answer
  let requests
  const standIn = createServer((request, response) => {
    requests.push(request)
    const [status, headers, body] = answer(new URL(request.url, api))
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body))
  })
  await once(standIn.listen(0, '127.0.0.1'), 'listening')
  const api = `http://127.0.0.1:${standIn.address().port}/api/v3`
  const gitServer = await serveGit(parent)
  const entry = (name, more = {}) => ({
    clone_url: `${gitServer.url}/${name}`,
    fork: false,
    private: false,
    ...more,
  })

  beforeEach(() => {
    requests = []
    vi.stubEnv('GITHUB_API_URL', api)
    vi.stubEnv('GITHUB_TOKEN', '')
  })
  afterEach(() => vi.unstubAllEnvs())
  afterAll(() => [standIn, gitServer].forEach((server) => server.close()))

  test('follows pages until it has four that are public and not forks', async () => {
    vi.stubEnv('GITHUB_TOKEN', 'a_token')
    const pages = [
      [entry('a'), entry('fork', { fork: true }), entry('secret', { private: true })],
      // A push between two requests moves a repository on to the next page.
      [entry('a'), entry('b')],
      [entry('c'), entry('d'), entry('e')],
    ]
    answer = ({ searchParams }) => {
      const page = Number(searchParams.get('page') ?? 1)
      const link = `<${api}/user/7/repos?page=9>; rel="last", <${api}/user/7/repos?page=${page + 1}>; rel="next"`
      return [200, { link }, pages[page - 1]]
    }
    expect(await recentRepositories('some-one')).toEqual(
      ['a', 'b', 'c', 'd'].map((name) => entry(name).clone_url),
    )
    expect(requests).toHaveLength(3)
    expect(requests[0].url).toBe(
      '/api/v3/users/some-one/repos?type=owner&sort=pushed&direction=desc&per_page=100',
    )
    expect(requests[2].headers).toMatchObject({
      authorization: 'Bearer a_token',
      'user-agent': expect.stringContaining('slopeline'),
    })
  })

  test('follows a redirect, but no page on another server', async () => {
    answer = ({ pathname }) =>
      pathname.includes('/old/')
        ? [301, { location: `${api}/users/new/repos` }, '']
        : [200, { link: `<${gitServer.url}/page-2>; rel="next"` }, [entry('a')]]
    expect(await recentRepositories('old')).toHaveLength(1)
    expect(gitServer.requests.map(({ url }) => url)).not.toContain('/page-2')
  })

  test.each([
    [
      403,
      { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '1700000000' },
      {},
      'after 2023-11-14T22:13:20Z',
    ],
    [429, { 'retry-after': '30' }, {}, 'in 30 seconds'],
    [403, {}, { message: 'You have exceeded a secondary rate limit' }, 'in a minute or more'],
    [401, {}, { message: 'Bad credentials' }, 'GITHUB_TOKEN is current'],
    [404, {}, {}, 'no user named someone'],
    [502, {}, '<html>', 'HTTP 502'],
    [200, {}, '<html>', 'not a list of repositories'],
    [200, {}, [entry('', { clone_url: '/a/local/path' })], 'not a list of repositories'],
    [200, {}, [entry('fork', { fork: true })], 'no public repository'],
  ])('explains HTTP %i with %j and %j, and does not ask again', async (status, headers, body, words) => {
    answer = () => [status, headers, body]
    const { message, hint } = await recentRepositories('someone').catch((error) => error)
    expect(`${message} ${hint}`).toContain(words)
    expect(requests).toHaveLength(1)
  })

  test('asks nothing for a name that is none', async () => {
    await expect(recentRepositories('a/b')).rejects.toMatchObject({ code: 'bad-input' })
    expect(requests).toEqual([])
  })

  test('scans what it finds, and passes over a repository with no code', async () => {
    answer = () => [200, {}, [entry('notes'), entry('shop')]]
    expect(await slopeline(['skill', '--github-user', 'someone'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('`total` at `cart.py:1`:'),
      stderr: expect.stringMatching(/^warning: .*notes/),
    })
  })
})
