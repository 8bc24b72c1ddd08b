import { writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { chartNamed, describeInBrowser, download, openPage, seriesOf, itemOf } from '../support/browser.ts'
import { functionWithCc, plainLines } from '../support/code.ts'
import { longRepo } from '../support/ledger.ts'
import { scratch } from '../support/repo.ts'
import { csvRows, slopeline, startServer } from '../support/slopeline.ts'
import { decayingRepo, HOSTILE_SUBJECT, improvingRepo } from '../support/stories.ts'

const namesIn = (page) => page.getByLabel('Compared scans').getByRole('rowheader').allInnerTexts()

/** Opens exported bytes as a file, with the network off, and notes anything that it asks for. */
async function openOffline(bytes) {
  const file = join(scratch(), 'report.html')
  writeFileSync(file, bytes)
  const page = await openPage('about:blank', { offline: true })
  const requests = []
  page.on('request', (request) => /^(file|data):/.test(request.url()) || requests.push(request.url()))
  await page.goto(pathToFileURL(file).href)
  return { page, requests }
}

describeInBrowser('comparing', () => {
  let server, shop, tidy
  const open = (query) => openPage(`${server.url}/compare?${query}`)

  beforeAll(async () => {
    ;[shop, tidy, server] = [decayingRepo(), improvingRepo(), await startServer()]
    const more = Array.from({ length: 5 }, (_, number) => improvingRepo({ name: `service-${number}` }).path)
    await slopeline(['scan', shop.path, tidy.path, ...more, '--jobs', '1'], { db: server.db })
    await slopeline(['scan', shop.path, '--since', '1y', '--exclude', 'web'], { db: server.db })
  })
  afterAll(() => server.stop())

  test('a pasted list is scanned past its one bad entry, and ticked rows are compared', async () => {
    const empty = await startServer()
    onTestFinished(() => empty.stop())
    const page = await openPage(empty.url)
    const missing = join(scratch(), 'gone')
    await page
      .getByLabel('Git URL or local path')
      .fill(`team,repo\r\n# ours\r\na,${shop.path}\r\n\r\nb,${missing}\r\nc,${tidy.path}\r\nd,${shop.path}/`)
    await page.getByRole('button', { name: 'Scan', exact: true }).click()
    expect(await page.getByRole('alert').innerText()).toContain(`There is nothing at ${missing}`)

    await page.getByLabel('Compare shop').check()
    await page.getByLabel('Compare tidy').check()
    await page.getByRole('button', { name: 'Compare 2' }).click()

    expect(await seriesOf(page, 'Erosion compared')).toEqual({
      shop: [0, 0, 0.8889, 0.8889],
      tidy: [0, 0, 0],
    })
    expect(await page.getByText(/slid fastest/).innerText()).toMatch(
      /^shop got worse in the last eight weeks.* rose in 1 of 2/,
    )
    expect(await page.getByRole('status').count()).toBe(0)
  })

  test('change from the start, the slopes, the map and the sorting, all held by the address', async () => {
    const page = await open('scans=1,2')
    await page.getByRole('button', { name: 'Change from the start' }).click()
    await page.getByRole('button', { name: 'Size', exact: true }).click()
    await page.getByRole('button', { name: 'Size', exact: true }).click()
    await page.reload()

    expect(await seriesOf(page, 'Verbosity, change from the start')).toEqual({
      shop: [0, 0, 0, 0],
      tidy: [0, -0.5, -0.5],
    })
    expect(await namesIn(page)).toEqual(['tidy', 'shop'])
    const dataOf = (title) =>
      chartNamed(page, title).evaluate(({ chart }) =>
        chart.data.datasets.map(({ data }) => data.map(({ x, y }) => [x, y])),
      )
    expect((await dataOf('Verbosity slopes'))[0]).toEqual([
      [0, 0],
      [-0.5, 1],
    ])
    expect(await dataOf('Verbosity by erosion')).toEqual([
      [
        [0, 0],
        [0.5, 0],
      ],
      [
        [0, 0.8889],
        [0, 0],
      ],
    ])
  })

  test('an arrow starts where there is a code base, not at the chance ratios of a few first lines', async () => {
    const own = await startServer()
    onTestFinished(() => own.stop())
    const grown = longRepo([
      { files: { 'a.py': functionWithCc('run', 12) } },
      { files: { 'a.py': plainLines(200) + functionWithCc('run', 2) } },
      { files: { 'a.py': plainLines(210) + functionWithCc('run', 2) } },
    ])
    await slopeline(['scan', grown.path, shop.path, '--jobs', '1'], { db: own.db })
    const page = await openPage(`${own.url}/compare?scans=1,2`)
    expect((await seriesOf(page, 'Erosion compared'))[basename(grown.path)]).toEqual([1, 0, 0])
    expect((await seriesOf(page, 'Verbosity by erosion')).start).toEqual([0, 0])
  })

  test.each([390, 1440])('at %i px, each menu opens inside the window', async (width) => {
    const page = await open('scans=1,2')
    await page.setViewportSize({ width, height: 800 })
    for (const name of ['Export', 'Study']) {
      await page.getByRole('button', { name }).click()
      const box = await page.getByRole('group', { name }).boundingBox()
      expect(box.x).toBeGreaterThanOrEqual(0)
      expect(box.x + box.width).toBeLessThanOrEqual(width)
    }
  })

  test('two ranges of one repository are told apart, with a warning that they were counted differently', async () => {
    const page = await open('scans=1,8')
    expect(Object.keys(await seriesOf(page, 'Erosion compared'))).toEqual([
      'shop',
      'shop (last 1y, without web)',
    ])
    expect((await page.getByRole('status').allInnerTexts()).join()).toMatch(
      /which files count differ[^]*range and sampling differ/,
    )
  })

  test('past six, small multiples take the place of the overlay, and download as a PNG', async () => {
    const page = await open('scans=1,2,3,4,5,6,7')
    const multiples = page.getByRole('img', { name: /^Erosion, for each scan/ })
    await multiples.waitFor()
    expect(await multiples.locator('g').count()).toBe(7)
    await chartNamed(page, 'Verbosity by erosion').waitFor()
    expect(await chartNamed(page, 'Erosion compared').count()).toBe(0)
    const { bytes } = await download(
      page,
      page.getByRole('button', { name: 'Download as PNG: Erosion', exact: true }),
    )
    expect(bytes.toString('latin1', 1, 4)).toBe('PNG')
  })

  test('of many scans the twenty fastest have their verdicts, and the rest come on request', async () => {
    const own = await startServer()
    onTestFinished(() => own.stop())
    const sources = Array.from({ length: 21 }, () => longRepo([{ files: { 'a.py': plainLines(2) } }]).path)
    await slopeline(['scan', ...sources], { db: own.db })
    const page = await openPage(`${own.url}/compare?scans=${sources.map((_, at) => at + 1)}`)
    const verdicts = page.getByLabel('Verdicts').getByRole('heading')
    await expect.poll(() => verdicts.count()).toBe(20)
    await page.getByRole('button', { name: 'Show all 21' }).click()
    await expect.poll(() => verdicts.count()).toBe(21)
  })

  test('the CSVs are those of the command, with a byte-order mark only on request', async () => {
    const page = await open('scans=1,2&ruler=paper')
    const samples = await download(page, await itemOf(page, 'Export', 'Samples CSV'))
    expect(samples.bytes.toString()).toBe(
      (await slopeline(['scan', shop.path, tidy.path, '--format', 'csv'])).stdout,
    )
    await page.getByLabel('For Excel').check()
    const slopes = (await download(page, await itemOf(page, 'Export', 'Slopes CSV'))).bytes.toString()
    expect([slopes[0], csvRows(slopes.slice(1)).length]).toEqual(['\uFEFF', 6])
  })

  test("a repository's report opens offline, with its charts, verdict and alerts", async () => {
    const dashboard = await openPage(`${server.url}/scans/1`)
    const { bytes } = await download(dashboard, await itemOf(dashboard, 'Export', 'Report'))
    expect(bytes.toString()).toBe((await slopeline(['scan', shop.path, '--format', 'html'])).stdout)

    const { page, requests } = await openOffline(bytes)

    expect((await seriesOf(page, 'Erosion')).Erosion).toEqual([0, 0, 8 / 9, 8 / 9])
    await expect
      .poll(() => page.locator('main').innerText())
      .toMatch(/Getting worse[^]*Fix first[^]*route went from CC 9 to 16/)
    expect(await page.getByRole('cell', { name: HOSTILE_SUBJECT }).count()).toBe(1)
    await page.getByLabel('Search the alerts').fill('nothing')
    await page.getByText('No alert matches.').waitFor()
    expect([await page.title(), requests]).toEqual(['shop · Slopeline report', []])
  })

  test('a report opens on the view that it was exported from, and a row carries the filters', async () => {
    const dashboard = await open('scans=1,2&y=change&tests=false')
    expect(
      await dashboard.getByLabel('Table').getByRole('link', { name: 'shop' }).getAttribute('href'),
    ).toContain('tests=false')
    const { name, bytes } = await download(dashboard, await itemOf(dashboard, 'Export', 'Report'))
    const { page } = await openOffline(bytes)
    expect(name).toMatch(/^slopeline-comparison-shop-tidy-.*tests\.html$/)
    expect((await seriesOf(page, 'Size, in lines, change')).shop).toEqual([0, 5, 22, 22])
  })

  test("a comparison's report opens offline, and its controls work", async () => {
    const { stdout } = await slopeline(
      ['scan', shop.path, tidy.path, '--format', 'html', '--ruler', 'paper'],
      { db: server.db },
    )
    const { page, requests } = await openOffline(stdout)
    await page.getByRole('button', { name: 'Change from the start' }).click()
    await expect
      .poll(() => seriesOf(page, 'Size, in lines, change'))
      .toEqual({ shop: [0, 5, 22, 17], tidy: [0, 0, 0] })
    expect(await page.locator('main').textContent()).toMatch(
      /shop slid fastest[^]*route went from CC 9 to 16/,
    )
    expect(requests).toEqual([])
  })
})
