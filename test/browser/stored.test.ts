import { expect, onTestFinished, test } from 'vitest'
import { openDatabase } from '../../db/database.ts'
import { deleteScan } from '../../db/deletion.ts'
import { listScans } from '../../db/scans.ts'
import { describeInBrowser, openPage } from '../support/browser.ts'
import { branchOff, check } from '../support/check.ts'
import { plainLines } from '../support/code.ts'
import { serveGit } from '../support/git-server.ts'
import { createRepo, scratch } from '../support/repo.ts'
import { column, repoWith, rowCount, scan } from '../support/scan.ts'
import { startServer } from '../support/slopeline.ts'

async function freshServer(options = {}) {
  const server = await startServer(options)
  onTestFinished(() => server.stop())
  return { ...server, db: openDatabase(server.db) }
}

describeInBrowser('the list of repositories', () => {
  test('follows what others store, and its bins delete only what was shown', async () => {
    const { url, db } = await freshServer()
    const repo = repoWith({ 'a.py': plainLines(1) }, { 'a.py': plainLines(2) })
    const page = await openPage(url)
    await page.getByText('No repository yet').waitFor()
    await scan(repo, { db })
    await page.getByRole('button', { name: 'Delete project' }).click()

    const added = await scan(repo, { db, samples: 1 })
    await page.getByText('1 samples').waitFor({ state: 'attached' })
    await page.getByRole('dialog').getByRole('button', { name: 'Delete', exact: true }).click()
    await page.getByRole('dialog').waitFor({ state: 'detached' })
    expect(column(listScans(db), 'id')).toEqual([added.scanId])

    deleteScan(db, added.scanId)
    await check(branchOff({ 'secret.py': plainLines(3) }), { db })
    await page.getByText('No repository yet').waitFor()
    await page.getByText('1 repository in the cache').click()
    await page.getByRole('button', { name: 'Delete the cache of project' }).click()
    await page.getByText('in the cache').waitFor({ state: 'detached' })
    expect(['repos', 'blobs'].map((table) => rowCount(db, table))).toEqual([0, 0])
  })

  test('offers to finish the scans that were running or waiting when the server stopped', async () => {
    const parent = scratch()
    for (const name of ['a', 'b', 'c'])
      createRepo({ parent, name }).commit({ 'src/a.py': plainLines(1), 'b.py': plainLines(2) })
    let isStalled = true
    const remote = await serveGit(parent, (_request, _response, pass) => isStalled || pass())
    onTestFinished(remote.close)
    const stopped = await startServer({
      args: ['a', 'b', 'c/-/tree/main/src'].map((path) => `${remote.url}/${path}`),
    })
    await stopped.stop()
    isStalled = false

    const { url, db } = await freshServer({ db: stopped.db })
    const page = await openPage(url)
    await page.getByText('3 scans were interrupted: a, b, c.').waitFor()
    await page.getByRole('button', { name: 'Finish them' }).click()

    await page.getByRole('heading', { name: '3 repositories' }).waitFor()
    expect(await page.getByText('interrupted').count()).toBe(0)
    expect(listScans(db).flatMap(({ settings }) => settings.include)).toEqual([
      expect.stringContaining('src'),
    ])
  })
})
