import { execFileSync } from 'node:child_process'
import dns from 'node:dns'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { connect } from 'node:net'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { gzipSync } from 'node:zlib'
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { cancelled } from '../../../../server/jobs/watcher.ts'
import { scratch } from '../../../support/repo.ts'
import { csvRows, slopeline } from '../../../support/slopeline.ts'
import { failureOf, read } from './fixtures.ts'
import { band, FLUSH, onDownload, pack, packReply, reply, serve, whole } from './remotes.ts'

afterEach(() => {
  vi.restoreAllMocks()
  vi.unstubAllEnvs()
})

test('a port that browsers refuse', async () => {
  // Any of these will do, and another program may hold some.
  let server
  for (const port of [10080, 6697, 6669, 6668])
    server ??= await serve(undefined, { port }).catch(() => undefined)
  expect(await read(server.project)).toEqual(whole)
})

test('a compressed reply', async () => {
  const body = gzipSync(packReply(band(1, pack), FLUSH))
  const { project } = await serve(
    onDownload((response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(body)),
  )
  expect(await read(project)).toEqual(whole)
})

describe('a slow link', () => {
  /** A relay that accepts nothing until it is released. Once its queue is full, the system leaves callers waiting. */
  async function stalledRelay({ url }) {
    const gate = new Int32Array(new SharedArrayBuffer(4))
    const script = `
      const { connect, createServer } = require('node:net')
      const { parentPort, workerData: { gate, port } } = require('node:worker_threads')
      const relay = createServer((socket) => {
        socket.on('error', () => {}).pipe(connect(port, '127.0.0.1')).on('error', () => {}).pipe(socket)
      }).listen({ host: '127.0.0.1', backlog: 1 , port: 0 }, () => {
        parentPort.postMessage(relay.address().port)
        Atomics.wait(gate, 0, 0)
      })`
    const worker = new Worker(script, { eval: true, workerData: { gate, port: new URL(url).port } })
    const [port] = await once(worker, 'message')
    const queue = [1, 2].map(() => connect(port, '127.0.0.1').on('error', () => undefined))
    await Promise.race(queue.map((socket) => once(socket, 'connect')))
    onTestFinished(async () => {
      for (const socket of queue) socket.destroy()
      await worker.terminate()
    })
    return { port, release: () => (Atomics.store(gate, 0, 1), Atomics.notify(gate, 0)) }
  }

  test('to a host whose other address is dead', async () => {
    const { port, release } = await stalledRelay(await serve())
    vi.spyOn(dns, 'lookup').mockImplementation((_host, _options, done) => {
      setTimeout(release, 400)
      done(null, [
        { address: '127.0.0.1', family: 4 },
        { address: '::1', family: 6 },
      ])
    })
    expect(await read(`http://git.localhost:${port}/project`)).toEqual(whole)
  })

  test('can be cancelled while it connects', async () => {
    const { port } = await stalledRelay(await serve())
    const controller = new AbortController()
    vi.stubEnv('SLOPELINE_MAX_IDLE_MS', '1000000')
    vi.spyOn(dns, 'lookup').mockImplementation((_host, _options, done) => {
      setImmediate(() => controller.abort(cancelled()))
      done(null, [{ address: '127.0.0.1', family: 4 }])
    })
    const reading = () => read(`http://git.localhost:${port}/project`, { signal: controller.signal })
    expect(await failureOf(reading)).toMatch(/^cancelled/)
  })
})

describe('https with a private certificate authority', () => {
  const folder = scratch()
  const certify = (name, flags) =>
    execFileSync(
      'openssl',
      `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name} -keyout ${name}.key -out ${name}.pem ${flags}`
        .trim()
        .split(' '),
      { cwd: folder, stdio: 'pipe' },
    )
  certify('ca', '')
  certify('host', '-CA ca.pem -CAkey ca.key -addext subjectAltName=IP:127.0.0.1,DNS:git.example.test')
  const tls = { key: readFileSync(join(folder, 'host.key')), cert: readFileSync(join(folder, 'host.pem')) }
  // Node reads this variable only as it starts, so these tests run the command.
  const trusting = { NODE_EXTRA_CA_CERTS: join(folder, 'ca.pem') }
  const scanned = async (source, env) => {
    const { stdout } = await slopeline(['scan', source, '--samples', '1', '--format', 'csv'], { env })
    return csvRows(stdout).at(-1).commit
  }

  test('is refused with the variable to set, and read once it is', async () => {
    const { project } = await serve(undefined, { tls })
    expect(await failureOf(() => read(project))).toMatch(/^unreachable: .*certificate.*NODE_EXTRA_CA_CERTS/)
    expect(await scanned(project, trusting)).toBe(whole.at(-1).id)
  })

  test('goes through a tunnel, where the proxy and the host each get their own login', async () => {
    const server = await serve(
      (request, response, pass) => {
        const isKnown = request.headers.authorization === `Basic ${btoa('me:token')}`
        return isKnown ? pass() : reply(401)(request, response)
      },
      { tls },
    )
    const tunnels = new Set()
    // Whatever host is asked for, the tunnel ends at our own server.
    const proxy = createServer().on('connect', ({ url, headers }, socket) => {
      tunnels.add([url, headers['proxy-authorization'], headers.authorization].join())
      const upstream = connect(new URL(server.url).port, '127.0.0.1', () =>
        socket.write('HTTP/1.1 200 OK\r\n\r\n'),
      )
      for (const end of [socket, upstream]) end.on('error', () => undefined)
      socket.pipe(upstream).pipe(socket)
    })
    await once(proxy.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => void proxy.close())
    const env = {
      ...trusting,
      https_proxy: `http://me:pass@127.0.0.1:${proxy.address().port}`,
      no_proxy: '',
      NO_PROXY: '',
    }
    expect(await scanned('https://me:token@git.example.test/project/src/branch/main/a.py', env)).toBe(
      whole.at(-1).id,
    )
    expect([...tunnels]).toEqual([`git.example.test:443,Basic ${btoa('me:pass')},`])
    expect(server.requests.filter(({ headers }) => headers['proxy-authorization'])).toEqual([])
  })
})
