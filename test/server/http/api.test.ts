import { request } from 'node:http'
import { text } from 'node:stream/consumers'
import { afterAll, describe, expect, test } from 'vitest'
import { clonedFunctions, functionWithCc, plainLines } from '../../support/code.ts'
import { serveGit } from '../../support/git-server.ts'
import { scratch } from '../../support/repo.ts'
import { column, repoWith } from '../../support/scan.ts'
import { scanJson, slopeline, startServer } from '../../support/slopeline.ts'

const server = await startServer({ env: { SLOPELINE_MAX_QUEUED_JOBS: '5' } })
afterAll(() => server.stop())

/** Unlike fetch, this sends the path and the headers just as they are given. */
const send = (method, path, { body = undefined, headers = {} } = {}) =>
  new Promise((resolve, reject) => {
    const options = {
      method,
      path,
      agent: false,
      headers: { 'content-type': 'application/json', ...headers },
    }
    request(server.url, options, async (response) => {
      const content = await text(response)
      const isJson = response.headers['content-type']?.includes('json')
      resolve({
        status: response.statusCode,
        headers: response.headers,
        content,
        json: isJson && JSON.parse(content),
      })
    })
      .on('error', reject)
      .end(typeof body === 'object' ? JSON.stringify(body) : body)
  })
const get = async (path) => (await send('GET', `/api${path}`)).json
const post = (path, body) => send('POST', `/api${path}`, { body })

async function ended({ id }) {
  await expect.poll(() => get(`/jobs/${id}`)).toSatisfy(({ outcome, problem }) => outcome ?? problem)
  return get(`/jobs/${id}`)
}
const scanned = async (body) => (await ended((await post('/scans', body)).json)).outcome.scanId

const repo = repoWith(
  { 'src/a.py': functionWithCc('f', 2), 'tests/b.py': clonedFunctions(2), 'web/c.ts': 'run()\n' },
  { 'src/a.py': functionWithCc('f', 12) },
)

test('a scan is started, followed and listed, while a command uses the same database', async () => {
  const other = repoWith({ 'a.py': plainLines(3) })
  const [{ status, json: job }] = await Promise.all([
    post('/scans', { source: repo.path }),
    scanJson([other.path], server),
  ])
  expect([status, job.state, job.source]).toEqual([202, 'running', repo.path])
  expect(await ended(job)).toMatchObject({ state: 'done', outcome: { parsed: 4 } })
  const repos = await get('/repos')
  expect(column(repos, 'source').sort()).toEqual([repo.path, other.path].sort())
  expect(repos.find(({ source }) => source === repo.path).scans).toMatchObject([
    { points: [{ size: 13 }, { size: 23 }] },
  ])
})

test.each([
  ['folder=src', [2, 12]],
  ['folder=sr', [0, 0]],
  ['language=typescript', [1, 1]],
  ['tests=false', [3, 13]],
])('the filter %s gives %j lines', async (query, lines) => {
  const { trajectory, facets } = await get(`/scans/${await scanned({ source: repo.path })}?${query}`)
  expect(column(trajectory.samples, 'lines')).toEqual(lines)
  expect(facets.folders).toEqual(['src', 'tests', 'web'])
})

