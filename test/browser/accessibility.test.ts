import { afterAll, beforeAll, expect, test } from 'vitest'
import { seriousFaultsOn } from '../support/axe.ts'
import { describeInBrowser, openPage } from '../support/browser.ts'
import { haystack } from '../support/ledger.ts'
import { slopeline, startServer } from '../support/slopeline.ts'
import { decayingRepo, improvingRepo } from '../support/stories.ts'

/** Each view, with some text that shows it has loaded. */
const VIEWS = [
  ['/', '3 repositories'],
  ['/scans/1?from=2&to=3', 'CC 9 → CC 16'],
  ['/scans/1?tab=queue', 'Functions, by mass'],
  ['/scans/1?tab=folders', 'Share of tangled mass'],
  ['/scans/1?tab=samples', 'Files scored'],
  ['/scans/1?code=2:1-9:src/app.py|3:1-16:src/app.py', 'route_14'],
  ['/scans/3?tab=commits', 'CC 4 → CC 16'],
  ['/compare?scans=1,3&x=agents', 'Steady use began'],
  ['/scans/1?against=panel&ruler=paper&details=true', 'In the Python panel'],
  ['/compare?scans=1,2&against=panel', 'Percentiles in the panel'],
  ['/compare?scans=1,2', 'Where each is heading'],
  ['/method?rule=keys', 'list-of-keys-view'],
]

describeInBrowser('every view', () => {
  let server
  beforeAll(async () => {
    server = await startServer()
    await slopeline(['scan', decayingRepo().path, improvingRepo().path, haystack().path, '--jobs', '1'], {
      db: server.db,
    })
  })
  afterAll(() => server.stop())

  test.each([
    ['light', 1440],
    ['dark', 390],
  ])('has no serious accessibility fault and fits the window: %s, %i px', async (colorScheme, width) => {
    const page = await openPage(server.url, { colorScheme, viewport: { width, height: 900 } })
    for (const [path, text] of VIEWS) {
      await page.goto(server.url + path)
      await page.getByText(text).first().waitFor()
      expect(await seriousFaultsOn(page), path).toEqual([])
      expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(width)
    }
  })
})
