import fs from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { cancelled } from '../../../../server/jobs/watcher.ts'
import { packetOf } from '../../../../server/sources/git/remote/packets.ts'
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

vi.mock('node:timers/promises', async (original) => ({ setTimeout: vi.fn((await original()).setTimeout) }))
const { setTimeout: realSleep } = await vi.importActual('node:timers/promises')

afterEach(() => {
  vi.unstubAllEnvs()
  sleep.mockReset()
})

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
    ['400', reply(400), /^not-git: .*refused a request.*400.*clone the repository/],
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

  test('a server of protocol 2 only', async () => {
    const { project } = await serve((request, _, pass) => {
      request.headers['git-protocol'] = 'version=2'
      pass()
    })
    expect(await failureOf(() => read(project))).toMatch(/^not-git: .*only version 2.*Clone it/)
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

describe('a busy server', () => {
  const busyFor = (times, status, headers, isMeant = () => true) => {
    let left = times
    return (request, response, pass) =>
      isMeant(request) && left-- > 0 ? reply(status, headers)(request, response) : pass()
  }
  const pauses = () => sleep.mock.calls.map(([ms]) => ms)
  beforeEach(() => void sleep.mockResolvedValue(undefined))

  test.each([
    [429, { 'retry-after': '7' }, 2, [7000, 7000]],
    [429, { 'retry-after': '60' }, 1, [60_000]],
    [503, { 'retry-after': 'Mon, 01 Jan 2024 00:00:00 GMT' }, 1, [0]],
    [503, { 'retry-after': '-1' }, 1, [500]],
    [502, {}, 3, [500, 2000, 5000]],
  ])('that says %i with %j, %i times, is given %j ms', async (status, headers, times, expected) => {
    expect(await read((await serve(busyFor(times, status, headers))).project)).toEqual(whole)
    expect(pauses()).toEqual(expected)
  })

  test('is asked again for the download too', async () => {
    expect(await read((await serve(busyFor(1, 504, {}, isDownload))).project)).toEqual(whole)
  })

  test.each([
    [503, {}, 4, /^unreachable: .*in trouble.*503.*later/],
    [500, {}, 1, /^unreachable: .*in trouble.*500.*later/],
    [429, { 'retry-after': '40' }, 2, /^unreachable: .*too many requests.*in 1 minute/],
    [429, { 'retry-after': '3600' }, 1, /in 60 minutes/],
  ])('that keeps saying %i with %j is asked %i times', async (status, headers, times, expected) => {
    const { project, requests } = await serve(reply(status, headers))
    expect(await failureOf(() => read(project, { ref: 'main' }))).toMatch(expected)
    expect(requests).toHaveLength(times)
  })

  test('can be cancelled in its pause', async () => {
    const controller = new AbortController()
    sleep.mockImplementation((ms, value, options) => {
      setImmediate(() => controller.abort(cancelled()))
      return realSleep(ms * 100, value, options)
    })
    const { project } = await serve(reply(429, { 'retry-after': '50' }))
    expect(await failureOf(() => read(project, { signal: controller.signal }))).toMatch(/^cancelled/)
  })
})
