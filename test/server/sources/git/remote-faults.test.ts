import fs from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { cancelled } from '../../../../server/jobs/watcher.ts'
import { credentialsFor } from '../../../../server/sources/git/remote/http-client.ts'
import { packetOf } from '../../../../server/sources/git/remote/packets.ts'
import { parseSource } from '../../../../server/sources/git/source.ts'
import { git } from '../../../support/repo.ts'
import { failureOf, read } from './fixtures.ts'
import {
  band,
  FLUSH,
  isDownload,
  onDownload,
  pack,
  packReply,
  publish,
  reply,
  serve,
  whole,
} from './remotes.ts'

afterEach(() => vi.unstubAllEnvs())

describe('failures', () => {
  const ADVERTISEMENT = { 'content-type': 'application/x-git-upload-pack-advertisement' }
  const sending = (...packets) => onDownload((response) => response.end(packReply(...packets)))
  const listing = (body) => (request, response, pass) =>
    request.method === 'POST' ? response.end(body) : pass()
  const half = band(1, pack.subarray(0, 700))
  const flipped = pack.map((byte, at) => (at === 500 ? byte ^ 1 : byte))

  test.each([
    ['401', reply(401), /^access-denied: .*private or does not exist.*token/],
    [
      '403 with a reason',
      reply(403, { 'content-type': 'text/plain; charset=utf-8' }, 'Sign in with SSO.\n'),
      /^access-denied: .*403: Sign in with SSO/,
    ],
    ['404', reply(404, { 'content-type': 'text/html' }, '<h1>Gone</h1>'), /^not-git: .*\(HTTP 404\)/],
    ['429', reply(429), /^unreachable: .*429.*later/],
    ['500 on the download', onDownload((response) => response.writeHead(500).end()), /^unreachable: .*500/],
    [
      '206 on the download',
      onDownload((response) => response.writeHead(206, { 'content-length': 99 }).write('x')),
      /HTTP 206/,
    ],
    ['HTML', reply(200, { 'content-type': 'text/html' }, '<html>'), /^not-git: .*not as a git repository/],
    ['an empty 200', reply(200), /^not-git/],
    [
      'the dumb protocol',
      reply(200, { 'content-type': 'text/plain' }, `${whole[0].id}\trefs/heads/main\n`),
      /^not-git.*clone the repository/,
    ],
    [
      'an error in place of the refs',
      reply(200, ADVERTISEMENT, packetOf('ERR account suspended\n')),
      /it said "account suspended"/,
    ],
    ['an error in place of a listing', listing(packetOf('ERR too busy')), /it said "too busy"/],
    ['a listing that stops early', listing(''), /^unreachable: .*cut short/],
    [
      'an error in place of the pack',
      onDownload((response) => response.end(packetOf('ERR not our ref'))),
      /it said "not our ref"/,
    ],
    [
      'a fatal error within the pack',
      sending(half, band(3, 'out of\x1b memory\n')),
      /^unreachable: .*it said "out of memory"/,
    ],
    [
      'a connection cut within the pack',
      onDownload((response) => response.write(packReply(half), () => response.destroy())),
      /^unreachable: The connection/,
    ],
    ['an end within a packet', sending(half.subarray(0, 99)), /cut short.*Try again/],
    ['an end between packets', sending(half), /cut short.*Try again/],
    ['half a pack, ended properly', sending(half, FLUSH), /cut short.*try again/],
    ['a changed byte', sending(band(1, flipped), FLUSH), /^corrupt-repository: .*altered/],
    ['noise between packets', sending(half, Buffer.from('<html>')), /garbled/],
    ['no pack', sending(FLUSH), /sent nothing/],
  ])('%s', async (_, intercept, expected) => {
    const { project } = await serve(intercept)
    expect(await failureOf(() => read(project))).toMatch(expected)
  })

  test('what git says of its own damaged repository reaches the user', async () => {
    const path = publish('damaged')
    fs.rmSync(join(path, 'objects', git(path, ['rev-parse', 'v1:a.py']).replace(/^../, '$&/')))
    const { url } = await serve()
    expect(await failureOf(() => read(`${url}/damaged`))).toContain(
      'repository corruption on the remote side',
    )
  })

  test('https to a server that speaks plain http', async () => {
    const { project } = await serve()
    expect(await failureOf(() => read(project.replace('http', 'https')))).toMatch(/failed: TLS: [a-z ]+\./)
  })

  test('a server that has stopped', async () => {
    const { project, close } = await serve()
    close()
    expect(await failureOf(() => read(project))).toMatch(/^unreachable: .*ECONNREFUSED/)
  })
})

