/** Stored results are looked up by version, so they must never change under the same one. */
import { createHash } from 'node:crypto'
import { expect, test } from 'vitest'
import { openDatabase } from '../../db/database.ts'
import { DERIVED_VERSION } from '../../db/derived.ts'
import { unpackText } from '../../db/encoding.ts'
import { column, scan } from '../support/scan.ts'
import { newDb } from '../support/slopeline.ts'
import { eventfulRepo } from '../support/stories.ts'

/** One digest for each version, from 1 up. Add to the list; never edit an entry. */
const DIGESTS = ['6684b38ba52f0681']

test('the stored results of a history are those of their version', async () => {
  const db = openDatabase(newDb())
  const { alerts } = await scan(eventfulRepo(), { db })
  expect(column(alerts, 'kind')).toEqual(
    expect.arrayContaining(['third-branch', 'third-copy', 'complexity-crossing', 'runaway-function']),
  )
  const stored = db.prepare('SELECT value FROM derived ORDER BY name').pluck().all().map(unpackText)
  const digest = createHash('sha256').update(stored.join()).digest('hex').slice(0, 16)
  expect(digest, 'Stored results changed. Raise DERIVED_VERSION, and add the new digest').toBe(
    DIGESTS[DERIVED_VERSION - 1],
  )
})
