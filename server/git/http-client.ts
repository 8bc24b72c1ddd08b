import type { GitHttpRequest, GitHttpResponse, HttpClient } from 'isomorphic-git'
import { buffer } from 'node:stream/consumers'
import { AppError, messageOf, systemCodeOf } from '../../core/errors.ts'
import { limit, overLimit } from '../limits.ts'
import type { Source } from './source.ts'

const MAX_REDIRECTS = 5
const ENDPOINT = /\/(info\/refs\?.*|git-upload-pack)$/

/**
 * HTTP for isomorphic-git, with what its own client lacks: cancelling, an idle timeout, a size limit,
 * progress in bytes, and redirects that carry over from one request to the next.
 */
export class GitHttpClient implements HttpClient {
  /** The first transport failure. The library would report it as something else, or not at all. */
  failure: AppError | undefined
  private base: string
  private authorization: string | undefined
  private readonly signal: AbortSignal
  private readonly onBytes: (received: number) => void

  constructor(source: Source, signal: AbortSignal, onBytes: (received: number) => void) {
    this.base = source.location
    this.authorization = authorizationFor(source)
    this.signal = signal
    this.onBytes = onBytes
  }

  request = async ({ url, method = 'GET', headers, body }: GitHttpRequest): Promise<GitHttpResponse> => {
    const idle = new AbortController()
    const timer = setTimeout(
      () => idle.abort(overLimit('idleMs', 'Try again later')),
      limit('idleMs'),
    ).unref()
    try {
      const response = await this.send(ENDPOINT.exec(url)?.[0] ?? '', {
        method,
        headers: { ...headers },
        body: body && new Uint8Array(await buffer(body)),
        signal: AbortSignal.any([this.signal, idle.signal]),
      })
      return {
        url,
        method,
        statusCode: response.status,
        statusMessage: response.statusText,
        headers: Object.fromEntries(response.headers),
        body: this.watch(response, timer),
      }
    } catch (error) {
      throw this.fail(error)
    }
  }

  private async send(
    endpoint: string,
    init: Omit<RequestInit, 'headers'> & { headers: Record<string, string> },
  ): Promise<Response> {
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const url = new URL(this.base + endpoint)
      const headers = new Headers(init.headers)
      if (this.authorization) headers.set('authorization', this.authorization)
      const response = await fetch(url, { ...init, headers, redirect: 'manual' })
      if (response.ok) return response
      await response.body?.cancel()
      const location = response.status < 400 && response.headers.get('location')
      if (!location) throw refusal(response.status, this.base)
      const target = new URL(location, url)
      if (target.origin !== url.origin) this.authorization = undefined
      this.base = target.origin + target.pathname.replace(/\/(info\/refs|git-upload-pack)?$/, '')
    }
    throw notGit(this.base)
  }

  private async *watch({ body }: Response, idleTimer: NodeJS.Timeout): AsyncGenerator<Uint8Array> {
    const maxBytes = limit('packBytes')
    let received = 0
    try {
      for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
        idleTimer.refresh()
        received += chunk.length
        if (received > maxBytes)
          throw overLimit('packBytes', 'Clone the repository with git and give its path')
        this.onBytes(received)
        yield chunk
      }
    } catch (error) {
      throw this.fail(error)
    } finally {
      clearTimeout(idleTimer)
    }
  }

  private fail(error: unknown): AppError {
    const cause = error instanceof Error && error.cause ? error.cause : error
    const reason = messageOf(cause) || systemCodeOf(cause)
    this.failure ??=
      error instanceof AppError
        ? error
        : new AppError('unreachable', `The connection to ${new URL(this.base).host} failed: ${reason}.`, {
            hint: 'Check the URL and your network, or clone the repository with git and give its path.',
            cause,
          })
    return this.failure
  }
}

function authorizationFor({ credentials, location }: Source): string | undefined {
  const token = location.startsWith('https://github.com/') && process.env.GITHUB_TOKEN
  const secret = credentials ?? (token && `x-access-token:${token}`)
  return secret ? `Basic ${Buffer.from(secret).toString('base64')}` : undefined
}

export const notGit = (url: string, cause?: unknown): AppError =>
  new AppError('not-git', `${url} answered, but not as a git repository.`, {
    hint: 'Use the URL that you would give to `git clone`.',
    cause,
  })

function refusal(status: number, url: string): AppError {
  if (status === 401 || status === 403) {
    return new AppError('access-denied', `${url} is private or does not exist (HTTP ${status}).`, {
      hint: 'Check the spelling. For a private repository, give the path of a local clone, put a token in the URL (https://user:token@host/…), or set GITHUB_TOKEN.',
    })
  }
  if (status >= 500 || status === 429) {
    return new AppError('unreachable', `The server of ${url} is in trouble (HTTP ${status}).`, {
      hint: 'Try again later.',
    })
  }
  return new AppError('not-git', `There is no git repository at ${url} (HTTP ${status}).`, {
    hint: 'Check the spelling, and use the URL that you would give to `git clone`.',
  })
}
