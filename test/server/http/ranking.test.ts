import { afterAll, expect, test } from 'vitest'
import { MIN_READING_MS } from '../../../core/analysis/ranking/votes.ts'
import { openDatabase } from '../../../db/database.ts'
import { startServerWithClock } from '../../support/app.ts'
import { functionWithCc } from '../../support/code.ts'
import { authorOf, rivalRepos, RIVALS, sloppierOf } from '../../support/rivals.ts'
import { column, repoWith, rowCount } from '../../support/scan.ts'
import { csvRows, slopeline } from '../../support/slopeline.ts'
import { decayingRepo } from '../../support/stories.ts'

const server = await startServerWithClock()
afterAll(() => server.stop())

const rivals = rivalRepos()
const script = repoWith({ 'a.ts': 'function f() {\n  run()\n}\n' })
const long = repoWith({ 'a.py': functionWithCc('f', 150) })
const sources = column([...rivals, script, long, decayingRepo()], 'path')
await slopeline(['scan', ...sources, '--jobs', '1'], server)
await slopeline(['scan', rivals[0].path, '--samples', '5'], server)

const send = (method, path, body = undefined) =>
  fetch(`${server.url}/api${path}`, {
    method,
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  })
const ranking = async (query) => (await send('GET', `/ranking?${query}`)).json()
const serve = async (query = 'scans=1,2,3') => (await send('POST', `/ranking/pairs?${query}`)).json()
const cast = async ({ pair }, sloppier) => (await send('POST', '/ranking/votes', { pair, sloppier })).json()
const log = async () => csvRows(await (await send('GET', '/ranking/votes')).text())
const byLabel = ({ rows }, name) => Object.fromEntries(rows.map((row) => [row.label, row[name]]))

test('the figures are those of the last sample, with a cloned line counted once', async () => {
  const view = await ranking('scans=1,2,3')
  expect(byLabel(view, 'figures')).toEqual({
    alder: { advice: 0, clones: 0, erosion: 0, drift: null },
    birch: { advice: 0, clones: 15 / 39, erosion: 0, drift: null },
    cedar: { advice: 0, clones: 0, erosion: 1, drift: null },
  })
  expect(column(view.rows, 'place')).toEqual([1, 2, 2])
  expect(view).toMatchObject({ isBlended: false, votesToGo: 15, logged: 0 })
})

test('the slopes are those of the comparison', async () => {
  const [{ trends }] = await (await send('GET', '/comparison?scans=6')).json()
  expect(trends.erosion.slope).toBeGreaterThan(0)
  expect(byLabel(await ranking('scans=1,2,6'), 'slopes').shop).toEqual({
    verbosity: 0,
    erosion: trends.erosion.slope,
  })
})

test('filters apply', async () => {
  expect(byLabel(await ranking('scans=1,2,3&folder=core.py'), 'index').birch).toBe(100)
  expect(await ranking('scans=1,2,3,4&language=python')).toMatchObject({ unscored: ['project'] })
  expect((await serve('scans=1,2,3&folder=data.py')).error.message).toContain('No two of these')
})

test('two scans of one repository are one repository', async () => {
  expect(await ranking('scans=1,7,2')).toMatchObject({
    rows: [],
    repeats: [expect.stringContaining('alder')],
  })
  expect((await serve('scans=1,7,2')).error.message).toContain('3 or more repositories')
  expect(column((await ranking('scans=7,1,2,3')).rows, 'id')).toEqual([7, 2, 3])
})

test('a repository is not drawn when no other has functions of its language and size', async () => {
  const { rows } = await ranking('scans=1,2,4,5')
  expect(
    column(
      rows.filter(({ canBeDrawn }) => !canBeDrawn),
      'id',
    ).sort(),
  ).toEqual([4, 5])
  expect((await serve('scans=1,4,5')).error.hint).toContain('share a language')
})

test('a pair gives away nothing of its origins, by what it holds or by its order', async () => {
  const pairs = await Promise.all(Array.from({ length: 80 }, () => serve()))
  for (const pair of pairs) {
    expect(Object.keys(pair)).toEqual(['pair', 'language', 'left', 'right', 'votesToGo'])
    expect(JSON.stringify(pair)).not.toMatch(/alder|birch|cedar|\.py|[0-9a-f]{40}/i)
    expect(pair.left).toMatch(/^def acme_check\(item\):/)
    expect(authorOf(pair.left)).not.toBe(authorOf(pair.right))
  }
  expect(new Set(pairs.map(({ left }) => authorOf(left)))).toEqual(new Set(RIVALS))
})

test('bad ballots are refused, and leave the pair open', async () => {
  const pair = await serve()
  const timedByClient = await send('POST', '/ranking/votes', {
    pair: pair.pair,
    sloppier: 'left',
    elapsedMs: 9000,
  })
  expect(timedByClient.status).toBe(400)
  expect((await cast(pair, 'neither')).error.message).toContain('left, right, both, skip')
  expect((await cast({ pair: 'made-up' }, 'left')).error.code).toBe('not-found')
  expect(await log()).toEqual([])
  expect(await cast(pair, 'skip')).toMatchObject({ counted: false })
})

test('the server times a vote, takes one for each pair, and logs where its functions were', async () => {
  const slow = await serve()
  server.advanceClock(1)
  const hasty = await serve()
  server.advanceClock(MIN_READING_MS - 1)
  expect(await cast(hasty, 'both')).toEqual({ counted: false, elapsedMs: MIN_READING_MS - 1 })
  expect(await cast(slow, sloppierOf(slow))).toEqual({ counted: true, elapsedMs: MIN_READING_MS })
  expect((await cast(slow, 'both')).error.message).toBe('This pair has had its vote.')

  const entries = await log()
  const { path, head } = rivals[RIVALS.indexOf(authorOf(slow.left))]
  expect(column(entries, 'counted')).toEqual(['false', 'false', 'true'])
  expect(entries[2]).toMatchObject({
    vote: '3',
    sloppier: sloppierOf(slow),
    language: 'python',
    left_repo: path,
    left_commit: head,
    left_path: 'core.py',
    left_start_line: '1',
    left_end_line: String(slow.left.split('\n').length),
  })
  expect(byLabel(await ranking('scans=1,2,3'), 'rating')[authorOf(slow[sloppierOf(slow)])]).toBe(1484)
})

test('deleting repositories removes their code and keeps the log, so a new scan has its votes again', async () => {
  const [before, ratings] = [await log(), byLabel(await ranking('scans=1,2,3'), 'rating')]
  for (const { id } of await (await send('GET', '/repos')).json()) await send('DELETE', `/repos/${id}`)
  const db = openDatabase(server.db)
  expect([rowCount(db, 'blobs'), rowCount(db, 'derived'), await log()]).toEqual([0, 0, before])
  expect(db.serialize().includes('_check')).toBe(false)

  await slopeline(['scan', ...column(rivals, 'path'), '--jobs', '1'], server)
  expect(byLabel(await ranking('scans=8,9,10'), 'rating')).toEqual(ratings)
})
