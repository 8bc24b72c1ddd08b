import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import {
  chartNamed,
  describeInBrowser,
  download,
  openPage,
  pointOf,
  seriesOf,
  choose,
  itemOf,
} from '../support/browser.ts'
import { functionWithCc } from '../support/code.ts'
import { serveGit } from '../support/git-server.ts'
import { scratch } from '../support/repo.ts'
import { csvRows, slopeline, startServer } from '../support/slopeline.ts'
import { decayingRepo, HOSTILE_SUBJECT } from '../support/stories.ts'

async function freshServer() {
  const server = await startServer()
  onTestFinished(() => server.stop())
  return server
}

async function submit(page, text) {
  await page.getByLabel('Git URL or local path').fill(text)
  await page.keyboard.press('Enter')
}

const linesOf = async (page) => (await seriesOf(page, 'ΔLOC'))['Total lines (right axis)']

describeInBrowser('adding a repository', () => {
  test('by URL: from the empty page to the charts, an alert and the CSV', async () => {
    const parent = scratch()
    decayingRepo({ parent })
    const remote = await serveGit(parent)
    onTestFinished(remote.close)
    const server = await freshServer()
    const page = await openPage(server.url)
    await page.getByText('No repository yet').waitFor()

    await submit(page, `${remote.url}/shop`)

    await page.getByRole('button', { name: 'Paper', exact: true }).click()
    await expect.poll(() => linesOf(page)).toEqual([28, 33, 50, 45])
    expect((await seriesOf(page, 'Erosion')).Erosion).toEqual([0, 0, 8 / 9, 8 / 9])
    await expect
      .poll(async () => (await seriesOf(page, 'Erosion'))['Open alert'])
      .toEqual([null, null, 8 / 9, 8 / 9])
    expect((await seriesOf(page, 'Verbosity')).Verbosity).toEqual([0, 0, 0, 0])
    expect(await seriesOf(page, 'ΔLOC')).toMatchObject({
      'Total lines (right axis)': [28, 33, 50, 45],
      'Lines added (+)': [null, 5, 17, null],
      'Lines removed (−)': [null, null, null, -5],
    })
    const verdict = await page.getByLabel('Verdict').innerText()
    expect(verdict).toMatch(/Getting worse.*erosion rose from 0.00 to 0.89.*mostly in src\/app.py/)
    expect(verdict).toContain('Grade C (indicative) by the paper’s ruler, pulled by erosion')
    expect(verdict).toContain('+17')
    expect(await page.getByLabel('Alerts', { exact: true }).innerText()).toContain(
      'route went from CC 9 to 16',
    )

    const csv = await download(page, await itemOf(page, 'Export', 'CSV'))
    const printed = await slopeline(['scan', `${remote.url}/shop`, '--format', 'csv'])
    expect(csv.bytes.toString()).toBe(printed.stdout)
    expect(csvRows(printed.stdout).map(({ lines }) => lines)).toEqual(['28', '33', '50', '45'])
  })

  test('a scan shows its phase and can be cancelled, leaving nothing', async () => {
    const parent = scratch()
    decayingRepo({ parent })
    const stalled = await serveGit(parent, () => undefined)
    onTestFinished(stalled.close)
    const server = await freshServer()
    const page = await openPage(server.url)

    await submit(page, `${stalled.url}/shop`)
    await page.getByText('Opening the repository').waitFor()
    await page.getByRole('button', { name: /Cancel the scan/ }).click()

    await page.getByText('No repository yet').waitFor()
    expect(await (await fetch(`${server.url}/api/repos`)).json()).toEqual([])
  })

  test('bad input is answered with the cause and the next step, and stays in the field', async () => {
    const page = await openPage((await freshServer()).url)
    const folder = scratch()
    await submit(page, folder)
    expect(await page.getByRole('alert').innerText()).toMatch(/is not a git repository[^]*git init/)
    expect(await page.getByLabel('Git URL or local path').inputValue()).toBe(folder)
  })

  test('rescan, other settings, delete, and a server that has gone', async () => {
    const repo = decayingRepo()
    const server = await freshServer()
    const page = await openPage(server.url)
    await submit(page, repo.path)
    expect(await linesOf(page)).toHaveLength(4)
    await page.getByRole('button', { name: 'Paper', exact: true }).click()

    await page.getByRole('button', { name: 'Rescan' }).click()
    await page.getByText('Up to date', { exact: true }).waitFor()
    repo.commit({ 'src/app.py': functionWithCc('route', 2) })
    await page.getByRole('button', { name: 'Rescan' }).click()
    await expect.poll(() => linesOf(page)).toEqual([28, 33, 50, 45, 31])

    await choose(page, 'More', 'Settings')
    await page.getByRole('textbox', { name: 'Since' }).fill('yesterday')
    await page.getByRole('button', { name: 'Scan with these' }).click()
    expect(await page.getByRole('alert').innerText()).toContain('“yesterday” is not a date')
    await page.getByRole('textbox', { name: 'Since' }).fill('')
    await page.getByLabel('Branch, tag or commit').fill('mian')
    await page.getByRole('button', { name: 'Scan with these' }).click()
    await page.getByRole('alert').filter({ hasText: 'mian' }).waitFor()
    await choose(page, 'More', 'Settings')
    expect(await page.getByLabel('Branch, tag or commit').inputValue()).toBe('mian')
    await page.getByLabel('Branch, tag or commit').fill('')
    await page.getByLabel('Exclude').fill('tests\n.\\web\\\ntets')
    await page.getByRole('button', { name: 'Scan with these' }).click()
    await expect.poll(() => linesOf(page)).toEqual([8, 13, 20, 6])
    await page.getByText('The exclude glob "tets" matches no file.').waitFor()
    await choose(page, 'More', 'Files left out')
    await page.getByText('tests/test_app.py').waitFor()
    expect(await page.locator('#evidence').innerText()).toContain('excluded 2 files, 25 lines')

    await choose(page, 'More', 'Delete')
    await page.getByRole('button', { name: 'Delete all 2 scans' }).click()
    await page.getByText('No repository yet').waitFor()

    await server.stop()
    expect(await page.getByRole('alert').innerText()).toMatch(/not answering[^]*npm start/)
  })
})

