import { readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { afterAll, describe, expect, test } from 'vitest'
import { openDatabase } from '../../../db/database.ts'
import { clonedFunctions, functionWithCc, plainLines } from '../../support/code.ts'
import { serveGit } from '../../support/git-server.ts'
import { createRepo, scratch } from '../../support/repo.ts'
import { column, repoWith, rowCount } from '../../support/scan.ts'
import { csvRows, newDb, scanJson, slopeline } from '../../support/slopeline.ts'

const SUBJECTS = ['Größe <img src=x onerror=alert(1)> | \u001b[2J', '=1+1, "fix"']
const PATH = 'a,b\u001b[31m.py'
const repo = createRepo({ name: 'shop' })
const commits = [
  repo.commit(
    { [PATH]: functionWithCc('f', 2), 'b.py': plainLines(18), 'vendor/c.py': plainLines(3) },
    { subject: SUBJECTS[0] },
  ),
  repo.commit({ [PATH]: functionWithCc('f', 12), 'b.py': plainLines(3) }, { subject: SUBJECTS[1] }),
]
const db = newDb()
const run = (...args) => slopeline(['scan', repo.path, ...args], { db })

test('CSV reads back whole, with no formula in it', async () => {
  const { code, stdout, stderr } = await run('--format', 'csv')
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
  expect(stdout).toMatch(/^repo,index,commit,committed_at,subject,files,lines,code_lines,delta_loc,.*\r\n/)
  expect(csvRows(stdout)).toMatchObject([
    {
      repo: repo.path,
      index: '1',
      commit: commits[0],
      committed_at: '2024-01-01T12:00:00Z',
      subject: SUBJECTS[0],
      delta_loc: '',
    },
    {
      subject: `'${SUBJECTS[1]}`,
      delta_loc: '-5',
      verbosity: '0.000000',
      erosion: '1.000000',
      grade: 'C',
      skipped_lines: '3',
    },
  ])
  const file = join(scratch(), 'out.csv')
  expect((await run('--format', 'csv', '--bom', '-o', file)).stdout).toBe('')
  expect(readFileSync(file, 'utf8')).toBe(`\uFEFF${stdout}`)
})

test('JSON holds what a citation needs, and every list', async () => {
  const scan = await scanJson([repo.path], { db })
  expect(scan).toMatchObject({ source: repo.path, head: commits[1], ref: 'main', settings: { samples: 30 } })
  expect(scan.samples[1]).toMatchObject({ subject: SUBJECTS[1], delta_loc: -5, engine: scan.engine })
  expect(column(scan.slopes, 'metric')).toEqual(['verbosity', 'erosion', 'loc'])
  expect(scan.alerts).toContainEqual(
    expect.objectContaining({ path: PATH, name: 'f', opened_commit: commits[1] }),
  )
})

test('the terminal gets the verdict first, and no escape from the repository', async () => {
  const { stdout } = await run()
  expect(stdout).toMatch(
    /^shop · main at \w{8} · 2 samples of 2 source-changing commits\n\nYoung. Too few samples/,
  )
  expect(stdout).toContain('a,b\\u001b[31m.py:1')
  expect(stdout).not.toContain('\u001b')
})

test('the terminal gives no earlier ratio as that of now', async () => {
  const emptied = repoWith({ 'a.py': functionWithCc('f', 12) }, { 'a.py': plainLines(2) })
  expect((await slopeline(['scan', emptied.path])).stdout).toMatch(/^Erosion +– /m)
})

test('--list skipped says what was left out of each sample, and why', async () => {
  expect(csvRows((await run('--list', 'skipped', '--format', 'csv')).stdout)).toEqual(
    commits.map((commit) => ({
      repo: repo.path,
      commit,
      path: 'vendor/c.py',
      reason: 'vendored',
      lines: '3',
    })),
  )
})

test('a filter that passes nothing is a warning on stderr', async () => {
  const { code, stdout, stderr } = await run('--folder', 'nowhere', '--format', 'csv')
  expect([code, column(csvRows(stdout), 'verbosity')]).toEqual([0, ['', '']])
  expect(stderr).toMatch(/^warning: shop: No scored file passes/)
})

describe('a batch', async () => {
  const asked = []
  const server = await serveGit(dirname(repo.path), (request, _, pass) => {
    pass()
    request.on('data', (chunk) => asked.push(chunk))
  })
  afterAll(() => server.close())
  const url = `${server.url}/shop`
  const other = repoWith({ 'a.py': clonedFunctions(2) })

  test('keeps its order, scans each once, goes on after failures, and then does only what is left', async () => {
    const [list, late, batchDb] = [join(scratch(), 'list.csv'), createRepo(), newDb()]
    const missing = join(scratch(), 'missing')
    writeFileSync(
      list,
      `\uFEFFrepo\r\n${[url, missing, late.path, `${other.path}/`, `${url}/`].join('\r\n')}`,
    )
    const args = ['scan', other.path, '--from', list, '--format', 'csv']
    const first = await slopeline(args, { db: batchDb })
    expect(first.code).toBe(2)
    expect(first.stderr).toContain('note: Took "repo" for the list\'s header.')
    expect(column(csvRows(first.stdout), 'repo')).toEqual([other.path, url, url])
    expect(first.stderr.match(/^error: \S+/gm)).toEqual([`error: ${missing}:`, `error: ${late.path}:`])

    late.commit({ 'a.py': plainLines(1) })
    expect(asked.splice(0).join('')).toContain('want ')
    const second = await slopeline(args, { db: batchDb })
    expect(column(csvRows(second.stdout), 'repo')).toEqual([other.path, url, url, late.path])
    expect(asked.join('')).not.toContain('want ')
    expect(rowCount(openDatabase(batchDb), 'scans')).toBe(3)
  })

  test('gives the same bytes from another database, with its failures in the JSON', async () => {
    const args = ['scan', '--from', '-', '--format', 'json']
    const input = [other.path, repo.path, scratch()].join('\n')
    const [warm, cold] = await Promise.all([
      slopeline(args, { db, input }),
      slopeline([...args, '--jobs', '1'], { input }),
    ])
    expect(warm.stdout).toBe(cold.stdout)
    expect(JSON.parse(warm.stdout)).toMatchObject({
      scans: { length: 2 },
      failures: [{ code: 'not-a-repository' }],
    })
  })

  test('tells the branch in a browser URL from the repository itself', async () => {
    repo.git('branch', 'old', commits[0])
    const { stdout } = await slopeline(['scan', `${url}/tree/old`, url, '--format', 'csv'])
    expect(column(csvRows(stdout), 'scan')).toEqual(['old', 'main', 'main'])
  })
})
