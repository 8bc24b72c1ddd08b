import { readFileSync } from 'node:fs'
import { afterAll, afterEach, describe, expect } from 'vitest'
import { browserPath, launchBrowser } from './chromium.ts'

let browser
const contexts = []
const pageErrors = []

afterEach(async () => {
  await Promise.all(contexts.splice(0).map((context) => context.close()))
  expect(pageErrors.splice(0)).toEqual([])
})
afterAll(() => browser?.close())

/** Without a browser these are skipped, and test/browser/available.test.ts says so. */
export const describeInBrowser = describe.skipIf(!browserPath)

/** A fresh page. An exception in it, or a breach of its content security policy, fails the test. */
export async function openPage(url, options = {}) {
  browser ??= await launchBrowser()
  const context = await browser.newContext({
    viewport: { width: 1440, height: 1000 },
    reducedMotion: 'reduce',
    ...options,
  })
  contexts.push(context)
  const page = await context.newPage()
  page.setDefaultTimeout(30_000)
  page.on('pageerror', (error) => pageErrors.push(error.message))
  page.on(
    'console',
    (message) => message.text().includes('Content Security Policy') && pageErrors.push(message.text()),
  )
  await page.goto(url)
  return page
}

export const chartNamed = (page, title) => page.locator(`canvas[aria-label^="${title}"]`)

/** The y values that a chart is drawing, by series. */
export const seriesOf = (page, title) =>
  chartNamed(page, title).evaluate(({ chart }) =>
    Object.fromEntries(chart.data.datasets.map(({ label, data }) => [label, data.map(({ y }) => y)])),
  )

/** Where on the screen a sample of a trajectory chart is, once the chart is in view. */
export async function pointOf(page, title, index) {
  await chartNamed(page, title).scrollIntoViewIfNeeded()
  return chartNamed(page, title).evaluate((canvas, position) => {
    const { left, top, height } = canvas.getBoundingClientRect()
    return [
      left + canvas.chart.scales.x.getPixelForValue(canvas.chart.data.datasets[0].data[position].x),
      top + height / 2,
    ]
  }, index - 1)
}

export async function download(page, locator) {
  const [file] = await Promise.all([page.waitForEvent('download'), locator.click()])
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) }
}

/** Opens a menu, and gives one of its items. */
export async function itemOf(page, menu, name) {
  await page.getByRole('button', { name: menu, exact: true }).click()
  return page.getByRole('group', { name: menu, exact: true }).getByText(name, { exact: true })
}

export const choose = async (page, menu, name) => (await itemOf(page, menu, name)).click()
