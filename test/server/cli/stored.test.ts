import { spawnSync } from 'node:child_process'
import { existsSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { openDatabase } from '../../../db/database.ts'
import { listScans } from '../../../db/scans.ts'
import { forgetRepo } from '../../../server/app/stored-repos.ts'
import { branchOff, check, wordy } from '../../support/check.ts'
import { manyFiles, plainLines } from '../../support/code.ts'
import { ledger } from '../../support/ledger.ts'
import { scratch } from '../../support/repo.ts'
import { repoWith, rowCount, scan } from '../../support/scan.ts'
import { BIN, csvRows, newDb, slopeline } from '../../support/slopeline.ts'

/** Runs a line of shell, in which `slopeline` is the built command. */
const inShell = (line, db = newDb()) =>
  spawnSync('bash', ['-c', `slopeline() { "$NODE" "$BIN" "$@"; }; ${line}`], {
    cwd: scratch(),
    env: { ...process.env, NODE: process.execPath, BIN, SLOPELINE_DB: db },
    encoding: 'utf8',
  })

test('list shows what scans and checks have stored, and forget deletes it though the folder is gone', async () => {
  const [scanned, checked] = [
    repoWith({ 'a.py': plainLines(1) }, { 'a.py': plainLines(2) }),
    branchOff({ 'src/b.py': plainLines(3) }),
  ]
  const { db } = await ledger(scanned)
  await check(checked, { db })
  await check({ path: join(checked.path, 'src') }, { db })
  const run = (...args) => slopeline(args, { db: db.name })

  const { repos } = JSON.parse((await run('list', '--format', 'json')).stdout)
  expect(Object.fromEntries(repos.map((row) => [row.repo, row]))).toMatchObject({
    [scanned.path]: { scans: 1, ledger_commits: 2, scanned_at: expect.stringMatching(/Z$/) },
    [checked.path]: { scans: 0, cached_bytes: expect.toSatisfy((bytes) => bytes > 0), scanned_at: null },
  })

  rmSync(checked.path, { recursive: true })
  expect(await run('forget', `${checked.path}/`)).toMatchObject({
    code: 0,
    stdout: `Deleted the stored source of ${checked.path}.\n`,
    stderr: expect.stringContaining(`${checked.path}/src is stored by itself`),
  })
  forgetRepo(db, `${checked.path}/src`)
  expect(csvRows((await run('list', '--format', 'csv')).stdout)).toMatchObject([{ repo: scanned.path }])
  expect(rowCount(db, 'blobs')).toBe(2)
  expect(() => forgetRepo(db, 'project')).toThrow(
    expect.objectContaining({ code: 'not-found', hint: `Give its path or URL: ${scanned.path}.` }),
  )
})

test('a check runs without the cache where the data folder cannot be written, but not where --db cannot', async () => {
  const [repo, home] = [
    branchOff({ 'a.py': plainLines(1) }, { 'b.ts': wordy('isMany') }),
    join(scratch(), 'file'),
  ]
  writeFileSync(home, '')
  const env = { HOME: home, XDG_DATA_HOME: '', LOCALAPPDATA: home }
  const args = ['check', repo.path, '--fail-on', 'advice']

  const { code, stdout, stderr } = await slopeline(args, { db: '', env })

  expect([code, stdout]).toEqual([1, expect.stringContaining('b.ts:2')])
  expect(stderr.match(/^warning: .*/gm)).toEqual([expect.stringContaining('ran without the cache')])
  await expect(check(repo, { db: { name: join(home, 'a.db') } })).rejects.toThrow('cannot be opened')
})

test('a SQLite module that is missing is named, and not taken for a matter of permissions', async () => {
  const hide = join(scratch(), 'hide.cjs')
  writeFileSync(hide, "require.extensions['.node'] = () => require('./not-there')")
  const { code, stderr } = await slopeline(['list'], { env: { NODE_OPTIONS: `--require ${hide}` } })
  expect([code, stderr]).toEqual([2, expect.stringMatching(/compiled module is missing.*\n.*npm rebuild/)])
})

describe.skipIf(!existsSync('/dev/full'))('limits of the system', () => {
  test('a delete that the disk has no room for is an error, and deletes nothing', async () => {
    const [db, repo] = [openDatabase(newDb()), repoWith(manyFiles(100))]
    await scan(repo, { db })
    db.pragma('wal_checkpoint(TRUNCATE)')
    const { status, stderr } = inShell(`ulimit -f 40; slopeline forget ${repo.path}`, db.name)
    expect([status, stderr]).toEqual([2, expect.stringContaining('Check that its disk has room')])
    expect([listScans(db).length, rowCount(db, 'blobs')]).toEqual([1, 100])
  })

  test.each([
    ['slopeline rules >/dev/full', 'no space left'],
    ['ulimit -f 1; slopeline rules >rules.txt', 'file too large'],
  ])('%s names its cause', (line, cause) => {
    const { status, stderr } = inShell(line)
    expect([status, stderr]).toEqual([2, expect.stringMatching(`The output cannot be written: .*${cause}`)])
  })

  test('an error that cannot be printed is not taken for a trigger', () => {
    expect(inShell('slopeline check /not/there 2>/dev/full').status).toBe(2)
  })

  test('ulimit -v is named, with a way round', () => {
    const { stderr } = inShell(
      `ulimit -v 8000000; slopeline inspect ${repoWith({ 'a.py': plainLines(1) }).path}`,
    )
    expect(stderr).toMatch(/ulimit -v.*\n.*--disable-wasm-trap-handler/)
  })
})
