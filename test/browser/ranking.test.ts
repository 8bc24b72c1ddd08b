import { afterAll, beforeAll, expect, test } from 'vitest'
import { MIN_READING_MS } from '../../core/analysis/ranking/votes.ts'
import { openDatabase } from '../../db/database.ts'
import { appendVote } from '../../db/votes.ts'
import { startServerWithClock } from '../support/app.ts'
import { seriousFaultsOn } from '../support/axe.ts'
import { describeInBrowser, download, openPage } from '../support/browser.ts'
import { authorOf, rivalRepos, sloppierOf } from '../support/rivals.ts'
import { column, repoWith } from '../support/scan.ts'
import { csvRows, slopeline } from '../support/slopeline.ts'
import { vote } from '../support/votes.ts'

const KEYS = { left: 'ArrowLeft', right: 'ArrowRight' }

const sectionOf = (page) => page.getByRole('region', { name: 'Index' })

/** Each repository with its index, from the top. */
const standingsOn = (page) =>
  page
    .getByLabel('Ranking')
    .locator('tbody tr')
    .evaluateAll((rows) =>
      rows.map((row) => `${row.cells[1].innerText} ${row.querySelector('strong').innerText}`),
    )

/** Does something that brings a new pair, and gives the pair as the page shows it. */
async function nextPair(page, act) {
  const [response] = await Promise.all([page.waitForResponse(/ranking\/pairs/), act()])
  await page.locator('dialog [aria-busy=false]').waitFor()
  const [left, right] = await page.getByRole('group', { name: /^Code of/ }).allInnerTexts()
  return { ...(await response.json()), left, right }
}
const startVoting = (page) => nextPair(page, () => page.getByRole('button', { name: 'Vote blind' }).click())

describeInBrowser('the index', () => {
  let server, alder, birch, cedar
  const open = (query, options) => openPage(`${server.url}/compare?${query}`, options)

  beforeAll(async () => {
    server = await startServerWithClock()
    ;[alder, birch, cedar] = column(rivalRepos(), 'path')
    const script = repoWith({ 'a.ts': 'function f() {\n  run()\n}\n' })
    await slopeline(['scan', alder, birch, cedar, script.path, '--jobs', '1'], server)
  })
  afterAll(() => server.stop())

  test.each([
    ['scans=1,2', 'It takes 3 repositories to rank'],
    ['scans=1,2,4', 'No vote can reach project'],
    ['scans=1,2,3&folder=data.py', 'There is nothing to vote on'],
    ['scans=1,2,4&language=python', 'The filters leave no code in project'],
  ])('%s says what is missing: %s', async (query, words) => {
    const section = sectionOf(await open(query))
    await expect.poll(() => section.innerText()).toContain(words)
  })

  test('votes cast by keyboard bring the second lens in, and move the index', async () => {
    const db = openDatabase(server.db)
    // Nine votes each, all drawn, so that the ratings move only by what happens in the browser.
    const earlier = [
      ...Array(5).fill([alder, birch]),
      ...Array(4).fill([alder, cedar]),
      ...Array(4).fill([birch, cedar]),
    ]
    for (const [left, right] of earlier) appendVote(db, vote(left, right, 'both'))
    const page = await open('scans=1,2,3')
    await sectionOf(page).getByText('Mechanical only', { exact: true }).waitFor()
    expect(await standingsOn(page)).toEqual(['alder 100', 'birch 67', 'cedar 67'])

    await startVoting(page)
    expect(await page.getByRole('dialog').innerText()).not.toMatch(/alder|birch|cedar|\.py/)
    let pair = await nextPair(page, () => page.keyboard.press('s'))
    const pressed = ['s']
    while (pair.votesToGo > 0) {
      const hasCedar = [pair.left, pair.right].map(authorOf).includes('cedar')
      if (hasCedar) server.advanceClock(MIN_READING_MS)
      pressed.push(hasCedar ? KEYS[sloppierOf(pair)] : 's')
      pair = await nextPair(page, () => page.keyboard.press(pressed.at(-1)))
    }
    const cast = pressed.filter((key) => key !== 's').length
    expect(await page.getByRole('dialog').getByRole('status').innerText()).toContain(`${cast} votes counted`)
    await page.keyboard.press('Escape')

    // Cedar won all its votes, so it has the top rating: 0.4 · 100 + 0.6 · 67.
    await sectionOf(page).getByText('Vote and metrics', { exact: true }).waitFor()
    expect((await standingsOn(page))[0]).toBe('cedar 80')
    expect(await sectionOf(page).innerText()).toMatch(
      /\+13 by your votes[^]*cedar reads better than it measures/,
    )
    const { bytes } = await download(page, page.getByRole('link', { name: 'Votes CSV' }))
    expect(column(csvRows(bytes), 'counted').slice(earlier.length)).toEqual(
      pressed.map((key) => String(key !== 's')),
    )
  })

  test.each([
    ['light', 1440],
    ['dark', 390],
  ])(
    'the ranking and the vote have no serious accessibility fault: %s, %i px',
    async (colorScheme, width) => {
      const page = await open('scans=1,2,3', { colorScheme, viewport: { width, height: 900 } })
      await page.getByLabel('Ranking').waitFor()
      expect(await seriousFaultsOn(page)).toEqual([])
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width)
      await startVoting(page)
      expect(await seriousFaultsOn(page)).toEqual([])
    },
  )

  test('a vote that finds the server gone says so', async () => {
    const page = await open('scans=1,2,3')
    await startVoting(page)
    await server.stop()
    await page.keyboard.press('b')
    expect(await page.getByRole('dialog').getByRole('alert').innerText()).toContain('not answering')
  })
})
