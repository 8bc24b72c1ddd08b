import { afterAll, beforeAll, expect, test } from 'vitest'
import { medianSlope, panelBy } from '../../core/rulers/panels/panels.ts'
import { meanOf } from '../../core/rulers/panels/statistics.ts'
import { formatPercent, formatSlope } from '../../core/model/format.ts'
import { AUTHORS } from '../../core/rulers/reference.ts'
import { chartNamed, describeInBrowser, openPage } from '../support/browser.ts'
import { repoWith } from '../support/scan.ts'
import { slopeline, startServer } from '../support/slopeline.ts'
import { decayingRepo, improvingRepo } from '../support/stories.ts'

const python = panelBy('paper', 'python')
const EROSION_MEANS = AUTHORS.map((author) => meanOf(python[author].map(({ erosion }) => erosion)))
const SIZE_SLOPES = AUTHORS.map((author) => medianSlope(python[author], 'loc'))

/** The values at which a chart draws its reference lines. */
const linesOf = (page, title) =>
  chartNamed(page, title).evaluate(({ chart }) =>
    chart.config.options.plugins.annotation.annotations.flatMap(({ value }) => value ?? []),
  )
const choosePanel = (page) => page.getByRole('button', { name: 'Panel', exact: true }).click()

describeInBrowser('the panels', () => {
  let server
  beforeAll(async () => {
    server = await startServer()
    const script = repoWith({ 'main.ts': 'export const one = 1\n' })
    await slopeline(['scan', decayingRepo().path, improvingRepo().path, script.path, '--jobs', '1'], server)
  })
  afterAll(() => server.stop())

  test('a repository is held against its panel on request, and its grade stays', async () => {
    const page = await openPage(`${server.url}/scans/1?ruler=paper`)
    expect(await linesOf(page, 'Erosion')).toEqual([0.31, 0.68])
    const verdict = await page.getByLabel('Verdict').innerText()

    await choosePanel(page)
    await page.reload()

    expect(await linesOf(page, 'Erosion')).toEqual(EROSION_MEANS)
    // No line is flagged, and erosion is 8/9: under and over every human repository.
    expect(await page.getByLabel('Standing in the panel').innerText()).toMatch(
      /Verbosity\s+percentile 0\s+Erosion\s+percentile 100\s/,
    )
    expect(await page.getByRole('figure').filter({ hasText: 'ΔLOC' }).innerText()).toContain(
      SIZE_SLOPES.map(formatSlope).join('\t'),
    )
    expect(await page.getByLabel('Verdict').innerText()).toBe(verdict)
    await page.getByText(`${formatPercent(35 / 45)} of shop`).waitFor()
  })

  test('the switch changes the ruler of the charts and the downloads, and the address keeps it', async () => {
    const page = await openPage(`${server.url}/scans/1?ruler=paper`)
    await page.getByRole('button', { name: 'Review', exact: true }).click()
    const means = AUTHORS.map((author) =>
      meanOf(panelBy('review', 'python')[author].map(({ erosion }) => erosion)),
    )
    await expect.poll(() => linesOf(page, 'Erosion')).toEqual(means)
    expect(page.url()).toContain('ruler=review')
    expect(await page.locator('a[href*="format=csv"]').first().getAttribute('href')).toContain('ruler=review')
  })

  test('scans of one language are compared against its panel', async () => {
    const page = await openPage(`${server.url}/compare?scans=1,2&ruler=paper`)
    await choosePanel(page)
    await expect.poll(() => linesOf(page, 'Erosion compared')).toEqual(EROSION_MEANS)
    expect(await linesOf(page, 'Size slopes')).toEqual([0, ...SIZE_SLOPES])
    await expect.poll(() => page.url()).toContain('against=panel')
  })

  test('scans that share no panel stay on the published means, and each is placed in its own', async () => {
    const page = await openPage(`${server.url}/compare?scans=1,3&against=panel&ruler=paper`)
    await page.getByText('No one panel suits').waitFor()
    expect(await linesOf(page, 'Erosion compared')).toEqual([0.31, 0.68])
    expect(await page.getByLabel('Percentiles').innerText()).toMatch(
      /shop\s+Python\s+0\s+100\s[^]*project\s+JavaScript\/TypeScript\s+0\s+–/,
    )
  })

  test("the Method page lists each panel's repositories", async () => {
    const page = await openPage(`${server.url}/method`)
    await page.getByRole('button', { name: 'The paper’s ruler' }).click()
    await page.getByLabel('Panels', { exact: true }).locator('summary').first().click()
    expect((await page.getByLabel('Python projects').getByRole('rowheader').allInnerTexts()).sort()).toEqual(
      [...python.human, ...python.agent].map(({ repository }) => repository).sort(),
    )
  })
})
