import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { describe, expect, onTestFinished, test } from 'vitest'
import { dialectOf } from '../../core/facts/languages/index.ts'
import { problemOf } from '../../core/model/errors.ts'
import { attributePattern } from '../../core/select/globs.ts'
import { openDatabase } from '../../db/database.ts'
import { enlistScan, listInterrupted, listScans } from '../../db/scans.ts'
import { measureText } from '../../server/jobs/parser/parser.ts'
import { functionWithCc, manyFiles, plainLines } from '../support/code.ts'
import { serveGit } from '../support/git-server.ts'
import { createRepo, git, scratch } from '../support/repo.ts'
import { column, repoWith, rowCount, scan } from '../support/scan.ts'
import { BIN, newDb, scanJson, slopeline, startServer } from '../support/slopeline.ts'

const nested = (depth) => `function f(a) {\n${'if (a) {\n'.repeat(depth)}${'}\n'.repeat(depth)}}\n`

describe('hostile code', () => {
  test('nested 10,000 deep, a 5 MB line and 50,000 identical functions are scored or set aside', async () => {
    const repo = repoWith({
      'deep.ts': nested(10_000),
      'line.js': 'a=1;'.repeat(1_300_000),
      'same.py': 'def f(a):\n    b = g(a)\n    return b\n'.repeat(50_000),
    })
    // The time limit is lifted, so that a slow machine gives the same answer.
    const { samples, skipped } = await scanJson([repo.path], { env: { SLOPELINE_MAX_PARSE_MS: '600000' } })
    expect(samples[0]).toMatchObject({ files: 2, functions: 50_001, max_cc: 10_001, clone_lines: 150_000 })
    expect(column(skipped, 'reason')).toEqual(['minified'])
  })

  test('a file that is too slow to parse or to measure is given up, and the parser goes on', async () => {
    const dialect = dialectOf('a.ts')
    expect(await measureText('let a = 1\n'.repeat(200_000), dialect, 1)).toBeNull()
    expect(await measureText(nested(40_000).repeat(2), dialect, 3000)).toBeNull()
    expect((await measureText(nested(2), dialect, 60_000)).counts.maxCc).toBe(3)
  })

  test('it is listed as too slow, and that is never stored as its measure', async () => {
    const db = newDb()
    const repo = repoWith({ 'a.py': functionWithCc('run', 3), 'slow.ts': nested(12_000).repeat(2) })
    const { samples, skipped } = await scanJson([repo.path], { db, env: { SLOPELINE_MAX_PARSE_MS: '1000' } })
    expect([samples[0].partial, column(skipped, 'reason')]).toEqual([true, ['too-slow']])
    expect(openDatabase(db).prepare('SELECT grammar FROM measures').pluck().all()).toEqual(['python'])
  })

  test('a time limit that is no number is named as a mistake, not as a crash', async () => {
    const { path } = repoWith({ 'a.py': plainLines(1) })
    const { stderr } = await slopeline(['scan', path], { env: { SLOPELINE_MAX_PARSE_MS: '20s' } })
    expect(stderr).toMatch(/^error: SLOPELINE_MAX_PARSE_MS is "20s".*\n {2}Set it/)
  })

  test('a pattern of many stars is answered', () => {
    const matches = attributePattern(`${'**/'.repeat(30)}${'*a'.repeat(40)}b`)
    expect([matches(`${'a/'.repeat(60)}${'a'.repeat(200)}`), matches(`${'a'.repeat(200)}b`)]).toEqual([
      false,
      true,
    ])
  })
})

