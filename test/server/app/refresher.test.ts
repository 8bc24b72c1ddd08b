import { renameSync } from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { openDatabase } from '../../../db/database.ts'
import { updateNotes } from '../../../db/notes.ts'
import { getScan } from '../../../db/scans.ts'
import { JobQueue } from '../../../server/app/job-queue.ts'
import { Refresher } from '../../../server/app/refresher.ts'
import { plainLines } from '../../support/code.ts'
import { repoWith, scan } from '../../support/scan.ts'
import { newDb } from '../../support/slopeline.ts'

const INTERVAL_MS = 900_000

test('a scan is kept up to date only once asked, and each failure doubles the wait', async () => {
  const [db, repo] = [openDatabase(newDb()), repoWith({ 'a.py': plainLines(1) })]
  const { scanId } = await scan(repo, { db })
  const queue = new JobQueue(db.name)
  onTestFinished(() => queue.close())
  const refresher = new Refresher(db, queue)
  const after = (intervals) => refresher.refreshDue(Date.now() + intervals * INTERVAL_MS)
  const [first, second] = [repo.git('rev-parse', 'HEAD'), repo.commit({ 'a.py': plainLines(2) })]
  await after(1)
  expect(getScan(db, scanId).head).toBe(first)
  updateNotes(db, getScan(db, scanId), { isKeptFresh: true })
  await after(1)
  expect(getScan(db, scanId).head).toBe(second)

  renameSync(repo.path, `${repo.path}-gone`)
  const complain = vi.spyOn(console, 'error').mockImplementation(() => undefined)
  const tried = []
  for (let intervals = 2; intervals <= 16; intervals++) {
    complain.mockClear()
    await after(intervals)
    if (complain.mock.calls.length > 0) tried.push(intervals)
  }
  expect(tried).toEqual([2, 4, 8, 16])
})