describeInBrowser('a stored scan', () => {
  let server
  const open = (query = '', options = {}) =>
    openPage(`${server.url}/scans/1?ruler=paper${query.replace('?', '&')}`, options)

  beforeAll(async () => {
    server = await startServer()
    await slopeline(['scan', decayingRepo().path], { db: server.db })
  })
  afterAll(() => server.stop())

  test('filters need no new scan, and live in the address', async () => {
    const page = await open()
    await page.getByLabel('Count tests').uncheck()
    await expect.poll(() => linesOf(page)).toEqual([8, 13, 30, 30])
    await page.getByLabel('Language').selectOption('typescript')
    await expect.poll(() => linesOf(page)).toEqual([0, 0, 10, 10])
    await page.getByText('no alert is open').waitFor()
    await page.reload()
    expect(await linesOf(page)).toEqual([0, 0, 10, 10])
    await page.goBack()
    await page.getByLabel('Folder').selectOption('src')
    await expect.poll(() => linesOf(page)).toEqual([8, 13, 20, 20])
    expect(await (await fetch(`${server.url}/api/jobs`)).json()).toEqual([])
  })

  test('a range preset is a trajectory of its own', async () => {
    const page = await open()
    await page.getByRole('button', { name: '1y' }).click()
    await expect.poll(() => linesOf(page)).toEqual([33, 50, 45])
    await page.getByRole('button', { name: 'All', exact: true }).click()
    await expect.poll(() => linesOf(page)).toEqual([28, 33, 50, 45])
  })

  test('the charts stay when a shorter trajectory arrives under the pointer', async () => {
    const page = await open()
    await page.getByRole('button', { name: '1y' }).click()
    await expect.poll(() => linesOf(page)).toHaveLength(3)
    await page.getByRole('button', { name: 'All', exact: true }).click()
    await expect.poll(() => linesOf(page)).toHaveLength(4)
    await page.mouse.move(...(await pointOf(page, 'Erosion', 4)))

    await page.goBack()

    await expect.poll(() => page.getByLabel('Charts').innerText()).toContain('Sample 3 of 3')
  })

  test('settings keep their languages when the list of languages does not load', async () => {
    const page = await open()
    await choose(page, 'More', 'Settings')
    await page.getByRole('checkbox', { name: 'Python' }).check()
    await page.getByRole('button', { name: 'Scan with these' }).click()
    await expect.poll(() => linesOf(page)).toEqual([28, 33, 40, 35])

    await page.route('**/api/languages', (route) => route.abort())
    await choose(page, 'More', 'Settings')
    const [request] = await Promise.all([
      page.waitForRequest('**/api/scans'),
      page.getByRole('button', { name: 'Scan with these' }).click(),
    ])

    expect(request.postDataJSON().languages).toEqual(['python'])
  })

  test('the x axis can be the date', async () => {
    const page = await open('?x=date')
    const times = await chartNamed(page, 'Erosion').evaluate(({ chart }) =>
      chart.data.datasets[0].data.map(({ x }) => new Date(x).toISOString().slice(0, 10)),
    )
    expect(times).toEqual(['2022-01-01', '2024-01-01', '2024-01-02', '2024-01-03'])
  })

  test('arrow keys step through the samples, and a subject stays text', async () => {
    const page = await open('?tab=samples')
    const slider = page.getByRole('slider')
    await slider.press('ArrowLeft')
    await slider.press('ArrowLeft')
    expect(await slider.innerText()).toContain(HOSTILE_SUBJECT)
    await expect.poll(() => page.url()).toContain('from=2&to=3')
    await expect.poll(() => page.getByRole('cell', { name: HOSTILE_SUBJECT }).count()).toBe(1)
    expect(await page.locator('main img').count()).toBe(0)
  })

  test('Shift extends the span, Enter moves the focus to its evidence, and Back works after the source is closed', async () => {
    const page = await open('?from=3&to=3')
    await page.getByRole('slider').press('Shift+ArrowLeft')
    await expect.poll(() => page.url()).toContain('from=2&to=3')
    await page.getByLabel('Evidence').first().waitFor()
    await page.getByRole('slider').press('Enter')
    expect(await page.evaluate(() => document.activeElement.id)).toBe('evidence')

    await page.getByRole('button', { name: 'Review queue' }).click()
    await page.getByLabel('Fix first').getByRole('link', { name: 'Code' }).click()
    await page.getByRole('button', { name: 'Close' }).click()
    await expect.poll(() => page.url()).not.toContain('code=')
    await page.goBack()
    expect(page.url()).not.toContain('tab=queue')
  })

  test('the theme follows the system, can be overridden, and recolours the charts', async () => {
    const page = await open('', { colorScheme: 'dark' })
    const lineColour = () =>
      chartNamed(page, 'Erosion').evaluate(
        ({ chart }) => chart.data.datasets.find(({ label }) => label === 'Erosion').borderColor,
      )
    expect(await lineColour()).toBe('#56b4e9')
    await page.getByRole('button', { name: 'Switch to the light theme' }).click()
    await expect.poll(lineColour).toBe('#0072b2')
    await page.reload()
    expect(await lineColour()).toBe('#0072b2')
  })

  test('a chart downloads as a PNG', async () => {
    const page = await open()
    const { name, bytes } = await download(page, page.getByRole('button', { name: /PNG: Erosion/ }))
    expect([name, bytes.toString('latin1', 1, 4), bytes.readUInt32BE(16)]).toEqual([
      expect.stringMatching(/^erosion-of-shop-main-at-\w{8}-by-the-paper-s-ruler\.png$/),
      'PNG',
      2200,
    ])
  })

  test('a scan that is gone says so', async () => {
    const page = await openPage(`${server.url}/scans/99`)
    expect(await page.getByRole('alert').innerText()).toContain('There is no scan 99.')
  })

  test('the Method page lists the rules that the command does', async () => {
    const page = await openPage(`${server.url}/method`)
    await page.locator('summary > code').first().waitFor()
    const printed = csvRows((await slopeline(['rules', '--format', 'csv'])).stdout).map(({ rule }) => rule)
    expect(await page.locator('summary > code').allTextContents()).toEqual(printed)
  })
})
