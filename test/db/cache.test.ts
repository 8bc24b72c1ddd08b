import { afterEach, expect, test, vi } from 'vitest'
import { openDatabase } from '../../db/database.ts'
import { deleteScan, releaseLease } from '../../db/deletion.ts'
import { takeLease } from '../../db/leases.ts'
import { listInterrupted, listScans } from '../../db/scans.ts'
import { cancelled } from '../../server/jobs/watcher.ts'
import { GitFiles } from '../../server/sources/git/history.ts'
import { branchOff, check } from '../support/check.ts'
import { manyFiles, plainLines } from '../support/code.ts'
import { ledger } from '../support/ledger.ts'
import { column, repoWith, rowCount, scan } from '../support/scan.ts'
import { newDb } from '../support/slopeline.ts'

afterEach(() => {
  vi.restoreAllMocks()
  vi.unstubAllEnvs()
})

const EVERY_KIND = {
  'a.py': plainLines(3),
  'binary.py': Buffer.alloc(64),
  'large.py': plainLines(300),
  'lfs.py': 'version https://git-lfs.github.com/spec/v1\n',
  'made.py': '# @generated\n',
  'other.kt': 'fun main() {}\n',
  'vendor/lib.py': plainLines(2, 'lib'),
}

/** The paths of the blobs that some work reads from git. */
async function pathsRead(work) {
  const read = vi.spyOn(GitFiles.prototype, 'read').mockClear()
  await work()
  return read.mock.calls.map(([{ path }]) => path)
}

const cachedPaths = (db) => db.prepare('SELECT path FROM cached_files ORDER BY path').pluck().all()

const cachedBytes = (db) => db.prepare('SELECT total(stored_bytes) FROM cached_files').pluck().get()

test('a cached file is not read again, whether it is scored or skipped', async () => {
  vi.stubEnv('SLOPELINE_MAX_FILE_BYTES', '1000')
  const [db, repo] = [openDatabase(newDb()), branchOff(EVERY_KIND, { 'b.py': plainLines(4) })]
  expect((await pathsRead(() => check(repo, { db }))).sort()).toEqual(
    [...Object.keys(EVERY_KIND), 'b.py'].sort(),
  )
  expect(await pathsRead(() => check(repo, { db }))).toEqual([])
  expect([...listScans(db), ...listInterrupted(db)]).toEqual([])
  await scan(repo, { db })
  repo.commit({ 'README.md': 'No code.\n' })
  expect(await pathsRead(() => ledger(repo, { db }))).toEqual([])

  const [warm, cold] = [await scan(repo, { db }), await scan(repo)]
  expect(warm.trajectory).toEqual(cold.trajectory)
  expect(warm.frames[1].skipped).toEqual(cold.frames[1].skipped)
  expect(column(warm.frames[1].skipped, 'reason').join(' ')).toBe(
    'binary too-large lfs-pointer generated unsupported-language vendored',
  )
})

test('what the cache knows of a file holds under other settings, but not at another path', async () => {
  const banner = '/*! Lib v1.2.3 */\nrun()\n'
  const [db, repo] = [openDatabase(newDb()), repoWith({ 'own.js': banner, 'made.py': '# @generated\n' })]
  await scan(repo, { db })
  repo.commit({ 'lib/js/copy.js': banner })
  const scoredWith = async (settings) =>
    column((await scan(repo, { db, ...settings })).frames[1].files, 'path')
  expect(await scoredWith({})).toEqual(['own.js'])
  expect(await scoredWith({ allFiles: true })).toEqual(['lib/js/copy.js', 'made.py', 'own.js'])
})

test('measures outlive a rescan, and a scan that is cancelled', async () => {
  const [db, repo] = [openDatabase(newDb()), repoWith({ 'a.py': plainLines(1) })]
  await scan(repo, { db, samples: 1 })
  repo.commit({ 'a.py': plainLines(2) })
  await scan(repo, { db, samples: 1 })
  expect((await scan(repo, { db })).parsed).toBe(0)

  repo.commit(manyFiles(10))
  const report = ({ phase }) => {
    if (phase === 'scoring') throw cancelled()
  }
  await expect(scan(repo, { db, report })).rejects.toThrow('cancelled')
  expect((await scan(repo, { db })).parsed).toBe(0)
})

test('a full cache drops what was used longest ago, but no measure of a scan or a ledger', async () => {
  const db = openDatabase(newDb())
  const scanned = repoWith(...[1, 2, 3].map((lines) => ({ 'scanned.py': plainLines(lines) })))
  const { rows } = await ledger(scanned, { db, samples: 2 })
  const [used, unused, last] = ['used', 'unused', 'last'].map((name) =>
    branchOff({ [`${name}.py`]: plainLines(name === 'unused' ? 1200 : 400, name) }),
  )
  for (const repo of [used, unused, used]) await check(repo, { db })
  const limit = cachedBytes(db) + 400
  vi.stubEnv('SLOPELINE_MAX_CACHE_BYTES', String(Math.round(limit)))

  await check(last, { db })

  expect(cachedPaths(db)).toEqual(['last.py', 'used.py'])
  expect(['repos', 'measures', 'blobs'].map((table) => rowCount(db, table))).toEqual([3, 5, 5])
  expect((await ledger(scanned, { db, samples: 2 })).rows).toEqual(rows)
})

test('neither a full cache nor a deleted scan takes what a running job is using', async () => {
  const [db, repo] = [openDatabase(newDb()), repoWith({ 'a.py': plainLines(1) }, manyFiles(3))]
  const other = await scan(repo, { db, samples: 1 })
  const report = ({ phase }) => {
    if (phase !== 'saving') return
    deleteScan(db, other.scanId)
    releaseLease(db, takeLease(db, other.scan.repo), 1)
  }
  expect(column((await scan(repo, { db, report })).samples, 'files')).toEqual([1, 4])
})

test('deleting one scan wipes the source that only it and the cache held', async () => {
  const [db, repo] = [openDatabase(newDb()), repoWith({ 'a.py': plainLines(1) }, { 'a.py': plainLines(2) })]
  await scan(repo, { db, samples: 1 })
  deleteScan(db, (await scan(repo, { db })).scanId)
  expect(rowCount(db, 'blobs')).toBe(1)
})
