import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { describeInBrowser, openPage } from '../support/browser.ts'
import { plainLines } from '../support/code.ts'
import { serveGit } from '../support/git-server.ts'
import { createRepo, scratch } from '../support/repo.ts'
import { startServer } from '../support/slopeline.ts'

describeInBrowser('the list of repositories', () => {
  let server
  beforeAll(async () => {
    server = await startServer()
  })
  afterAll(() => server.stop())

  function repoNamed(name, parent = scratch()) {
    const repo = createRepo({ name, parent })
    repo.commit({ 'src/a.py': plainLines(3) })
    return repo
  }

  const rowOf = (page, name) => page.getByRole('row').filter({ has: page.getByRole('link', { name }) })

  const startScan = (request) =>
    fetch(`${server.url}/api/scans`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(request),
    })

  async function submit(page, text) {
    await page.getByLabel('Git URL or local path').fill(text)
    await page.keyboard.press('Enter')
  }

  test('a pasted list is scanned, and its header and its mistyped entry are named', async () => {
    const page = await openPage(server.url)
    await submit(page, `Repos\n${repoNamed('alpha').path} gamma ${repoNamed('beta').path}`)
    await page.getByText('Took "Repos" for the list\'s header.').waitFor()
    expect(await page.getByRole('alert').innerText()).toContain('gamma')
    expect(await page.getByLabel('Git URL or local path').inputValue()).toBe('gamma')
    await expect.poll(() => rowOf(page, /^(alpha|beta)$/).count()).toBe(2)
  })

  test('a source that fails is kept, and the failure clears once it is scanned again', async () => {
    const repo = createRepo({ name: 'mended' })
    const page = await openPage(server.url)
    await submit(page, repo.path)
    await page.getByRole('alert').waitFor()
    await expect.poll(() => page.getByLabel('Git URL or local path').inputValue()).toBe(repo.path)

    repo.commit({ 'a.py': plainLines(3) })
    await startScan({ source: repo.path })
    await page.reload()
    await rowOf(page, 'mended').waitFor()
    expect(await page.getByRole('alert').count()).toBe(0)
  })

  test('a rescan is answered at its row, and so is its need of a token', async () => {
    const parent = scratch()
    const repo = repoNamed('private', parent)
    let isLocked = false
    const remote = await serveGit(parent, (request, response, pass) =>
      isLocked && !request.headers.authorization ? response.writeHead(401).end() : pass(),
    )
    onTestFinished(remote.close)
    await startScan({ source: `${remote.url}/private` })
    const page = await openPage(server.url)
    const row = rowOf(page, 'private')

    await row.getByRole('button', { name: 'Rescan' }).click()
    await row.getByText('Up to date').waitFor()

    isLocked = true
    repo.commit({ 'src/a.py': plainLines(4) })
    await row.getByRole('button', { name: 'Rescan' }).click()
    const token = row.locator('+ tr').getByLabel('Access token')
    await token.fill('a-token')
    expect(await page.getByLabel('Access token').count()).toBe(1)
    await token.press('Enter')
    await row.getByText('Updated').waitFor()
    expect(await page.getByRole('alert').count()).toBe(0)
  })

  test('scans of HEAD and of its branch are told apart', async () => {
    const { path } = repoNamed('twice')
    await Promise.all([null, 'main', 'refs/heads/main'].map((ref) => startScan({ source: path, ref })))
    const page = await openPage(server.url)
    await expect
      .poll(async () => (await rowOf(page, 'twice').locator('th > span:not(.tag)').allInnerTexts()).sort())
      .toEqual(['main', 'main, as refs/heads/main', 'main, following HEAD'])
  })

  test('a row says that its glob matches nothing', async () => {
    await startScan({ source: repoNamed('typo').path, exclude: ['tets'] })
    const row = rowOf(await openPage(server.url), 'typo')
    expect(await row.innerText()).toContain('"tets" matches no file')
  })

  test('a wrong setting is named at its field, and what was typed stays', async () => {
    const page = await openPage(server.url)
    await page.getByRole('button', { name: 'Settings' }).click()
    await page.getByLabel('Since').fill('yesterday')
    await page.getByLabel('Exclude').fill('docs\n!src')
    await page.getByRole('button', { name: 'Use these' }).click()

    await page.locator('[name=since]:focus').waitFor()
    expect(await page.locator('[aria-invalid=true] + [role=alert]').allInnerTexts()).toEqual([
      '“yesterday” is not a date such as 2024-01-31, or a length such as 90d, 6m or 3y.',
      'A glob cannot start with “!”. Put “src” under Include.',
    ])
    expect(await page.getByLabel('Exclude').inputValue()).toBe('docs\n!src')

    await page.getByLabel('Since').fill('1y')
    await page.getByLabel('Exclude').fill('docs')
    await page.getByRole('button', { name: 'Use these' }).click()
    await page.getByText('With: last 1y · without docs').waitFor()
  })

  test('a rule is found by its words, and its link leads to it', async () => {
    const page = await openPage(`${server.url}/method?rule=guard-returning-true`)
    const topOfRule = async () => (await page.locator('details[open]').first().boundingBox()).y
    await expect.poll(topOfRule).toBeLessThan(1000)
    await page.getByLabel('Find a rule').fill('Returning  guard')
    await page.getByText('guard-returning-true').first().waitFor()
  })
})