test.each([
  ['format=csv&tests=false', ['--format', 'csv', '--no-tests']],
  ['format=json&folder=src', ['--format', 'json', '--folder', 'src']],
])("the export %s has the command's bytes", async (query, flags) => {
  const id = await scanned({ source: repo.path, languages: ['python'] })
  const { content, headers } = await send('GET', `/api/export?scans=${id}&${query}`)
  expect(content).toBe((await slopeline(['scan', repo.path, '--language', 'python', ...flags])).stdout)
  expect(headers['content-disposition']).toMatch(/^attachment; filename="slopeline-project/)
})

test('scans are compared in the order given, and deleted one by one or with their repository', async () => {
  const { path } = repoWith({ 'a.py': plainLines(1) }, { 'a.py': plainLines(2) })
  const [all, last] = [await scanned({ source: path }), await scanned({ source: path, samples: 1 })]
  const compared = await get(`/comparison?scans=${last},${all},${last}`)
  expect(compared.map(({ points }) => column(points, 'size'))).toEqual([[2], [1, 2]])
  await send('DELETE', `/api/scans/${last}`)
  expect(column((await get(`/scans/${all}`)).siblings, 'id')).toEqual([all])
  await send('DELETE', `/api/repos/${compared[0].repo.id}`)
  expect((await send('GET', `/api/scans/${all}`)).status).toBe(404)
})

test('a pasted list starts a job for each repository, and reports the rest', async () => {
  const empty = repoWith()
  const { json } = await post('/batches', {
    list: `repo\n${repo.path}\n${scratch()}\n${empty.path}\n${repo.path}/`,
  })
  expect(json.failures).toMatchObject([{ code: 'not-a-repository' }])
  expect(json.notes).toMatchObject([{ message: 'Took "repo" for the list\'s header.' }])
  expect(await Promise.all(json.jobs.map(ended))).toMatchObject([
    { state: 'done' },
    { state: 'failed', problem: { code: 'no-commits' } },
  ])
})

test('a stalled scan is not started twice, and can be cancelled', async () => {
  const stalled = await serveGit(scratch(), () => undefined)
  const source = `${stalled.url}/a.git`
  const { json: job } = await post('/scans', { source })
  await expect.poll(() => stalled.requests.length).toBe(1)
  expect((await post('/scans', { source })).json.id).toBe(job.id)
  const tooMany = await post('/batches', {
    list: [1, 2, 3, 4, 5].map((name) => `${stalled.url}/${name}`).join('\n'),
  })
  expect(tooMany.json.error.hint).toContain('SLOPELINE_MAX_QUEUED_JOBS')
  await send('DELETE', `/api/jobs/${job.id}`)
  expect(await ended(job)).toMatchObject({ state: 'cancelled', problem: { code: 'cancelled' } })
  expect(column(await get('/repos'), 'source')).not.toContain(job.source)
  stalled.close()
})

test.each([
  ['POST', '/api/scans', '{', 400, 'JSON'],
  ['POST', '/api/scans', 'null', 400, 'must be an object'],
  ['POST', '/api/scans', {}, 400, '"source" must be'],
  ['POST', '/api/scans', { source: '/a\0b' }, 400, '/a'],
  ['POST', '/api/scans', { source: repo.path, sample: 3 }, 400, 'unknown key "sample"'],
  ['POST', '/api/batches', { list: '# none' }, 400, 'names no repository'],
  ['GET', '/api/scans/x', undefined, 400, '"id" must be a whole number'],
  ['GET', '/api/scans/1?language=cobol', undefined, 400, '"language" is "cobol"'],
  ['GET', '/api/export?scans=1&format=xml', undefined, 400, '"format" must be one of'],
  ['GET', '/api/comparison?scans=999', undefined, 404, 'no scan 999'],
  ['DELETE', '/api/repos/999', undefined, 404, 'no repository 999'],
  ['DELETE', '/api/jobs/999', undefined, 404, 'no job 999'],
])('%s %s with %j is a %i: %s', async (method, path, body, status, words) => {
  expect(await send(method, path, { body })).toMatchObject({
    status,
    json: { error: { message: expect.stringContaining(words), hint: expect.stringMatching(/\w/) } },
  })
})

describe('guards', () => {
  test.each([
    [403, 'GET', { host: 'example.org' }],
    [403, 'GET', { host: 'localhost.example.org:80' }],
    [403, 'GET', { 'sec-fetch-site': 'cross-site' }],
    [403, 'DELETE', { origin: 'http://example.org' }],
    [403, 'DELETE', { origin: 'null' }],
    [403, 'DELETE', { host: 'localhost:1', origin: 'http://localhost:2' }],
    [403, 'POST', { origin: 'http://example.org', 'sec-fetch-mode': 'navigate' }],
    [200, 'GET', { host: 'localhost:9000', origin: 'http://localhost:9000' }],
    [200, 'GET', { 'sec-fetch-site': 'cross-site', 'sec-fetch-mode': 'navigate' }],
  ])('answer %i to %s with %j', async (status, method, headers) => {
    expect((await send(method, '/api/repos', { headers })).status).toBe(status)
  })

  test('refuse a large request by its stated length', async () => {
    const { status, json } = await send('POST', '/api/batches', {
      body: '{',
      headers: { 'content-length': 2 << 20 },
    })
    expect([status, json.error.hint]).toEqual([413, expect.stringContaining('SLOPELINE_MAX_REQUEST_BYTES')])
  })

  test.each(['/', '/scans/1', '/compare', '/method'])('give the page at %s a strict policy', async (path) => {
    expect(await send('GET', path)).toMatchObject({
      status: 200,
      content: expect.stringMatching(/^<!doctype html>/i),
      headers: {
        'content-security-policy': expect.stringContaining("default-src 'self'"),
        'cache-control': 'no-store',
      },
    })
  })

  test.each([
    '/../server/slopeline.js',
    '/%2e%2e/server/slopeline.js',
    '/assets/..%2f..%2fserver/slopeline.js',
    '/..%5cserver%5cslopeline.js',
    '/%252e%252e/server/slopeline.js',
    '/assets/%00',
    '/%zz',
  ])('serve no file for %s', async (path) => {
    expect((await send('GET', path)).status).toBeOneOf([400, 404])
  })

  test('let no browser remember that an asset was missing', async () => {
    expect((await send('GET', '/assets/gone.js')).headers['cache-control']).toBe('no-store')
  })
})
