import type { GitHttpRequest, GitHttpResponse, HttpClient } from 'isomorphic-git'
import { buffer } from 'node:stream/consumers'
import { fetch, type Dispatcher, type Response } from 'undici'
import { remembered } from '../../../../core/model/collections.ts'
import { AppError, messageOf, systemCodeOf } from '../../../../core/model/errors.ts'
import { limit, overLimit } from '../../../system/limits.ts'
import type { Source } from '../source.ts'
import { connectionFailed, notGit, redirectedAway, refusal, serverFailed } from './errors.ts'
import { checkedPackets, ServerFault } from './packets.ts'
import { dispatcherFor } from './proxy.ts'

const MAX_REDIRECTS = 5
const MAX_QUOTED_LENGTH = 300
const MIN_SECRET_LENGTH = 6
const ENDPOINT = /\/(info\/refs(\?.*)?|git-upload-pack)$/
// Some hosts speak git only to an agent whose name starts like git's.
const USER_AGENT = 'git/slopeline'

interface Outgoing {
  method: string
  headers: Record<string, string> | undefined
  body: Buffer | undefined
}

/**
 * HTTP for isomorphic-git, with what its own client lacks: cancelling, an idle timeout, a size limit,
 * progress in bytes, proxies, and redirects that carry over from one request to the next.
 */
export class GitHttpClient implements HttpClient {
  /** The first transport failure. The library would report it as something else, or not at all. */
  failure: AppError | undefined
  private base: string
  private readonly home: string
  private readonly credentials: string | undefined
  private readonly dispatchers = new Map<string, Dispatcher>()
  private readonly maxBytes = limit('packBytes')
  private readonly idleTimer: NodeJS.Timeout
  private readonly signal: AbortSignal
  private readonly onBytes: (received: number) => void

  constructor(source: Source, signal: AbortSignal, onBytes: (received: number) => void) {
    const idle = new AbortController()
    this.idleTimer = setTimeout(() => idle.abort(overLimit('idleMs', 'Try again later')), limit('idleMs'))
    this.base = source.location
    this.home = new URL(source.location).origin
    this.credentials = credentialsFor(source)
    this.signal = AbortSignal.any([signal, idle.signal])
    this.onBytes = onBytes
  }

  request = async ({ url, method = 'GET', headers, body }: GitHttpRequest): Promise<GitHttpResponse> => {
    try {
      const endpoint = ENDPOINT.exec(url)?.[0] ?? ''
      const response = await this.follow(endpoint, { method, headers, body: body && (await buffer(body)) })
      const type = mediaTypeOf(response)
      if (method === 'GET' && type !== 'application/x-git-upload-pack-advertisement') throw notGit(this.base)
      return {
        url,
        statusCode: response.status,
        statusMessage: response.statusText,
        headers: { 'content-type': type },
        body: this.packetsOf(response),
      }
    } catch (error) {
      throw this.fail(error)
    }
  }

  /** Drops every connection, whether or not its reply was read. */
  async close(): Promise<void> {
    clearTimeout(this.idleTimer)
    await Promise.all(Array.from(this.dispatchers.values(), (dispatcher) => dispatcher.destroy()))
  }

  private async follow(endpoint: string, outgoing: Outgoing): Promise<Response> {
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const url = new URL(this.base + endpoint)
      const credentials = url.origin === this.home ? this.credentials : undefined
      const response = await this.send(url, credentials, outgoing)
      if (response.status === 200) return response
      const location = response.status < 400 && response.headers.get('location')
      if (!location) throw refusal(response.status, this.base, await this.reasonIn(response), !!credentials)
      await response.body?.cancel()
      const { protocol, origin, pathname } = new URL(location, url)
      if (!/^https?:$/.test(protocol) || !ENDPOINT.test(pathname)) break
      this.base = origin + pathname.replace(ENDPOINT, '')
    }
    throw redirectedAway(this.base)
  }

  private async send(url: URL, credentials: string | undefined, outgoing: Outgoing): Promise<Response> {
    const response = await fetch(url, {
      ...outgoing,
      headers: {
        ...outgoing.headers,
        'user-agent': USER_AGENT,
        ...(credentials && { authorization: `Basic ${base64(credentials)}` }),
      },
      redirect: 'manual',
      signal: this.signal,
      dispatcher: remembered(this.dispatchers, url.origin, () => dispatcherFor(url)),
    })
    this.idleTimer.refresh()
    return response
  }

  private async *packetsOf(response: Response): AsyncGenerator<Uint8Array> {
    try {
      yield* checkedPackets(this.chunksOf(response))
    } catch (error) {
      throw this.fail(error)
    }
  }

  private async *chunksOf({ body }: Response): AsyncGenerator<Uint8Array> {
    let received = 0
    for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
      this.idleTimer.refresh()
      received += chunk.length
      if (received > this.maxBytes)
        throw overLimit('packBytes', 'Clone the repository with git and give its path')
      this.onBytes(received)
      yield chunk
    }
  }

  /** Hosts explain a refusal in plain text, which git shows too. */
  private async reasonIn(response: Response): Promise<string> {
    if (mediaTypeOf(response) !== 'text/plain') return ''
    for await (const chunk of this.chunksOf(response)) return this.quotable(Buffer.from(chunk).toString())
    return ''
  }

  /** A server's words on one short line, without the secret that it may be repeating. */
  private quotable(text: string): string {
    const pair = this.credentials ?? ''
    // Either half may be the token. Hiding a short name such as `git` would only garble the words.
    const halves = pair.split(':').filter((half) => half.length >= MIN_SECRET_LENGTH)
    return (pair ? [base64(pair), pair, ...halves] : [])
      .reduce((shown, secret) => shown.replaceAll(secret, '***'), text)
      .replace(/[\p{Cc}\s]+/gu, ' ')
      .trim()
      .slice(0, MAX_QUOTED_LENGTH)
  }

  private fail(error: unknown): AppError {
    return (this.failure ??= error instanceof AppError ? error : this.explain(error))
  }

  private explain(error: unknown): AppError {
    if (error instanceof ServerFault) return serverFailed(this.base, this.quotable(error.message))
    // `fetch` says only that it failed. The reason lies at the end of its chain of causes.
    let cause = error
    while (cause instanceof Error && cause.cause) cause = cause.cause
    return connectionFailed(new URL(this.base), reasonOf(cause), cause)
  }
}

/** `user:password` for the source's own origin. */
export function credentialsFor({ credentials, location }: Source): string | undefined {
  const token = location.startsWith('https://github.com/') && process.env.GITHUB_TOKEN
  return credentials ?? (token ? `x-access-token:${token}` : undefined)
}

/** OpenSSL's message is a line of its own source code, and its reason is the words. */
function reasonOf(error: unknown): string {
  const isTls = error instanceof Error && 'library' in error && 'reason' in error
  return isTls ? `TLS: ${String(error.reason)}` : messageOf(error) || systemCodeOf(error)
}

const base64 = (text: string): string => Buffer.from(text).toString('base64')

const mediaTypeOf = ({ headers }: Response): string => headers.get('content-type')?.split(';')[0] ?? ''
