/** Stored results are looked up by version, so they must never change under the same one. */
import { createHash } from 'node:crypto'
import { expect, test } from 'vitest'
import { NO_FILTERS } from '../../core/select/filters.ts'
import { openDatabase } from '../../db/database.ts'
import { DERIVED_VERSION } from '../../db/derived.ts'
import { unpackText } from '../../db/encoding.ts'
import { readRanking } from '../../server/app/ranking/ranking.ts'
import { readScanView } from '../../server/app/trajectory.ts'
import { wordy } from '../support/check.ts'
import { plainLines } from '../support/code.ts'
import { rivalRepos } from '../support/rivals.ts'
import { column, repoWith, rowCount, scan } from '../support/scan.ts'
import { newDb } from '../support/slopeline.ts'
import { eventfulRepo } from '../support/stories.ts'

/** One digest for each version, from 1 up. Add to each list; never edit an entry. */
const DIGESTS = ['6684b38ba52f0681', 'b1e2bad168b6c525', 'e2d2875b69d92cb5']
const RANKING_DIGESTS = ['459a77110aa1a6e6', 'a449997b4dee7c2d', 'c63376a463ec68ff']

function expectDigest(stored, digests) {
  // Measures are numbered in the order in which the parsers finish.
  const text = stored.join().replaceAll(/"measureId":\d+/g, '')
  const digest = createHash('sha256').update(text).digest('hex').slice(0, 16)
  expect(digest, 'Stored results changed. Raise DERIVED_VERSION, and add the new digest').toBe(
    digests[DERIVED_VERSION - 1],
  )
}

test('the stored results of a history are those of their version', async () => {
  const db = openDatabase(newDb())
  const { alerts, verdict } = await scan(eventfulRepo(), { db })
  expect(column(alerts, 'kind')).toEqual(
    expect.arrayContaining(['third-branch', 'third-copy', 'complexity-crossing']),
  )
  const stored = db
    .prepare("SELECT value FROM derived WHERE name <> 'frame-keys' ORDER BY name")
    .pluck()
    .all()
    .map(unpackText)
  expectDigest(stored, DIGESTS)
  const sentences = [verdict, ...alerts.flatMap(({ message, nextStep }) => [message, nextStep])]
  expect(sentences.filter((sentence) => stored.join().includes(sentence))).toEqual([])
})

test('the stored results of a ranking are those of their version', async () => {
  const db = openDatabase(newDb())
  const ids = []
  const eventful = eventfulRepo()
  eventful.commit({ 'a.ts': wordy('isFull') })
  for (const repo of [eventful, ...rivalRepos()]) ids.push((await scan(repo, { db })).scanId)
  const { rows } = readRanking(db, { scanIds: ids, filters: NO_FILTERS })
  readRanking(db, { scanIds: ids, filters: { ...NO_FILTERS, tests: false } })
  const { figures } = rows.find(({ label }) => label === 'eventful')
  expect(Object.keys(figures).filter((axis) => !figures[axis])).toEqual([])
  const stored = db
    .prepare("SELECT name, value FROM derived WHERE name LIKE 'ranking-%' ORDER BY scan_id, name")
    .all()
  expect(column(stored, 'name')).toContain('ranking-functions by review')
  expectDigest(
    stored.map(({ name, value }) => name + unpackText(value)),
    RANKING_DIGESTS,
  )
})

test.each(['SQLITE_FULL', 'SQLITE_IOERR_WRITE'])(
  'a result that cannot be stored for %s is still given',
  async (code) => {
    const db = openDatabase(newDb())
    const { scanId, alerts } = await scan(repoWith({ 'a.py': plainLines(1) }), { db })
    db.function('refuse', () => {
      throw Object.assign(new Error('no room'), { code })
    })
    db.exec(
      'DELETE FROM derived; CREATE TEMP TRIGGER refuse BEFORE INSERT ON derived BEGIN SELECT refuse(); END',
    )
    expect([readScanView(db, scanId, NO_FILTERS).trajectory.alerts, rowCount(db, 'derived')]).toEqual([
      alerts,
      0,
    ])
  },
)
