import { afterAll, expect, onTestFinished, test } from 'vitest'
import { settingsSchema } from '../../../core/input/schemas.ts'
import { openDatabase } from '../../../db/database.ts'
import { deleteScan } from '../../../db/deletion.ts'
import { listScans } from '../../../db/scans.ts'
import { JobQueue } from '../../../server/app/job-queue.ts'
import { decideFate } from '../../../server/jobs/watcher.ts'
import { parseSource } from '../../../server/sources/git/source.ts'
import { manyFiles, plainLines } from '../../support/code.ts'
import { serveGit } from '../../support/git-server.ts'
import { createRepo, scratch } from '../../support/repo.ts'
import { column, repoWith, rowCount, scan } from '../../support/scan.ts'
import { newDb } from '../../support/slopeline.ts'

const db = openDatabase(newDb())
const queue = new JobQueue(db.name, 1)
afterAll(() => queue.close())

const start = (path, settings = {}) => queue.start(parseSource(path), settingsSchema.parse(settings))
const scansOf = ({ source }) => listScans(db).filter(({ repo }) => repo.source === source)

test('a job is either cancelled or committed, whichever came first', () => {
  for (const order of [
    ['cancelled', 'committed'],
    ['committed', 'cancelled'],
  ]) {
    const fate = new Int32Array(1)
    expect([...order, ...order].map((next) => decideFate(fate, next))).toEqual([true, false, true, false])
  }
})

test('a cancel in the last phase stores nothing, and one that comes too late is not shown', async () => {
  const { path } = repoWith(manyFiles(60))
  const early = start(path)
  await expect.poll(() => early.job.progress.phase, { interval: 1 }).toBe('saving')
  queue.remove(early.job.id)
  const shown = early.job.state
  await early.finished
  expect([early.job.state, scansOf(early.job).length]).toEqual(
    shown === 'cancelled' ? ['cancelled', 0] : ['done', 1],
  )

  const late = start(path, { samples: 1 })
  // This thread does not yield, so the queue has not heard of the end when the cancel comes.
  const storedCount = scansOf(late.job).length
  await new Promise((resolve) => setImmediate(resolve))
  while (scansOf(late.job).length === storedCount)
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5)
  queue.remove(late.job.id)
  expect([late.job.state, (await late.finished).state]).toEqual(['running', 'done'])
})

test('a scan that is deleted while its rescan downloads or waits stays deleted, and the others go on', async () => {
  const parent = scratch()
  const repo = createRepo({ parent })
  repo.commit({ 'a.py': plainLines(1) })
  let held
  const remote = await serveGit(parent, (_request, _response, pass) => (held ? held.push(pass) : pass()))
  onTestFinished(remote.close)
  const startAll = () => [1, 2, 3].map((samples) => start(`${remote.url}/project`, { samples }))
  const ended = (handles) => Promise.all(column(handles, 'finished'))
  const ids = (await ended(startAll())).map(({ outcome }) => outcome.scanId)
  repo.commit({ 'a.py': plainLines(2) })
  held = []
  const rescans = startAll()
  await expect.poll(() => held.length).toBe(1)

  // As another process would, with no word to this queue.
  for (const id of ids.slice(0, 2)) deleteScan(db, id)
  const [pass] = held
  held = undefined
  pass()

  expect(column(await ended(rescans), 'state')).toEqual(['cancelled', 'cancelled', 'done'])
  expect(column(scansOf(rescans[0].job), 'id')).toEqual(ids.slice(2))
})

test('a waiting scan that is cancelled is at once no longer listed, and a failed one leaves nothing', async () => {
  const stalled = await serveGit(scratch(), () => undefined)
  onTestFinished(stalled.close)
  const before = ['scans', 'repos'].map((table) => rowCount(db, table))
  const [running, waiting, failing] = [
    start(`${stalled.url}/a`),
    start(`${stalled.url}/b`),
    start(repoWith().path),
  ]
  queue.remove(waiting.job.id)
  expect(rowCount(db, 'scans')).toBe(before[0] + 2)
  queue.remove(running.job.id)
  expect((await failing.finished).state).toBe('failed')
  expect(['scans', 'repos', 'leases'].map((table) => rowCount(db, table))).toEqual([...before, 0])
})

test.each([
  ['in this process', () => queue.dropDeleted(), 'cancelled'],
  ['by another', () => undefined, 'running'],
])('a ledger stores nothing once its scan is deleted %s', async (_, tellQueue, stateAtOnce) => {
  const parent = scratch()
  const repo = createRepo({ parent })
  for (const lines of [1, 2]) repo.commit({ 'a.py': plainLines(lines) })
  let held
  const remote = await serveGit(parent, (_request, _response, pass) => (held ? held.push(pass) : pass()))
  onTestFinished(remote.close)
  const url = `${remote.url}/project`
  // This queue has not seen the pack, so the ledger waits for a download.
  const { scanId, scan: stored } = await scan({ path: url }, { db })
  await scan({ path: url }, { db, exclude: ['b.py'] })
  held = []
  const { job, finished } = queue.start(parseSource(url), stored.settings, {
    scanId,
    stretch: { from: null, to: null, latest: 5 },
  })
  await expect.poll(() => held.length).toBe(1)

  deleteScan(db, scanId)
  tellQueue()
  expect(job.state).toBe(stateAtOnce)
  const [pass] = held
  held = undefined
  pass()
  expect([(await finished).state, rowCount(db, 'ledger_commits')]).toEqual(['cancelled', 0])
})

test('a lease that could not be released, as on a full disk, is released after the next job', async () => {
  db.exec("CREATE TRIGGER refuse BEFORE DELETE ON leases BEGIN SELECT RAISE(ABORT, 'no room'); END")
  const failed = await start(repoWith().path).finished
  db.exec('DROP TRIGGER refuse')
  expect([failed.state, rowCount(db, 'leases')]).toEqual(['failed', 1])
  await start(repoWith({ 'a.py': plainLines(1) }).path).finished
  expect(rowCount(db, 'leases')).toBe(0)
})
