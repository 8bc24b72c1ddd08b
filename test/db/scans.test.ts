import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, statSync } from 'node:fs'
import { expect, test } from 'vitest'
import { NO_FILTERS } from '../../core/select/filters.ts'
import { openDatabase } from '../../db/database.ts'
import { deleteRepo, deleteScan } from '../../db/deletion.ts'
import { enlistScan, listInterrupted, listScans } from '../../db/scans.ts'
import { readOverview, readScanView } from '../../server/app/trajectory.ts'
import { cancelled } from '../../server/jobs/watcher.ts'
import { manyFiles, plainLines } from '../support/code.ts'
import { column, repoWith, rowCount, scan } from '../support/scan.ts'
import { BIN, newDb } from '../support/slopeline.ts'

const SCAN_TABLES = ['leases', 'scans', 'samples', 'sample_files', 'scan_measures', 'derived']
const TABLES = [...SCAN_TABLES, 'repos', 'cached_files', 'blobs', 'measures']
const counts = (db, tables = TABLES) => tables.map((table) => rowCount(db, table))
const small = () => repoWith({ 'a.py': plainLines(1), 'twin.py': plainLines(1) }, { 'b.py': plainLines(2) })

test('a scan outlives its connection', async () => {
  const db = openDatabase(newDb())
  const { scanId, trajectory } = await scan(small(), { db })
  db.close()
  expect(readScanView(openDatabase(db.name), scanId, NO_FILTERS).trajectory).toEqual(trajectory)
})

test('a blob is parsed once, and a rescan keeps its id', async () => {
  const [db, repo] = [openDatabase(newDb()), small()]
  expect(await scan(repo, { db })).toMatchObject({ scanId: 1, parsed: 2 })
  expect(await scan(repo, { db })).toMatchObject({ scanId: 1, parsed: 0, wasUpToDate: true })
  repo.commit({ 'a.py': plainLines(3) })
  expect(await scan(repo, { db })).toMatchObject({ scanId: 1, parsed: 1, samples: { length: 3 } })
  expect(await scan(repo, { db, samples: 2 })).toMatchObject({ parsed: 0, wasUpToDate: false })
  expect(listScans(db)).toHaveLength(2)
})

test("another engine's scan still opens, marked, and its measures are not reused", async () => {
  const [db, repo] = [openDatabase(newDb()), small()]
  await scan(repo, { db })
  db.exec(
    "UPDATE scans SET engine = 'python-0'; UPDATE measures SET engine = 0; UPDATE cached_files SET engine = 0",
  )
  expect(column(readScanView(db, 1, NO_FILTERS).trajectory.warnings, 'code')).toEqual(['old-engine'])
  expect(column(readOverview(db, 1).warnings, 'code')).toEqual(['old-engine'])
  expect(await scan(repo, { db })).toMatchObject({ parsed: 2, warnings: [] })
})

test.each(['history', 'scoring', 'saving'])(
  'a scan that stops while in %s leaves no scan, and the earlier one whole',
  async (last) => {
    const [db, repo] = [openDatabase(newDb()), small()]
    const report = ({ phase }) => {
      if (phase === last) throw cancelled()
    }
    await expect(scan(repo, { db, report })).rejects.toThrow('cancelled')
    expect(counts(db, SCAN_TABLES)).toEqual(SCAN_TABLES.map(() => 0))
    await scan(repo, { db })
    const before = counts(db, SCAN_TABLES)
    repo.commit({ 'c.py': plainLines(5) })
    await expect(scan(repo, { db, report })).rejects.toThrow('cancelled')
    expect(counts(db, SCAN_TABLES)).toEqual(before)
  },
)

test.each(['sampling', 'saving'])('a repository that is deleted during %s stays deleted', async (when) => {
  const db = openDatabase(newDb())
  const report = ({ phase }) => phase === when && deleteRepo(db, 1)
  await expect(scan(small(), { db, report })).rejects.toThrow('deleted while it was being scanned')
  expect(counts(db)).toEqual(TABLES.map(() => 0))
})

test('kill -9 leaves an intact database, an interrupted scan, and work for the next', async () => {
  const db = openDatabase(newDb())
  await scan(small(), { db })
  const repo = repoWith(manyFiles(900, 10))
  const child = spawn(process.execPath, [BIN, 'scan', repo.path, '--db', db.name], { stdio: 'ignore' })
  await expect.poll(() => rowCount(db, 'measures'), { interval: 2 }).toBeGreaterThan(2)
  child.kill('SIGKILL')
  await once(child, 'exit')
  expect(db.pragma('integrity_check', { simple: true })).toBe('ok')
  expect(listInterrupted(db)).toMatchObject([{ repo: { source: repo.path } }])
  expect(column(readScanView(db, 1, NO_FILTERS).trajectory.samples, 'lines')).toEqual([2, 4])
  const left = 902 - rowCount(db, 'measures')
  expect(await scan(repo, { db })).toMatchObject({ parsed: left, samples: [{ files: 900 }] })
  expect(listInterrupted(db)).toEqual([])
})