describe('waiting', () => {
  const stalls = [
    ['before the refs', (hold) => (_, response) => hold(response)],
    [
      'within the pack',
      (hold) =>
        onDownload((response) => response.write(packReply(band(2, 'Counting\r')), () => hold(response))),
    ],
  ]

  test.each(stalls)('silence %s ends at the limit, and closes the connection', async (_, stall) => {
    vi.stubEnv('SLOPELINE_MAX_IDLE_MS', '1000')
    let held
    const { project } = await serve(stall((response) => (held = response)))
    expect(await failureOf(() => read(project))).toMatch(/^limit: .*silence.*SLOPELINE_MAX_IDLE_MS/)
    await expect.poll(() => held.destroyed).toBe(true)
  })

  test.each(stalls)('cancelling %s', async (_, stall) => {
    const controller = new AbortController()
    const { project } = await serve(stall(() => controller.abort(cancelled())))
    expect(await failureOf(() => read(project, { signal: controller.signal }))).toMatch(/^cancelled/)
  })

  test.each(['downloading', 'indexing'])('cancelling from a report of %s', async (when) => {
    const { project } = await serve()
    const report = ({ phase }) => {
      if (phase === when) throw cancelled()
    }
    expect(await failureOf(() => read(project, { report }))).toMatch(/^cancelled/)
  })

  test('a slow server may take longer than the limit, so long as it keeps talking', async () => {
    vi.stubEnv('SLOPELINE_MAX_IDLE_MS', '2000')
    const bytes = packReply(band(1, pack), FLUSH)
    const step = Math.ceil(bytes.length / 25)
    const { project } = await serve(
      onDownload(async (response) => {
        for (let at = 0; at < bytes.length; at += step)
          await sleep(100, response.write(bytes.subarray(at, at + step)))
        response.end()
      }),
    )
    expect(await read(project)).toEqual(whole)
  })
})

describe('credentials', () => {
  const basic = (text) => `Basic ${btoa(text)}`
  const as = (credentials, url) => url.replace('//', `//${credentials}@`)
  const sent = ({ requests }) => [...new Set(requests.map(({ headers }) => headers.authorization))]
  const guarded = (request, response, pass) =>
    request.headers.authorization === basic('me:s3/cret') ? pass() : reply(401)(request, response)

  test('open a private repository, and a wrong token is tried once', async () => {
    const { project, requests } = await serve(guarded)
    expect(await failureOf(() => read(as('me:wrong', project)))).toMatch(
      /^access-denied: .*did not accept the token/,
    )
    expect(requests).toHaveLength(1)
    expect(await read(as('me:s3%2Fcret', project))).toEqual(whole)
    expect(await failureOf(() => read(project))).toMatch(/^access-denied: .*is private/)
  })

  test('do not follow a redirect to another origin', async () => {
    const other = await serve()
    const first = await serve((request, response) =>
      reply(307, { location: other.url + request.url })(request, response),
    )
    expect(await read(as('me:secret', first.project), { ref: 'main' })).toEqual(whole)
    expect([sent(first), sent(other)]).toEqual([[basic('me:secret')], [undefined]])
  })

  const echo = ({ headers }) => `${headers.authorization} ${atob(headers.authorization.slice(6))}`
  test.each([
    [
      'a refusal that repeats them',
      (request, response) => reply(403, { 'content-type': 'text/plain' }, echo(request))(request, response),
    ],
    [
      'a fatal message that repeats them',
      (request, response, pass) => (isDownload(request) ? response.end(band(3, echo(request))) : pass()),
    ],
    ['a page', reply(200)],
    ['a dropped connection', (_, response) => response.destroy()],
  ])('are not in the error for %s', async (_, intercept) => {
    const { project } = await serve(intercept)
    for (const credentials of ['someone:hunter2', 'hunter2:']) {
      const failure = await failureOf(() => read(as(credentials, project)))
      expect(failure).not.toMatch(new RegExp(`hunter2|${btoa(credentials)}`))
    }
  })

  test('GITHUB_TOKEN is for github.com alone', async () => {
    vi.stubEnv('GITHUB_TOKEN', 'secret')
    const chosen = (typed) => credentialsFor(parseSource(typed))
    expect(chosen('git@github.com:a/b')).toBe('x-access-token:secret')
    expect(chosen('https://me:mine@github.com/a/b')).toBe('me:mine')
    for (const host of ['github.com.example.org', 'github.com:8443', 'example.org/github.com'])
      expect(chosen(`https://${host}/a/b`)).toBeUndefined()
    const server = await serve()
    await read(server.project)
    expect(sent(server)).toEqual([undefined])
  })
})
