import dns from 'node:dns'
import { once } from 'node:events'
import { createServer, request as send } from 'node:http'
import { afterAll, afterEach, beforeEach, expect, test, vi } from 'vitest'
import { serveGit } from '../../../support/git-server.ts'
import { scratch } from '../../../support/repo.ts'
import { createProject, failureOf, read, readByGit } from './fixtures.ts'

const root = scratch()
const whole = readByGit(createProject({ parent: root }).path)
const server = await serveGit(root)
const host = `git.example.test:${new URL(server.url).port}`

// It passes every plain request to the git server, and refuses tunnels.
const seen = []
const proxy = createServer((request, response) => {
  const { method, url, headers } = request
  seen.push({ url, authorization: headers['proxy-authorization'] })
  const { pathname, search } = new URL(url)
  const relay = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers))
  request.pipe(send(server.url + pathname + search, { method, headers }, relay))
}).on('connect', ({ url, headers }, socket) => {
  seen.push({ url, authorization: headers.authorization })
  socket.end('HTTP/1.1 403 Forbidden\r\n\r\n')
})
await once(proxy.listen(0, '127.0.0.1'), 'listening')
const address = `127.0.0.1:${proxy.address().port}`

// A request that goes direct ends on loopback too, and no name is sent to a resolver.
const lookup = vi
  .spyOn(dns, 'lookup')
  .mockImplementation((_, { all }, done) =>
    all ? done(null, [{ address: '127.0.0.1', family: 4 }]) : done(null, '127.0.0.1', 4),
  )

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) vi.stubEnv(name, undefined)
  seen.length = 0
  lookup.mockClear()
})
afterEach(() => vi.unstubAllEnvs())
afterAll(() => {
  server.close()
  proxy.close()
})

test.each([
  ['HTTP_PROXY', `http://${address}`, undefined],
  ['http_proxy', address, undefined],
  ['HTTP_PROXY', `http://me:p%40ss@${address}`, `Basic ${btoa('me:p@ss')}`],
])('%s=%s carries a fetch', async (variable, value, authorization) => {
  vi.stubEnv(variable, value)
  expect(await read(`http://${host}/project`, { ref: 'main' })).toEqual(whole)
  expect(seen).toContainEqual({ url: `http://${host}/project/git-upload-pack`, authorization })
  expect(lookup).not.toHaveBeenCalled()
})

test('HTTPS_PROXY is asked for a tunnel, and is named when it refuses', async () => {
  vi.stubEnv('HTTPS_PROXY', `http://me:hunter2@${address}`)
  const failure = await failureOf(() => read(`https://me:hunter2@${host}/project`))
  expect(failure).toMatch(/^unreachable: .*403.*the proxy in HTTPS_PROXY/)
  expect(failure).not.toContain('hunter2')
  expect(seen).toEqual([{ url: host, authorization: undefined }])
})

test.each([
  ['a host in NO_PROXY', host, { HTTP_PROXY: address, NO_PROXY: 'other.test, git.example.test' }],
  ['a domain in no_proxy', host, { HTTP_PROXY: address, no_proxy: '.example.test' }],
  ['any host with NO_PROXY=*', host, { HTTP_PROXY: address, NO_PROXY: '*' }],
  ['plain HTTP with only HTTPS_PROXY', host, { HTTPS_PROXY: address }],
  ['127.0.0.1', new URL(server.url).host, { HTTP_PROXY: address }],
  ['localhost', `localhost:${new URL(server.url).port}`, { HTTP_PROXY: address }],
])('%s goes direct', async (_, target, env) => {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value)
  expect(await read(`http://${target}/project`)).toEqual(whole)
  expect(seen).toEqual([])
})

test('a proxy that is no URL is named but not shown', async () => {
  vi.stubEnv('HTTP_PROXY', 'http://me:hunter2@')
  const failure = await failureOf(() => read(`http://${host}/project`))
  expect(failure).toMatch(/^bad-input: HTTP_PROXY is not/)
  expect(failure).not.toContain('hunter2')
})
