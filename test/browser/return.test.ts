import { expect, onTestFinished, test } from 'vitest'
import { shortCommit } from '../../core/model/format.ts'
import { seriousFaultsOn } from '../support/axe.ts'
import { choose, describeInBrowser, download, itemOf, openPage, seriesOf } from '../support/browser.ts'
import { clonedFunctions, functionWithCc, plainLines } from '../support/code.ts'
import { CHECKPOINTS, runWith } from '../support/runs.ts'
import { repoWith } from '../support/scan.ts'
import { csvRows, slopeline, startServer } from '../support/slopeline.ts'
import { decayingRepo } from '../support/stories.ts'

async function serverWith(...args) {
  const server = await startServer()
  onTestFinished(() => server.stop())
  if (args.length > 0) await slopeline(['scan', ...args], server)
  return server
}

const app = (cc) => ({ 'app.py': functionWithCc('route', cc) + functionWithCc('helper', 4) })

describeInBrowser('coming back', () => {
  test('new commits are marked in the list, and told once on the page', async () => {
    const repo = decayingRepo()
    const server = await serverWith(repo.path)
    const page = await openPage(server.url)
    await Promise.all([
      page.waitForResponse((response) => response.request().method() === 'PATCH'),
      page.getByRole('link', { name: 'shop' }).click(),
    ])
    const adding = repo.commit({ 'src/new.py': functionWithCc('fresh', 20) }, { subject: 'Add fresh' })
    repo.commit({ 'src/app.py': functionWithCc('route', 3) })

    await page.goto(server.url)
    await page.getByRole('button', { name: 'Rescan all' }).click()
    await page.getByText('News', { exact: true }).waitFor()
    await page.getByRole('link', { name: 'shop' }).click()

    const news = page.getByLabel('Since you last looked')
    expect(await news.innerText()).toMatch(
      new RegExp(
        `2 commits[^]*New 1[^]*fresh appeared[^]*${shortCommit(adding)} Add fresh[^]*Fixed 1[^]*route`,
      ),
    )
    expect(await seriousFaultsOn(page)).toEqual([])
    await choose(page, 'More', 'Keep up to date')
    await page.getByText('and kept up to date').waitFor()
    await page.reload()
    await page.getByLabel('Verdict').waitFor()
    expect(await news.count()).toBe(0)
  })

  test('the commit behind an alert is found on request, and agents get a date', async () => {
    const repo = repoWith({ 'io.py': clonedFunctions(2) }, { 'a.py': plainLines(1) })
    const third = repo.commit({ 'io.py': clonedFunctions(3) })
    repo.commit({ 'a.py': plainLines(2) })
    const page = await openPage(`${(await serverWith(repo.path, '--samples', '2')).url}/scans/1`)
    await page.getByLabel('Kind of alert').selectOption('third-copy')
    await expect.poll(() => page.getByRole('article').count()).toBe(1)
    await page.getByRole('button', { name: 'Find the commit', exact: true }).click()
    await expect.poll(() => page.getByRole('article').innerText()).toContain(`Began in ${shortCommit(third)}`)

    await choose(page, 'More', 'Before and after agents')
    await page.getByLabel('When did your team').fill('2024-01-03')
    await page.getByRole('button', { name: 'Compare' }).click()
    await page.getByText('There is too little to say about agents').waitFor()
  })
})

describeInBrowser('a study', () => {
  test('a run of checkpoints has charts, movers and source, and no date', async () => {
    const page = await openPage((await serverWith()).url)
    await page.getByRole('button', { name: 'Settings' }).click()
    await page.getByLabel('Folders in place of commits').fill(CHECKPOINTS)
    await page.getByRole('button', { name: 'Use these' }).click()
    await page.getByLabel('Git URL or local path').fill(runWith(app(4), app(4), app(16)))
    await page.keyboard.press('Enter')

    expect((await seriesOf(page, 'Erosion')).Erosion).toEqual([0, 0, 8 / 9])
    await page.getByLabel('Erosion movers').getByRole('link', { name: 'route' }).click()
    await expect
      .poll(() => page.getByRole('dialog').innerText())
      .toMatch(/checkpoint_3\/snapshot[^]*route_14/)
    expect(await page.locator('body').textContent()).not.toMatch(/1970|Find the commit/)
  })

  test('two groups are compared, one from a list and one tagged by hand', async () => {
    const server = await serverWith()
    const agents = [12, 14, 16, 18].map((cc) => `${runWith(app(4), app(9), app(cc))},agent,${CHECKPOINTS}`)
    const humans = [2, 3, 4, 5].map((cc) => `${repoWith(app(cc), app(cc + 1)).path},,`)
    await slopeline(['scan', '--from', '-'], {
      ...server,
      input: ['repo,group,checkpoints', ...agents, ...humans].join('\n'),
    })
    const page = await openPage(server.url)
    await page.getByLabel('Find a repository').fill('project')
    await page.getByLabel('Tick all').check()
    await page.getByLabel('Group of the ticked').fill('human')
    await page.getByRole('button', { name: 'Put in group' }).click()
    await expect.poll(() => page.getByTitle('Its group').count()).toBe(4)
    await page.getByLabel('Find a repository').fill('')
    await page.getByLabel('Tick all').check()
    await page.getByRole('button', { name: 'Compare 8' }).click()

    const groups = page.getByRole('region', { name: 'Groups', exact: true })
    expect(await groups.innerText()).toMatch(/erosion, human\s+4\s+0\.000[^]*erosion\s+0\.021\s+[+−]1\.00/)
    expect((await seriesOf(page, 'Median erosion'))['human, median']).toEqual(Array(21).fill(0))
    expect(await seriousFaultsOn(page)).toEqual([])
    const { bytes } = await download(page, await itemOf(page, 'Study', 'Groups CSV'))
    expect(csvRows(bytes)).toContainEqual(
      expect.objectContaining({ group: 'agent', figure: 'erosion', n: '4', rose: '1.000000' }),
    )
  })
})
