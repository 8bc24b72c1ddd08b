import Database from 'better-sqlite3'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { copyFileSync, readFileSync, statSync } from 'node:fs'
import { expect, test } from 'vitest'
import { openDatabase } from '../../db/database.ts'
import { deleteRepo, deleteScan } from '../../db/deletion.ts'
import { loadLedgerDeltas } from '../../db/ledger.ts'
import { MIGRATIONS } from '../../db/migrations.ts'
import { listInterrupted } from '../../db/scans.ts'
import { readOverview } from '../../server/app/trajectory.ts'
import { column, rowCount } from '../support/scan.ts'
import { BIN, newDb, slopeline } from '../support/slopeline.ts'
import { contentsOf } from './fixtures/contents.ts'

const schemaOf = (db) => db.prepare('SELECT sql FROM sqlite_schema ORDER BY name').pluck().all()

const fixture = (format, extension) => new URL(`fixtures/format-${format}.${extension}`, import.meta.url)

const expectedOf = (format) => JSON.parse(readFileSync(fixture(format, 'json'), 'utf8'))

/** A copy of a fixture, not yet upgraded, after some SQL. */
function copyOf(format, sql = '') {
  const path = newDb()
  copyFileSync(fixture(format, 'db'), path)
  new Database(path).exec(sql).close()
  return path
}

const opened = (format) => openDatabase(copyOf(format))

test.each(MIGRATIONS.map((_, position) => position + 1))(
  'a database of format %i opens whole',
  async (format) => {
    const contents = expectedOf(format)
    expect(schemaOf(opened(format)), 'A released migration was edited. Add one instead').toEqual(
      schemaOf(openDatabase(newDb())),
    )
    expect(await contentsOf(opened(format))).toMatchObject(contents)
    // The same must follow from the stored measures alone.
    expect(await contentsOf(opened(format).exec('DELETE FROM derived'))).toMatchObject(contents)
  },
)

test("format 1's marks are said to be by an older list", async () => {
  const db = opened(1)
  expect(column(readOverview(db, 1).warnings, 'code')).toContain('old-marks')
  expect((await slopeline(['list'], { db: db.name })).stderr).toMatch(/older list.*\n.*Rescan/)
})

test("format 1's checks become cache, and its unfinished scans stay listed", async () => {
  const db = openDatabase(
    copyOf(
      1,
      `INSERT INTO repos VALUES (2, '/checked', '/checked', 'checked');
       INSERT INTO scans VALUES (10, 2, '{}', 'check', NULL, 0, '', '', NULL, NULL);
       INSERT INTO scans SELECT 11, 1, settings, 'running', 1, 0, head, ref_name, NULL, NULL FROM scans WHERE id = 1;
       INSERT INTO blobs VALUES ('checked', x'00');
       INSERT INTO measures VALUES (1000, 'checked', 'python', 1, 0, '{}', x'00');
       INSERT INTO blobs VALUES ('left by a killed delete', x'00');
       INSERT INTO scan_measures VALUES (10, 1000), (11, 1)`,
    ),
  )
  expect(listInterrupted(db)).toMatchObject([{ id: 11, repo: { id: 1 } }])
  expect(db.prepare('SELECT id FROM scans').pluck().all()).toEqual([1, 11])
  const before = rowCount(opened(1), 'blobs') + 1
  deleteScan(db, 11)
  expect(rowCount(db, 'blobs')).toBe(before)
  deleteRepo(db, 2)
  expect(rowCount(db, 'blobs')).toBe(before - 1)
  expect(db.pragma('foreign_key_check')).toEqual([])
  expect(await contentsOf(db)).toMatchObject(expectedOf(1))
})

test("format 1's deltas keep every digit", () => {
  const path = copyOf(
    1,
    'UPDATE ledger_commits SET delta_high_cc_mass = 0.1 + 0.2 WHERE delta_loc IS NOT NULL',
  )
  const deltas = loadLedgerDeltas(openDatabase(path), expectedOf(1).samples[0].repo)
  expect(deltas).toEqual(
    expectedOf(1)
      .commits.slice(1)
      .reverse()
      .map((row) => ({
        size: Number(row.delta_loc),
        flaggedLines: Number(row.delta_flagged_lines),
        highCcMass: 0.1 + 0.2,
      })),
  )
})

test('kill -9 during an upgrade leaves the old format, which then opens whole', async () => {
  // The ballast makes the upgrade outgrow SQLite's memory, so its log shows that it is under way.
  const path = copyOf(
    1,
    `WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 40000)
     INSERT INTO ledger_commits SELECT NULL, 1, 'ballast', n, 0, 1, 1, 1, zeroblob(900) FROM numbers`,
  )
  const child = spawn(process.execPath, [BIN, 'serve', '--no-open', '--port', '0', '--db', path], {
    stdio: 'ignore',
  })
  const exited = once(child, 'exit')
  const logBytes = () => statSync(`${path}-wal`, { throwIfNoEntry: false })?.size ?? 0
  await expect.poll(logBytes, { interval: 1 }).toBeGreaterThan(1e6)
  child.kill('SIGKILL')
  await exited
  const killed = new Database(path)
  expect(killed.pragma('user_version', { simple: true })).toBe(1)
  killed.exec("DELETE FROM ledger_commits WHERE ruler = 'ballast'").close()
  const db = openDatabase(path)
  expect(db.pragma('integrity_check', { simple: true })).toBe('ok')
  expect(await contentsOf(db)).toMatchObject(expectedOf(1))
})