describe('faults', () => {
  test('a full disk fails one scan clearly, and earlier scans stay whole', async () => {
    const db = openDatabase(newDb())
    await scan(repoWith({ 'a.py': plainLines(3) }), { db })
    db.pragma(`max_page_count = ${db.pragma('page_count', { simple: true }) + 2}`)
    const big = repoWith(
      Object.fromEntries(
        Array.from({ length: 30 }, (_, number) => [`m${number}.py`, plainLines(2000, `v${number}`)]),
      ),
    )

    const problem = await scan(big, { db }).catch(problemOf)

    expect(problem).toMatchObject({ code: 'database', message: expect.stringContaining('disk is full') })
    expect([
      listScans(db).length,
      listInterrupted(db),
      db.pragma('integrity_check', { simple: true }),
    ]).toEqual([1, [], 'ok'])
  })

  test('a worker that runs out of memory fails its job alone, and what was parsed is kept', async () => {
    const dense = repoWith({ ...manyFiles(200), 'z.js': 'a=b;\n'.repeat(400_000) })
    const small = repoWith({ 'a.py': plainLines(3) })
    const db = newDb()
    const env = { NODE_OPTIONS: '--max-old-space-size=128', SLOPELINE_MAX_PARSE_MS: '600000' }
    const { code, stdout } = await slopeline(
      ['scan', dense.path, small.path, '--jobs', '1', '--format', 'json'],
      { db, env },
    )
    const { scans, failures } = JSON.parse(stdout)
    expect([code, column(scans, 'source'), column(failures, 'message')]).toEqual([
      2,
      [small.path],
      ['A worker ran out of memory.'],
    ])
    expect(rowCount(openDatabase(db), 'measures')).toBeGreaterThan(100)
  })

  test("a job's own worker that crashes leaves no row, and the job behind it runs", async () => {
    const crowded = repoWith({ 'a.py': plainLines(1) })
    let tree = crowded.git('rev-parse', 'HEAD^{tree}')
    for (const width of [600, 600]) {
      const entries = Array.from({ length: width }, (_, n) => `040000 tree ${tree}\t${'d'.repeat(200)}${n}\n`)
      tree = git(crowded.path, ['mktree'], { input: entries.join('') })
    }
    crowded.git('update-ref', 'HEAD', crowded.git('commit-tree', '-m', 'Crowd', tree))
    const [db, small] = [newDb(), repoWith({ 'a.py': plainLines(3) })]
    const env = { NODE_OPTIONS: '--max-old-space-size=64' }

    const { stderr } = await slopeline(['scan', crowded.path, small.path, '--jobs', '1'], { db, env })

    expect(stderr).toContain('A worker ran out of memory.')
    expect(openDatabase(db).prepare('SELECT state FROM scans').pluck().all()).toEqual(['done'])
    expect(rowCount(openDatabase(db), 'leases')).toBe(0)
  })

  test('Ctrl-C ends a scan that is waiting on a remote', async () => {
    const remote = await serveGit(scratch(), () => child.kill('SIGINT'))
    onTestFinished(remote.close)
    const child = spawn(process.execPath, [BIN, 'scan', `${remote.url}/x`, '--db', newDb()], {
      stdio: 'ignore',
    })
    expect(await once(child, 'exit')).toEqual([null, 'SIGINT'])
  })

  test('a scan is interrupted even if its process id has been taken again', async () => {
    const db = openDatabase(newDb())
    const { scan: stored } = await scan(repoWith({ 'a.py': plainLines(3) }), { db })
    enlistScan(db, stored.repo, stored.settings)
    expect(listInterrupted(db)).toEqual([])
    db.exec('UPDATE leases SET started_at_ms = 0')
    expect(listInterrupted(db)).toHaveLength(1)
  })
})

test('the server listens on loopback alone, and Ctrl-C stops it', async () => {
  const server = await startServer()
  expect(await server.stop('SIGINT')).toEqual([null, 'SIGINT'])
  expect(new URL(server.url).hostname).toBe('127.0.0.1')
})

test('a token from the dashboard opens a private repository, serves its rescans, and is kept nowhere', async () => {
  const TOKEN = 'secret-token-123'
  const parent = scratch()
  createRepo({ parent }).commit({ 'a.py': plainLines(3) })
  const expected = `Basic ${btoa(`x-access-token:${TOKEN}`)}`
  const remote = await serveGit(parent, ({ headers }, response, pass) =>
    headers.authorization === expected ? pass() : response.writeHead(401).end(),
  )
  const server = await startServer()
  onTestFinished(remote.close)
  onTestFinished(() => server.stop())
  const get = async (path) => (await fetch(`${server.url}/api/${path}`)).text()
  const endOf = async (more) => {
    const body = JSON.stringify({ source: `${remote.url}/project`, ...more })
    const { id } = await (
      await fetch(`${server.url}/api/scans`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body,
      })
    ).json()
    await expect.poll(() => get(`jobs/${id}`)).not.toContain('"running"')
    const { state, problem } = JSON.parse(await get(`jobs/${id}`))
    return problem?.code ?? state
  }

  expect([await endOf({}), await endOf({ token: TOKEN }), await endOf({ since: '1y' })]).toEqual([
    'access-denied',
    'done',
    'done',
  ])

  const shown = await Promise.all(
    ['jobs', 'repos', 'export?scans=1&format=json', 'export?scans=1&format=html'].map(get),
  )
  const stored = [server.db, `${server.db}-wal`].map((file) => readFileSync(file, 'latin1'))
  expect([...shown, ...stored].filter((text) => text.includes(TOKEN) || text.includes(expected))).toEqual([])
})
