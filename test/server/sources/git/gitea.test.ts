import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { commitUrl, compareUrl, linesUrl } from '../../../../core/model/links.ts'
import { plainLines } from '../../../support/code.ts'
import { hasGitea, PASSWORD, startGitea } from '../../../support/gitea.ts'
import { createRepo } from '../../../support/repo.ts'
import { column, scan } from '../../../support/scan.ts'
import { failureOf, read, readByGit } from './fixtures.ts'

describe.skipIf(!hasGitea)('a real Gitea', () => {
  const ODD_PATH = 'src/(app)/é #1.py'
  let gitea, repo, first, head, open, closed
  const as = (credentials, url) => url.replace('//', `//${credentials}@`)
  const pageAt = async (url) => {
    const response = await fetch(url)
    expect(response.status, url).toBe(200)
    return response.text()
  }

  beforeAll(async () => {
    repo = createRepo()
    first = repo.commit({ 'top.py': plainLines(100), 'src/a.py': plainLines(1) }, { subject: 'Begin' })
    repo.git('branch', 'release/1')
    repo.git('tag', '--message', 'One', 'v1')
    head = repo.commit({ [ODD_PATH]: plainLines(6) }, { subject: 'Add an odd name' })
    gitea = await startGitea(['team', 'guest'])
    for (const name of ['open', 'closed']) {
      await gitea.api('team', 'POST', 'user/repos', { name, private: name === 'closed' })
      repo.git('push', as(gitea.tokens.team, `${gitea.url}/team/${name}.git`), 'main', 'release/1', 'v1')
    }
    open = `${gitea.url}/team/open`
    closed = `${gitea.url}/team/closed`
    // Its pages learn of a push a moment later.
    await vi.waitFor(() => pageAt(`${open}/releases/tag/v1`), { timeout: 30_000 })
  })
  afterAll(() => gitea?.stop())

  test('a public repository is read whatever stands before the @', async () => {
    for (const url of [open, `${open}.git`, as('team', open), as('team:expired', open)])
      expect(await read(url)).toEqual(readByGit(repo.path))
  })

  test('a private one opens to a token in each of its forms, and to a password', async () => {
    const { team: token } = gitea.tokens
    for (const credentials of [token, `team:${token}`, `team:${PASSWORD}`])
      expect(await read(as(credentials, closed))).toEqual(readByGit(repo.path))
    expect(await read(closed, { token })).toEqual(readByGit(repo.path))
  })

  test('each refusal names its causes', async () => {
    const failure = (url, token) => failureOf(() => read(url, { token }))
    expect(await failure(closed)).toMatch(/^access-denied: .*is private or does not exist/)
    expect(await failure(closed, 'expired')).toMatch(/^access-denied: .*did not accept the token/)
    for (const url of [closed, `${open}-mistyped`])
      expect(await failure(url, gitea.tokens.guest)).toMatch(
        /^access-denied: .*not exist, or the token may not/,
      )
    expect(await failure(`${open}/activity`)).toMatch(/^not-git: .*Paste the https URL/)
  })

  test('an empty repository, and a private one that was renamed', async () => {
    const { team: token } = gitea.tokens
    await gitea.api('team', 'POST', 'user/repos', { name: 'old', private: true })
    const url = `${gitea.url}/team/old`
    expect(await failureOf(() => read(url, { token }))).toMatch(/^no-commits/)
    repo.git('push', as(token, url), 'main')
    await gitea.api('team', 'PATCH', 'repos/team/old', { name: 'new' })
    expect(await read(url, { token })).toEqual(readByGit(repo.path))
  })

  test.each([
    ['src/branch/main/src', [1, 7]],
    ['src/branch/release/1/src', [1]],
    ['src/branch/main/src/a.py#L1', [101, 107]],
    ['src/tag/v1', [101]],
    ['src/commit/FIRST/src', [1]],
    ['blame/branch/release/1/top.py', [101]],
    ['raw/branch/release/1/top.py', [101]],
    ['commits/branch/release/1', [101]],
    ['commit/FIRST', [101]],
    ['releases/tag/v1', [101]],
  ])('its page /%s has samples of %j lines', async (page, lines) => {
    const path = `${open}/${page.replace('FIRST', first)}`
    await pageAt(path)
    expect(column((await scan({ path })).samples, 'lines')).toEqual(lines)
  })

  test('a scan links to pages that show the commit, the range and the lines', async () => {
    const { site } = (await scan({ path: `${open}.git` })).scan.facts
    expect(site).toEqual({ host: 'Gitea', url: open, folder: '' })
    expect(await pageAt(commitUrl(site, head))).toContain('Add an odd name')
    expect(await pageAt(compareUrl(site, first, head))).toContain('Add an odd name')
    const link = linesUrl(site, head, ODD_PATH, { startLine: 2, endLine: 5 })
    const page = await pageAt(link)
    for (const anchor of new URL(link).hash.slice(1).split('-')) expect(page).toContain(`id="${anchor}"`)
  })
})
