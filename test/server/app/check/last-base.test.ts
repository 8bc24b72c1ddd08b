import fc from 'fast-check'
import { expect, test } from 'vitest'
import { openDatabase } from '../../../../db/database.ts'
import { deleteCache } from '../../../../db/deletion.ts'
import { branchOff, check, triggersIn } from '../../../support/check.ts'
import { longFunction } from '../../../support/copies.ts'
import { longRepo } from '../../../support/ledger.ts'
import { rowCount, scan } from '../../../support/scan.ts'
import { newDb } from '../../../support/slopeline.ts'

const copyOf = (name, topic, count = 12) => `export ${longFunction(name, topic, count)}`

/** Files that copy each other, and private functions that another file may call. */
const EDIT = fc.oneof(
  fc.tuple(
    fc.constantFrom('a.ts', 'b.ts', 'c.ts', 'd.ts', 'tests/e.test.ts'),
    fc.option(
      fc
        .array(fc.tuple(fc.constantFrom('x', 'y', 'z'), fc.constantFrom(6, 12, 13)), { maxLength: 3 })
        .map((parts) => parts.map(([topic, count], at) => copyOf(`f${at}`, topic, count)).join('')),
    ),
  ),
  fc.tuple(
    fc.constantFrom('a.py', 'b.py', 'tests/test_c.py'),
    fc.constantFrom(
      null,
      'def _lone(rows):\n    show(rows)\n    return len(rows)\n',
      'import a\n\na._lone([])\n',
    ),
  ),
)

test('whatever was checked before, a check gives what it would on an empty database', async () => {
  const commits = fc.sample(fc.array(EDIT, { minLength: 1, maxLength: 4 }), { seed: 3, numRuns: 24 })
  const repo = longRepo(commits.map((edits) => ({ files: Object.fromEntries(edits) })))
  const db = openDatabase(newDb())
  const seen = new Set()
  for (const base of fc.sample(fc.nat(commits.length - 3), { seed: 3, numRuns: 30 })) {
    const options = { base: repo.commits[base], ref: repo.commits[base + 2] }
    const result = await check(repo, { ...options, db })
    expect(result).toEqual(await check(repo, options))
    for (const { kind, rule } of [...result.triggers, ...result.advice]) seen.add(kind ?? rule)
  }
  expect([...seen]).toEqual(
    expect.arrayContaining(['new-copy', 'third-copy', expect.stringMatching(/^unused/)]),
  )
})

test.each([
  ['a check', check],
  ['a scan', scan],
])('after %s, a check reads no file that lies far from the change', async (_, first) => {
  const files = {
    'a.ts': copyOf('load', 'x'),
    'far.ts': copyOf('far', 'y'),
    'farther.ts': copyOf('farther', 'y'),
  }
  const [repo, db] = [branchOff(files), openDatabase(newDb())]
  await first(repo, { db })
  db.exec(
    `UPDATE measures SET detail = x'00' WHERE blob_id IN (SELECT blob_id FROM cached_files WHERE path LIKE 'far%')`,
  )
  repo.commit({ 'b.ts': copyOf('read', 'x') })
  expect(triggersIn(await check(repo, { db }))).toContain('new new-copy b.ts:1')
})

test('the last base goes with the cache, and with any measure', async () => {
  const [repo, db] = [branchOff({ 'a.ts': copyOf('load', 'x') }), openDatabase(newDb())]
  for (const clear of [() => deleteCache(db, 1), () => db.exec('DELETE FROM measures')]) {
    await check(repo, { db })
    expect(rowCount(db, 'last_bases')).toBe(1)
    clear()
    expect(rowCount(db, 'last_bases')).toBe(0)
  }
})
