import { pipeline, type Readable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { createGunzip } from 'node:zlib'
import { request, type Dispatcher } from 'undici'
import { remembered } from '../../../../core/model/collections.ts'
import { limit, overLimit } from '../../../system/limits.ts'
import { dispatcherFor } from './proxy.ts'

export interface Outgoing {
  method: string
  headers: Record<string, string>
  body: Buffer | undefined
}

export interface Reply {
  status: number
  /** Empty if it is absent. */
  header: (name: string) => string
  body: AsyncGenerator<Uint8Array>
  /** Leaves the rest of the body unread. */
  discard: () => void
}

// Some hosts speak git only to an agent whose name starts like git's.
const HEADERS = { 'user-agent': 'git/slopeline', 'accept-encoding': 'gzip' }

/** Single HTTP requests that can be cancelled, and that end at the limits on silence and size. */
export class Connection {
  /** Aborted by the caller, or by silence. */
  readonly signal: AbortSignal
  private readonly dispatchers = new Map<string, Dispatcher>()
  private readonly maxBytes = limit('packBytes')
  private readonly silence = new AbortController()
  private readonly onBytes: (received: number) => void
  private idleTimer = this.startIdleTimer()

  constructor(signal: AbortSignal, onBytes: (received: number) => void) {
    this.signal = AbortSignal.any([signal, this.silence.signal])
    this.onBytes = onBytes
    // A request that is still connecting does not heed a signal of its own.
    this.signal.addEventListener('abort', () => void this.close(), { once: true })
  }

  /** Follows no redirect. `fetch` would refuse ports that git takes, such as 10080. */
  async send(url: URL, outgoing: Outgoing): Promise<Reply> {
    this.signal.throwIfAborted()
    const { statusCode, headers, body } = await request(url, {
      ...outgoing,
      headers: { ...outgoing.headers, ...HEADERS },
      dispatcher: remembered(this.dispatchers, url.origin, () => dispatcherFor(url)),
    })
    this.idleTimer.refresh()
    // Whoever reads the body is told of its errors. Without a listener, one on an unread body would end the process.
    body.on('error', () => undefined)
    const header = (name: string): string => [headers[name] ?? []].flat().join(', ')
    return {
      status: statusCode,
      header,
      body: this.chunksOf(body, header('content-encoding') === 'gzip'),
      discard: () => body.destroy(),
    }
  }

  /** A pause that the server asked for does not count as its silence. */
  async pause(ms: number): Promise<void> {
    clearTimeout(this.idleTimer)
    await sleep(ms, undefined, { signal: this.signal })
    this.idleTimer = this.startIdleTimer()
  }

  /** Drops every socket, whether or not its reply was read. */
  async close(): Promise<void> {
    clearTimeout(this.idleTimer)
    await Promise.all(Array.from(this.dispatchers.values(), (dispatcher) => dispatcher.destroy()))
  }

  private startIdleTimer(): NodeJS.Timeout {
    return setTimeout(() => this.silence.abort(overLimit('idleMs', 'Try again later')), limit('idleMs'))
  }

  private async *chunksOf(body: Readable, isGzipped: boolean): AsyncGenerator<Uint8Array> {
    const plain = isGzipped ? pipeline(body, createGunzip(), () => undefined) : body
    let received = 0
    for await (const chunk of plain as AsyncIterable<Uint8Array>) {
      this.idleTimer.refresh()
      received += chunk.length
      if (received > this.maxBytes)
        throw overLimit('packBytes', 'Clone the repository with git and give its path')
      this.onBytes(received)
      yield chunk
    }
  }
}
