import { rmSync } from 'node:fs'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { describeInBrowser, openPage, pointOf } from '../support/browser.ts'
import { clonedFunctions } from '../support/code.ts'
import { newDb, slopeline, startServer } from '../support/slopeline.ts'
import { decayingRepo } from '../support/stories.ts'

describeInBrowser('from a chart to the code, with the repository out of reach', () => {
  let server
  let head
  const open = (query = '', options = {}) => openPage(`${server.url}/scans/1${query}`, options)
  const codeIn = (page) => page.getByRole('dialog').getByRole('group', { name: /^Code of/ })

  beforeAll(async () => {
    const repo = decayingRepo()
    repo.git('remote', 'add', 'origin', 'git@github.com:acme/shop.git')
    head = repo.commit({
      'src/io|<b>.py': `${clonedFunctions(2)}names = list(table.keys())  # <b>bold</b>\n`,
    })
    const db = newDb()
    await slopeline(['scan', repo.path], { db })
    rmSync(repo.path, { recursive: true })
    server = await startServer({ db })
  })
  afterAll(() => server.stop())

  test('two clicks: a point, its mover, the function before and after', async () => {
    const page = await open()
    await page.mouse.click(...(await pointOf(page, 'Erosion', 3)))
    const movers = page.getByLabel('Erosion movers')
    await expect.poll(() => movers.innerText()).toMatch(/route[^]*CC 9 → CC 16[^]*\+0\.8889/)

    await movers.getByRole('link', { name: 'route' }).click()

    await codeIn(page).nth(1).waitFor()
    await expect.poll(() => codeIn(page).count()).toBe(2)
    const [before, after] = await codeIn(page).allInnerTexts()
    expect([
      before.includes('item.route_7'),
      before.includes('item.route_14'),
      after.includes('item.route_14'),
    ]).toEqual([true, false, true])
    expect(await codeIn(page).locator('[data-kind=keyword]').first().innerText()).toBe('def')
    await page.keyboard.press('Escape')
    await expect.poll(() => page.url()).not.toContain('code=')
  })

  test('dragging chooses a span, and dilution is shown as such', async () => {
    const page = await open('?ruler=paper')
    await page.mouse.move(...(await pointOf(page, 'Verbosity', 3)))
    await page.mouse.down()
    await page.mouse.move(...(await pointOf(page, 'Verbosity', 5)))
    await page.mouse.up()
    await expect.poll(() => page.url()).toContain('from=3&to=5')
    await expect
      .poll(() => page.getByLabel('Erosion movers').innerText())
      .toMatch(/No function above CC 10 changed[^]*Dilution, not repair/)
    await expect.poll(() => page.getByLabel('Size movers').innerText()).toMatch(/\+6[^]*\+11[^]*−5/)
  })

  test('the review queue opens clones side by side, and advice with its reason', async () => {
    const page = await open('?tab=queue')
    await page.getByText(/At CC 10, erosion would go from 0\.837 to 0\.000/).waitFor()
    await page.getByRole('link', { name: '2 copies of 5 lines' }).click()
    await expect.poll(() => codeIn(page).count()).toBe(2)
    expect(
      await codeIn(page).nth(1).locator('.line.clone:not(.outside) .line-number').allInnerTexts(),
    ).toEqual(['6', '7', '8', '9', '10'])
    expect(await page.getByRole('link', { name: 'Open on GitHub' }).nth(1).getAttribute('href')).toBe(
      `https://github.com/acme/shop/blob/${head}/src/io%7C%3Cb%3E.py#L6-L10`,
    )
    await page.goBack()
    await page.getByRole('link', { name: 'list-of-keys-view' }).click()
    expect(await codeIn(page).innerText()).toMatch(/list-of-keys-view[^]*# <b>bold<\/b>/)
    expect(await codeIn(page).locator('b').count()).toBe(0)
  })

  test('folders open down to a file', async () => {
    const page = await open('?tab=folders')
    expect(await page.getByRole('row', { name: /^src\// }).innerText()).toContain('100%')
    await page.getByRole('link', { name: 'src/', exact: true }).click()
    await page.getByRole('link', { name: 'util.py' }).click()
    expect(await codeIn(page).innerText()).toContain('def helper(item):')
  })

  test('the map zooms to a folder, and opens a file', async () => {
    const page = await open('?tab=folders')
    await page.locator('.map a', { hasText: 'src/' }).click({ position: { x: 10, y: 8 } })
    await expect.poll(() => page.url()).toContain('within=src')
    await page.locator('.map a', { hasText: 'app.py' }).click()
    expect(await codeIn(page).innerText()).toContain('def route(item):')
  })

  test('the folder filter takes the Folders tab with it', async () => {
    const page = await open('?tab=folders&within=src&ruler=paper')
    await page.getByRole('combobox', { name: 'Folder' }).selectOption('tests')
    await expect.poll(() => page.getByLabel('Folders and files').innerText()).toContain('test_app.py')
  })

  test('an alert is copied as a brief, dismissed with a reason, and restored', async () => {
    const page = await open('', { permissions: ['clipboard-read', 'clipboard-write'] })
    const alert = page.getByRole('article').filter({ hasText: 'route went from CC 9 to 16' })
    await alert.getByRole('button', { name: 'Copy brief' }).click()
    await alert.getByText('Copied').waitFor()
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
      /^## `route` in `src\/app.py`[^]*Next step: Move 6 of its 15 decisions/,
    )

    await alert.getByRole('button', { name: 'Dismiss…' }).click()
    await page.getByLabel('Reason').fill('   ')
    await page.keyboard.press('Enter')
    expect(await alert.getByRole('alert').innerText()).toBe('Say in a few words why this is fine.')
    await page.getByLabel('Reason').fill('A plain list of checks')
    expect(await alert.locator('pre').innerText()).toMatch(/^"\w{8}": "A plain list of checks"$/)
    await page.keyboard.press('Enter')
    await alert.waitFor({ state: 'detached' })
    expect(await page.evaluate(() => document.activeElement.id)).toBe('alerts')
    await page.reload()
    await page.getByRole('button', { name: 'Dismissed' }).click()
    expect(await alert.innerText()).toContain('Dismissed: A plain list of checks')

    await alert.getByRole('button', { name: 'Restore' }).click()
    await page.getByText('No alert has been dismissed.').waitFor()
  })
})
