import { expect, onTestFinished, test } from 'vitest'
import { openDatabase } from '../../../db/database.ts'
import { JobQueue } from '../../../server/app/job-queue.ts'
import { DEFAULT_SETTINGS } from '../../../core/select/settings.ts'
import { parseSource } from '../../../server/sources/git/source.ts'
import { functionWithCc, manyFiles } from '../../support/code.ts'
import { longRepo } from '../../support/ledger.ts'
import { column, repoWith, scan } from '../../support/scan.ts'
import { newDb, slopeline, startServer } from '../../support/slopeline.ts'

test('the head is shown first, then samples from coarse to fine, each with its final figures', async () => {
  const repo = longRepo(
    Array.from({ length: 20 }, (_, step) => ({
      files: { 'a.py': functionWithCc('a', 4 + step) + functionWithCc('b', 4) },
    })),
  )
  const previews = []
  const { samples } = await scan(repo, {
    preview: (preview) => previews.push(structuredClone(preview.samples)),
  })
  expect(column(previews, 'length')).toEqual([1, 5, 9, 17, 20])
  expect(column(previews[1], 'index')).toEqual([1, 6, 11, 15, 20])
  for (const { commit, erosion, lines } of previews.flat())
    expect(samples.find((one) => one.commit === commit)).toMatchObject({ erosion, lines })

  const queue = new JobQueue(newDb(), 1, true)
  onTestFinished(() => queue.close())
  expect(await queue.start(parseSource(repo.path), DEFAULT_SETTINGS).finished).toMatchObject({
    state: 'done',
    preview: null,
  })
})

test('pages are answered while a write waits for another process', async () => {
  const [repo, server] = [repoWith(manyFiles(1)), await startServer()]
  onTestFinished(() => server.stop())
  await slopeline(['scan', repo.path], server)
  const other = openDatabase(server.db)
  other.exec('BEGIN IMMEDIATE')
  const body = JSON.stringify({ source: repo.path, samples: 2 })
  const waiting = fetch(`${server.url}/api/scans`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body,
  })
  for (const path of ['jobs', 'repos', 'scans/1?tests=false', 'scans/1/queue'])
    expect((await fetch(`${server.url}/api/${path}`)).status).toBe(200)
  other.exec('COMMIT')
  expect((await waiting).status).toBe(202)
})

test('a job that cannot fit in its memory is refused before it is scored', async () => {
  const env = { SLOPELINE_MAX_MEMORY_BYTES: '100000' }
  expect(await slopeline(['scan', repoWith(manyFiles(20)).path], { env })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/100,000 bytes of memory[^]*20 source files.*SLOPELINE_MAX_MEMORY_BYTES/),
  })
})
