import { once } from 'node:events'
import { createServer } from 'node:http'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { shortCommit } from '../../core/model/format.ts'
import { DAY_MS } from '../../core/select/range.ts'
import { chartNamed, describeInBrowser, download, openPage, seriesOf } from '../support/browser.ts'
import { plainLines } from '../support/code.ts'
import { BAD_POSITION, BY_CLAUDE, haystack } from '../support/ledger.ts'
import { repoWith } from '../support/scan.ts'
import { csvRows, newDb, slopeline, startServer } from '../support/slopeline.ts'

describeInBrowser('the ledger and agent marks', () => {
  let server
  let bad
  let commits
  const rowsOf = (page) => page.getByRole('table', { name: 'Commits', exact: true }).locator('tbody > tr')

  beforeAll(async () => {
    const [db, hay] = [newDb(), haystack()]
    commits = hay.commits
    bad = shortCommit(commits[BAD_POSITION])
    const unmarked = repoWith({ 'a.py': plainLines(1) })
    await slopeline(['scan', hay.path, unmarked.path, '--samples', '5', '--jobs', '1'], { db })
    server = await startServer({ db })
  })
  afterAll(() => server.stop())

  test('a priority leads to its code and its commit, and the commit to the code before and after', async () => {
    const page = await openPage(`${server.url}/scans/1`, {
      permissions: ['clipboard-read', 'clipboard-write'],
    })
    const copied = async () => {
      await alert.getByRole('button', { name: /Copy brief|Copied/ }).click()
      await alert.getByText('Copied').waitFor()
      return page.evaluate(() => navigator.clipboard.readText())
    }
    const alert = page.getByRole('article').filter({ hasText: 'Complexity crossing' })
    const priority = page.getByLabel('Fix first').getByRole('listitem').first()
    await priority.getByRole('link', { name: 'Code' }).click()
    await expect.poll(() => page.getByRole('dialog').innerText()).toContain('route_14')
    await page.keyboard.press('Escape')

    await priority.getByRole('button', { name: bad }).click()

    await expect
      .poll(() => rowsOf(page).first().innerText())
      .toMatch(new RegExp(`${bad}[^]*Handle every case[^]*unmarked`))
    await expect.poll(() => alert.innerText()).toContain(`${bad} Handle every case`)
    expect(await alert.textContent()).not.toMatch(/somewhere/i)
    const brief = await copied()
    expect(brief).toContain(`Opened 2024-04-30, in ${bad}.`)
    expect(brief).toContain('Handle every case')
    // Lines are still counted in the sample that holds them.
    expect(brief).toContain(`\`app.py:1-16\` at ${shortCommit(commits[150])}`)
    expect(await page.getByLabel('Rates', { exact: true }).innerText()).toMatch(
      /Agent-marked\s+0\.0 \(0\)\s+0\.0 \(0\)\s+49\s+1,127\s+Unmarked\s+too few \(\d+\)\s+too few \(64\)\s+1\s/,
    )
    await page.getByLabel('Erosion movers').getByRole('link', { name: 'route' }).click()
    await expect
      .poll(() => page.getByRole('dialog').innerText())
      .toMatch(/Just before[^]*Just after[^]*route_14/)
  })

  test('a segment is scored when asked, after a cancel too, and its commits download', async () => {
    const page = await openPage(`${server.url}/scans/1?from=1&to=2`)
    const evidence = page.getByRole('region', { name: 'Evidence' })
    // A remote that never answers fills both of the server's turns, so that the ledger must wait for one.
    const silent = createServer().listen(0, '127.0.0.1')
    onTestFinished(() => silent.close().closeAllConnections())
    await once(silent, 'listening')
    const stalled = await Promise.all(
      ['one', 'two'].map(async (name) => {
        const data = { source: `http://127.0.0.1:${silent.address().port}/${name}.git` }
        return (await page.request.post(`${server.url}/api/scans`, { data })).json()
      }),
    )

    await evidence.getByRole('button', { name: 'Find the commits' }).click()
    await evidence.getByRole('progressbar').waitFor()
    await evidence.getByRole('button', { name: /^Cancel the ledger/ }).click()
    await evidence.getByText('Cancelled.').waitFor()
    for (const { id } of stalled) await page.request.delete(`${server.url}/api/jobs/${id}`)
    await evidence.getByRole('button', { name: 'Find the commits' }).click()

    await expect.poll(() => rowsOf(page).count()).toBe(50)
    const { bytes } = await download(page, page.getByRole('link', { name: 'Commits CSV' }))
    expect(csvRows(bytes.toString()).map(({ commit }) => commit)).toEqual(commits.slice(1, 51))
  })

  test('the Commits tab scores the latest 100, and shows the evidence for a mark', async () => {
    const page = await openPage(`${server.url}/scans/1?tab=commits&order=newest`)
    await expect.poll(() => rowsOf(page).count()).toBe(100)
    await rowsOf(page).first().getByRole('button').click()
    expect(await page.getByLabel('Agent marks').innerText()).toContain(BY_CLAUDE.trim())
    await page.getByRole('button', { name: 'Worst first' }).click()
    await expect.poll(() => rowsOf(page).first().innerText()).toContain(bad)
  })

  test('marked shares stand under the charts, and the arrival is a range and an alignment', async () => {
    const page = await openPage(`${server.url}/scans/1`)
    await chartNamed(page, 'Agent-marked').waitFor()
    expect(Object.values(await seriesOf(page, 'Agent-marked'))).toEqual([
      [0, 0, 0.02, 0.02, 0.98, 0.98, 1, 1],
    ])
    expect(await page.getByLabel('Charts').innerText()).toContain('Steady use began 2024-04-10')
    expect(await page.getByLabel('Change per commit').innerText()).toMatch(
      /Before\s+\+23\.0\s+0\.0\s+0\.0\s+50\s+After\s+\+22\.9\s.*\+0\.6\s+100/,
    )
    await page.getByRole('button', { name: 'Since agents arrived' }).click()
    await page.waitForURL(/scans\/(?!1$)\d+$/)
    await expect.poll(() => page.getByLabel('Charts').innerText()).toContain('100 of 102 non-merge commits')

    await page.goto(`${server.url}/compare?scans=1,2`)
    await page.getByRole('button', { name: 'Since agents arrived' }).click()
    await page.getByText('Not drawn, for lack of steady use').waitFor()
    const times = await chartNamed(page, 'Erosion compared').evaluate(({ chart }) =>
      chart.data.datasets.map(({ data }) => data.map(({ x }) => x)),
    )
    expect(times).toEqual([[-100, -50, 0, 50, 100].map((days) => days * DAY_MS), []])
  })
})
