import type { GitHttpRequest, GitHttpResponse, HttpClient } from 'isomorphic-git'
import { buffer } from 'node:stream/consumers'
import { AppError } from '../../../../core/model/errors.ts'
import type { Forge } from '../../../../core/model/links.ts'
import { forgeByHeaders } from '../site.ts'
import type { Source } from '../source.ts'
import { Connection, type Outgoing, type Reply } from './connection.ts'
import { connectionFailed, redirectedAway, refusal, serverFailed } from './errors.ts'
import { loginsFor, type Login } from './logins.ts'
import { checkedPackets, ServerFault } from './packets.ts'
import { nextPause, pauseAskedBy } from './retry.ts'

const MAX_REDIRECTS = 5
const MAX_QUOTED_LENGTH = 300
const ENDPOINT = /\/(info\/refs(\?.*)?|git-upload-pack)$/

/**
 * HTTP for isomorphic-git, with what its own client lacks: each host's form of login, patience with a busy server,
 * and redirects that carry over from one request to the next. Requests must be made one at a time.
 */
export class GitHttpClient implements HttpClient {
  /** The first transport failure. The library would report it as something else, or not at all. */
  failure: AppError | undefined
  /** The kind of server, if its replies have told. */
  forge: Forge | undefined
  private base: string
  private readonly home: string
  private readonly connection: Connection
  private readonly logins: Login[]
  /** As in git, the first request is anonymous: hosts refuse a wrong login even to a public repository. */
  private loginIndex = -1

  constructor(source: Source, signal: AbortSignal, onBytes: (received: number) => void) {
    this.base = source.location
    this.home = source.location
    this.logins = loginsFor(source)
    this.connection = new Connection(signal, onBytes)
  }

  request = async ({ url, method = 'GET', headers = {}, body }: GitHttpRequest): Promise<GitHttpResponse> => {
    try {
      const endpoint = ENDPOINT.exec(url)?.[0] ?? ''
      const reply = await this.sendWithLogins(endpoint, {
        method,
        headers,
        body: body && (await buffer(body)),
      })
      return {
        url,
        statusCode: reply.status,
        statusMessage: 'OK',
        headers: { 'content-type': mediaTypeOf(reply) },
        body: this.packetsOf(reply),
      }
    } catch (error) {
      throw this.fail(error)
    }
  }

  close(): Promise<void> {
    return this.connection.close()
  }

  private get hasLeftOrigin(): boolean {
    return new URL(this.base).origin !== new URL(this.home).origin
  }

  private get login(): Login | undefined {
    return this.hasLeftOrigin ? undefined : this.logins[this.loginIndex]
  }

  /** Hosts ask for a login with 401, 403, 404, 429 or a sign-in page, so any refusal leads to the next one. */
  private async sendWithLogins(endpoint: string, outgoing: Outgoing): Promise<Reply> {
    for (;;) {
      const reply = await this.sendWithRetries(endpoint, outgoing)
      if (isFromGit(reply, outgoing)) return reply
      if (reply.status >= 500 || this.loginIndex + 1 === this.logins.length) throw await this.refusalIn(reply)
      reply.discard()
      this.loginIndex++
      if (this.hasLeftOrigin) this.base = this.home
    }
  }

  private async sendWithRetries(endpoint: string, outgoing: Outgoing): Promise<Reply> {
    const pauses: number[] = []
    for (;;) {
      const reply = await this.sendWithRedirects(endpoint, outgoing)
      const pause = nextPause(reply.status, pauseAskedBy(reply.header('retry-after')), pauses)
      if (pause === undefined) return reply
      reply.discard()
      pauses.push(pause)
      await this.connection.pause(pause)
    }
  }

  /** Follows a repository that has moved. A redirect to any other page is given back as it is. */
  private async sendWithRedirects(endpoint: string, outgoing: Outgoing): Promise<Reply> {
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const url = new URL(this.base + endpoint)
      const headers = { ...outgoing.headers, ...(this.login && { authorization: this.login.authorization }) }
      const reply = await this.connection.send(url, { ...outgoing, headers })
      if (!this.hasLeftOrigin) this.forge ??= forgeByHeaders(reply.header)
      if (reply.status < 300 || reply.status >= 400) return reply
      const { protocol, origin, pathname } = new URL(reply.header('location') || '/', url)
      if (!/^https?:$/.test(protocol)) break
      if (!ENDPOINT.test(pathname)) return reply
      reply.discard()
      this.base = origin + pathname.replace(ENDPOINT, '')
    }
    throw redirectedAway(this.base)
  }

  private async *packetsOf({ body }: Reply): AsyncGenerator<Uint8Array> {
    try {
      yield* checkedPackets(body)
    } catch (error) {
      throw this.fail(error)
    }
  }

  private async refusalIn(reply: Reply): Promise<AppError> {
    return refusal({
      url: this.base,
      status: reply.status,
      reason: await this.reasonIn(reply),
      login: this.login,
      movedFrom: this.hasLeftOrigin ? this.home : undefined,
      pauseMs: pauseAskedBy(reply.header('retry-after')),
    })
  }

  /** Hosts explain a refusal in plain text, which git shows too. */
  private async reasonIn(reply: Reply): Promise<string> {
    if (mediaTypeOf(reply) !== 'text/plain') return ''
    for await (const chunk of reply.body) return this.quotable(Buffer.from(chunk).toString())
    return ''
  }

  /** A server's words on one short line, without the secret that it may be repeating. */
  private quotable(text: string): string {
    return this.logins
      .flatMap(({ secrets }) => secrets)
      .reduce((shown, secret) => shown.replaceAll(secret, '***'), text)
      .replace(/[\p{Cc}\p{Cf}\s]+/gu, ' ')
      .trim()
      .slice(0, MAX_QUOTED_LENGTH)
  }

  private fail(error: unknown): AppError {
    const { signal } = this.connection
    this.failure ??= this.explain(signal.aborted ? signal.reason : error)
    return this.failure
  }

  private explain(error: unknown): AppError {
    if (error instanceof AppError) return error
    if (error instanceof ServerFault) return serverFailed(this.base, this.quotable(error.message))
    return connectionFailed(new URL(this.base), error)
  }
}

const isFromGit = (reply: Reply, { method }: Outgoing): boolean =>
  reply.status === 200 &&
  (method !== 'GET' || mediaTypeOf(reply) === 'application/x-git-upload-pack-advertisement')

const mediaTypeOf = ({ header }: Reply): string => header('content-type').split(';')[0] ?? ''
