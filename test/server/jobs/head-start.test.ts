import fc from 'fast-check'
import { expect, test } from 'vitest'
import { unique } from '../../../core/model/collections.ts'
import { FILES_IN_FLIGHT } from '../../../server/jobs/parser/pool.ts'
import { functionWithCc, manyFiles } from '../../support/code.ts'
import { longRepo } from '../../support/ledger.ts'
import { scan } from '../../support/scan.ts'

const PATHS = ['a.py', 'b.py', 'src/c.py', 'vendor/d.py', 'README.md']
const text = fc.option(fc.integer({ min: 1, max: 12 }).map((cc) => functionWithCc('run', cc)))
const changes = fc.array(fc.dictionary(fc.constantFrom(...PATHS), text), { maxLength: 6 })

test('starting on the head while history is walked changes no sample, and parses no blob in vain', async () => {
  const property = fc.asyncProperty(
    changes,
    fc.constantFrom(1, FILES_IN_FLIGHT + 2),
    async (edits, count) => {
      const repo = longRepo([manyFiles(count), ...edits].map((files) => ({ files })))
      const early = await scan(repo, { samples: 3 })
      // A range with an end may not reach the head, so it gets no head start.
      const plain = await scan(repo, { samples: 3, until: '2100' })
      expect(early.trajectory).toEqual(plain.trajectory)
      expect(early.parsed).toBe(
        unique(early.frames.flatMap(({ files }) => files.map(({ blob }) => blob))).length,
      )
    },
  )
  await fc.assert(property, { seed: 9, numRuns: 12 })
})

test('a range that ends before the head parses none of its files', async () => {
  const repo = longRepo([{ files: manyFiles(1) }, { files: manyFiles(5) }])
  expect((await scan(repo, { until: '2024-01-01' })).parsed).toBe(1)
})
