import { expect, onTestFinished, test } from 'vitest'
import { describeInBrowser, openPage } from '../support/browser.ts'
import { plainLines } from '../support/code.ts'
import { serveGit } from '../support/git-server.ts'
import { createRepo, scratch } from '../support/repo.ts'
import { startServer } from '../support/slopeline.ts'

describeInBrowser('the token form', () => {
  test('comes back after a 404, takes a user name, and keeps the page that was pasted', async () => {
    const parent = scratch()
    const repo = createRepo({ parent, name: 'org/_git/shop' })
    repo.commit({ 'a.py': plainLines(3) })
    repo.git('branch', 'dev')
    const remote = await serveGit(parent, ({ headers: { authorization } }, response, pass) =>
      authorization === `Basic ${btoa('deploy:secret')}`
        ? pass()
        : response.writeHead(authorization ? 404 : 203).end(),
    )
    onTestFinished(remote.close)
    const server = await startServer({ args: [`${remote.url}/org/_git/shop?version=GBdev`] })
    onTestFinished(() => server.stop())
    const page = await openPage(server.url)

    await page.getByLabel('Access token').fill('secret')
    await page.keyboard.press('Enter')
    await page.getByText('or the token may not read it').waitFor()
    await expect.poll(() => page.getByLabel('Access token').count()).toBe(1)
    await page.getByLabel('Access token').fill('secret')
    await page.getByLabel('User name').fill('deploy')
    await page.keyboard.press('Enter')

    await expect
      .poll(async () => (await fetch(`${server.url}/api/jobs`)).json())
      .toContainEqual(expect.objectContaining({ state: 'done' }))
    expect(await (await fetch(`${server.url}/api/repos`)).text()).toContain('"refName":"dev"')
  })
})
