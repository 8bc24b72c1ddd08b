import { dirname } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { alertKey } from '../../../../core/analysis/ledger/culprits.ts'
import { sumBy } from '../../../../core/model/collections.ts'
import { clonedFunctions, functionWithCc, plainLines } from '../../../support/code.ts'
import { serveGit } from '../../../support/git-server.ts'
import { BAD_POSITION, haystack, longRepo } from '../../../support/ledger.ts'
import { column, repoWith } from '../../../support/scan.ts'
import { csvRows, slopeline, startServer } from '../../../support/slopeline.ts'

const server = await startServer()
afterAll(() => server.stop())

const send = (method, path, body) =>
  fetch(`${server.url}/api${path}`, {
    method,
    body: JSON.stringify(body),
    headers: { 'content-type': 'application/json' },
  })
const get = async (path) => (await send('GET', path)).json()

async function ended({ id }) {
  await expect.poll(() => get(`/jobs/${id}`)).toSatisfy(({ outcome, problem }) => outcome ?? problem)
  return get(`/jobs/${id}`)
}
const run = async (path, body) => ended(await (await send('POST', path, body)).json())
const scanned = async (body) => (await run('/scans', body)).outcome.scanId

const hay = haystack()

test('the command lists the latest 100, or the range given, and the download has the same bytes', async () => {
  const list = (...args) =>
    slopeline(['scan', hay.path, '--list', 'commits', '--format', 'csv', ...args], server)
  const { stdout } = await list()
  const rows = csvRows(stdout)
  expect(stdout).toMatch(
    /^repo,commit,committed_at,subject,agent,delta_loc,delta_flagged_lines,delta_high_cc_mass,verbosity,erosion,/,
  )
  expect(column(rows, 'commit')).toEqual(hay.commits.slice(-100))
  expect(rows.filter(({ agent }) => agent !== 'Claude Code')).toMatchObject([
    { commit: hay.commits[BAD_POSITION], agent: '', rank: '1', delta_high_cc_mass: '64.000000' },
  ])
  const id = await scanned({ source: hay.path })
  expect(await (await send('GET', `/export?scans=${id}&list=commits`)).text()).toBe(stdout)
  expect(await get(`/export?scans=${id}&format=json`)).not.toHaveProperty('scans.0.commits')
  expect(await get(`/export?scans=${id}&format=json&list=commits`)).toHaveProperty(
    'scans.0.commits.length',
    100,
  )
  expect(column(csvRows((await list('--since', '2024-01-11')).stdout), 'commit')).toEqual(
    hay.commits.slice(10),
  )
})

test("an alert's commits are ordered by what they did to it, and each has its movers", async () => {
  const repo = longRepo([
    { files: { 'a.py': functionWithCc('route', 4) + plainLines(4) } },
    { files: { 'a.py': functionWithCc('route', 16) + plainLines(4) } },
    { files: { 'a.py': null, 'pkg/a.py': functionWithCc('route', 16) + plainLines(4) } },
    { files: { 'b.py': functionWithCc('bigger', 25) + clonedFunctions(2) } },
  ])
  const id = await scanned({ source: repo.path, samples: 2 })
  const { alerts, samples } = (await get(`/scans/${id}`)).trajectory
  const alert = alerts.find(({ name }) => name === 'route')
  const path = `/scans/${id}/ledger?from=1&to=2`
  expect(await get(path)).toEqual({ ledger: null })
  expect((await send('GET', `/export?scans=${id}&list=commits`)).status).toBe(404)
  await run(`/scans/${id}/ledger`, { from: alert.from, to: alert.opened })
  const order = async (query) =>
    column((await get(path + query)).ledger.rows, 'commit').map((one) => repo.commits.indexOf(one))
  expect(await order('')).toEqual([3, 1, 2])
  expect(await order('&order=newest')).toEqual([3, 2, 1])
  const { brief } = await get(`/scans/${id}/brief?alert=${encodeURIComponent(alert.key)}`)
  expect(brief).toContain(`Commit ${repo.commits[1].slice(0, 8)} brought it in`)
  expect((await send('GET', `/scans/${id}/brief?alert=none`)).status).toBe(404)
  expect(await order(`&alert=${encodeURIComponent(alertKey(alert))}`)).toEqual([1, 3, 2])
  expect((await get(`/scans/${id}/culprits`))[alertKey(alert)].commit).toBe(repo.commits[1])
  const { erosion, verbosity } = (await get(`/scans/${id}/commit?commit=${repo.commits[3]}`)).movers
  expect(erosion).toMatchObject({
    before: 1,
    after: samples[1].erosion,
    movers: [{ after: { name: 'bigger' } }],
  })
  expect(sumBy([...erosion.movers, erosion.denominator], (part) => part.contribution)).toBeCloseTo(
    erosion.after - 1,
    9,
  )
  expect(verbosity).toMatchObject({ before: 0, after: 10 / 55, movers: [{ after: { path: 'b.py' } }] })
  expect(
    await get(`/scans/${id}/commit/source?commit=${repo.commits[2]}&side=before&path=a.py`),
  ).toMatchObject({
    commit: repo.commits[1],
    text: functionWithCc('route', 16) + plainLines(4),
  })
})

test('a remote is fetched again only when its pack is gone, and a rewritten one asks for a rescan', async () => {
  const repo = repoWith(...[1, 2, 3, 4].map((lines) => ({ 'a.py': plainLines(lines) })))
  const remote = await serveGit(dirname(repo.path))
  const source = `${remote.url}/project`
  const elsewhere = (...args) => slopeline(['scan', source, '--samples', '2', ...args], server)
  try {
    await elsewhere()
    await elsewhere('--exclude', 'b.py')
    const [first, second] = column((await get('/repos')).find((one) => one.source === source).scans, 'id')
    repo.commit({ 'a.py': plainLines(50) })
    await run(`/scans/${first}/ledger`, { latest: 1 })
    const asked = remote.requests.length
    await run(`/scans/${first}/ledger`, {})
    expect(remote.requests).toHaveLength(asked)
    expect((await get(`/scans/${first}/ledger`)).ledger).toMatchObject({ count: 4, total: { size: 3 } })
    repo.git('reset', '--quiet', '--hard', 'HEAD~2')
    repo.commit({ 'a.py': plainLines(7) })
    await scanned({ source })
    expect((await run(`/scans/${second}/ledger`, {})).problem.message).toContain(
      'no longer in the repository',
    )
  } finally {
    remote.close()
  }
})

test('a ledger can be cancelled, and a wrong stretch is refused', async () => {
  const id = await scanned({ source: hay.path, exclude: ['none.py'] })
  const job = await (await send('POST', `/scans/${id}/ledger`, { from: 1 })).json()
  await send('DELETE', `/jobs/${job.id}`)
  expect(await ended(job)).toMatchObject({ state: 'cancelled', ledger: { scanId: id } })
  const statusOf = async (body) => (await send('POST', `/scans/${id}/ledger`, body)).status
  expect(await Promise.all([{ from: 3, to: 2 }, { latest: 0 }, { to: 31 }].map(statusOf))).toEqual([
    400, 400, 404,
  ])
})