test.each([
  { command: ['inspect', '--ref', 'HEAD~1'] },
  { command: ['scan', '--samples', '2', '--list', 'commits'] },
])(
  'killing $command leaves no interrupted scan, and deleting a scan wipes what it left',
  async ({ command }) => {
    const [db, repo, files] = [openDatabase(newDb()), repoWith({ 'a.py': plainLines(2) }), manyFiles(900, 10)]
    repo.commit(files)
    repo.commit(Object.fromEntries(Object.keys(files).map((path) => [path, null])))
    const child = spawn(process.execPath, [BIN, ...command, repo.path, '--db', db.name], { stdio: 'ignore' })
    await expect.poll(() => rowCount(db, 'measures'), { interval: 2 }).toBeGreaterThan(2)
    child.kill('SIGKILL')
    await once(child, 'exit')
    expect(listInterrupted(db)).toEqual([])
    const { scanId } = await scan(repo, { db, samples: 1 })
    expect(rowCount(db, 'blobs')).toBeGreaterThan(2)
    deleteScan(db, scanId)
    expect(rowCount(db, 'blobs')).toBe(listScans(db).length)
  },
)

test('a scan that is found up to date settles an interrupted rescan', async () => {
  const [db, repo] = [openDatabase(newDb()), small()]
  const { scan: stored } = await scan(repo, { db })
  enlistScan(db, stored.repo, stored.settings)
  expect(listInterrupted(db)).toEqual([])
  db.exec('DELETE FROM leases')
  expect(listInterrupted(db)).toHaveLength(1)
  await scan(repo, { db })
  expect(listInterrupted(db)).toEqual([])
})

test('deleting a repository frees the space and wipes its source, but not what another shares', async () => {
  const db = openDatabase(newDb())
  await scan(small(), { db })
  const before = counts(db)
  const { scan: doomed, frames } = await scan(repoWith({ ...manyFiles(150), 'shared.py': plainLines(2) }), {
    db,
  })
  const source = db.prepare('SELECT source FROM blobs WHERE id = ?').pluck().get(frames[0].files[0].blob)
  db.pragma('wal_checkpoint(TRUNCATE)')
  const full = readFileSync(db.name)
  deleteRepo(db, doomed.repo.id)
  expect(counts(db)).toEqual(before)
  expect(statSync(db.name).size + statSync(`${db.name}-wal`).size).toBeLessThan(full.length / 2)
  expect([full, readFileSync(db.name)].map((bytes) => bytes.includes(source))).toEqual([true, false])
})

test('deleted source is wiped from a page that stays in use', async () => {
  const db = openDatabase(newDb())
  await scan(small(), { db })
  const { scan: doomed, frames } = await scan(repoWith({ 'secret.py': plainLines(9, 'key') }), { db })
  const source = db.prepare('SELECT source FROM blobs WHERE id = ?').pluck().get(frames[0].files[0].blob)
  deleteRepo(db, doomed.repo.id)
  expect(readFileSync(db.name).includes(source)).toBe(false)
})

test('a delete that is cut off halfway deletes nothing', async () => {
  const db = openDatabase(newDb())
  const { scanId, scan: stored } = await scan(small(), { db })
  const before = counts(db)
  db.exec("CREATE TEMP TRIGGER cut BEFORE DELETE ON blobs BEGIN SELECT RAISE(ABORT, 'cut off'); END")
  expect(() => deleteRepo(db, stored.repo.id)).toThrow('cut off')
  expect(() => deleteScan(db, scanId)).toThrow('cut off')
  expect(counts(db)).toEqual(before)
})

test.each(['sampling', 'saving'])(
  'a scan that is deleted during %s of its rescan stays deleted',
  async (when) => {
    const [db, repo] = [openDatabase(newDb()), small()]
    const [doomed, other] = [await scan(repo, { db }), await scan(repo, { db, samples: 1 })]
    repo.commit({ 'a.py': plainLines(9) })
    const report = ({ phase }) => phase === when && deleteScan(db, doomed.scanId)
    await expect(scan(repo, { db, report })).rejects.toThrow('deleted while it was being scanned')
    expect([column(listScans(db), 'id'), rowCount(db, 'scans'), rowCount(db, 'blobs')]).toEqual([
      [other.scanId],
      1,
      2,
    ])
  },
)
