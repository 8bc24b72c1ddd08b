import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { chartNamed, describeInBrowser, openPage } from '../support/browser.ts'
import { functionWithCc } from '../support/code.ts'
import { createRepo, scratch } from '../support/repo.ts'
import { slopeline, startServer } from '../support/slopeline.ts'

const REVERSE = '\u202e'

/** The page's title and text, with its tooltips and its labels for screen readers. */
const shownOn = (page) =>
  page.evaluate(() => {
    const labelled = [...document.querySelectorAll('[title], [aria-label]')]
    const labels = labelled.flatMap((element) => [element.title, element.ariaLabel])
    return [document.title, document.body.innerText, ...labels].join('\n')
  })

describeInBrowser('a character that reverses text', () => {
  test('is spelled out in pages, charts, code and the report, and links still work', async () => {
    const repo = createRepo({ name: `shop${REVERSE}`, branch: `main${REVERSE}` })
    for (const cc of [4, 9, 16]) {
      const code = `${functionWithCc('route', cc)}    # note${REVERSE}\n`
      repo.commit({ [`src${REVERSE}/app.py`]: code }, { subject: `Grow${REVERSE} it` })
    }
    const server = await startServer()
    onTestFinished(() => server.stop())
    const report = join(scratch(), 'report.html')
    await slopeline(['scan', repo.path, '--format', 'html', '-o', report], { db: server.db })

    const page = await openPage(`${server.url}/scans/1?tab=samples`)
    const widthOf = (text) =>
      chartNamed(page, 'Erosion').evaluate(({ chart }, label) => chart.ctx.measureText(label).width, text)
    expect(await widthOf(REVERSE)).toBe(await widthOf('\\u202e'))
    await page.getByRole('link', { name: 'View code' }).first().click()
    await page.getByText('# note\\u202e').first().waitFor()
    const reportPage = await openPage(pathToFileURL(report).href)
    await chartNamed(reportPage, 'Erosion').waitFor()

    for (const shown of [await shownOn(page), await shownOn(reportPage)]) {
      expect(shown).not.toContain(REVERSE)
      for (const text of ['shop', 'main', 'src', 'Grow']) expect(shown).toContain(`${text}\\u202e`)
    }
  })
})
