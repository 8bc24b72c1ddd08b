/** Finds a user's repositories through GitHub's REST API. */
import { fetch, type Headers } from 'undici'
import * as z from 'zod'
import { AppError, messageOf } from '../../core/model/errors.ts'
import { isoTime, plural } from '../../core/model/format.ts'
import manifest from '../../package.json' with { type: 'json' }
import { limit } from '../system/limits.ts'
import { dispatcherFor } from './git/remote/proxy.ts'

const REPOS_WANTED = 4
/** A hundred repositories each. */
const MAX_PAGES = 30
const USER_NAME = /^[a-z\d][\w-]{0,38}$/i
const NEXT_PAGE = /<([^<>]+)>;\s*rel="next"/
const BY_HAND = 'name the repositories yourself, as in `slopeline skill owner/name`.'

const pageSchema = z.array(
  z.object({ clone_url: z.url({ protocol: /^https?$/ }), fork: z.boolean(), private: z.boolean() }),
)
const refusalSchema = z.object({ message: z.string() })

interface Reply {
  status: number
  headers: Headers
  body: unknown
}

/** The clone URLs of the four most recently pushed public repositories that are not forks. */
export async function recentRepositories(user: string): Promise<string[]> {
  if (!USER_NAME.test(user))
    throw new AppError('bad-input', `"${user}" is not a GitHub user name.`, {
      hint: 'Give the name alone, without @ or a URL.',
    })
  const found = new Set<string>()
  let url: URL | undefined = new URL(
    `users/${user}/repos?type=owner&sort=pushed&direction=desc&per_page=100`,
    apiUrl(),
  )
  for (let pages = 0; url && found.size < REPOS_WANTED && pages < MAX_PAGES; pages++) {
    const reply = await get(url)
    for (const each of repositoriesIn(reply, user)) if (!each.fork && !each.private) found.add(each.clone_url)
    url = nextPage(reply, url)
  }
  if (found.size > 0) return [...found].slice(0, REPOS_WANTED)
  throw new AppError('not-found', `${user} has no public repository that is not a fork.`, {
    hint: `Check the name, or ${BY_HAND}`,
  })
}

/** GitHub Actions sets this variable too, also on an Enterprise server. */
function apiUrl(): string {
  const { GITHUB_API_URL: given = '' } = process.env
  if (given === '') return 'https://api.github.com/'
  if (/^https?:/i.test(given) && URL.canParse(given)) return given.replace(/\/?$/, '/')
  throw new AppError('bad-input', 'GITHUB_API_URL is not an http or https URL.', {
    hint: 'Set it to a URL such as https://github.example.org/api/v3, or unset it.',
  })
}

/** Follows the redirect of a renamed user. `fetch` drops the token when one leads to another host. */
async function get(url: URL): Promise<Reply> {
  const token = process.env.GITHUB_TOKEN?.trim()
  const [dispatcher, signal] = [dispatcherFor(url), AbortSignal.timeout(limit('idleMs'))]
  const headers = {
    accept: 'application/vnd.github+json',
    'x-github-api-version': '2022-11-28',
    'user-agent': `slopeline/${manifest.version}`,
    // Encoded, since the error for a character that no header may hold would quote the token.
    ...(token && { authorization: `Bearer ${encodeURIComponent(token)}` }),
  }
  try {
    const response = await fetch(url, { headers, dispatcher, signal })
    return { status: response.status, headers: response.headers, body: jsonIn(await response.text()) }
  } catch (cause) {
    const reason = messageOf(cause instanceof Error ? (cause.cause ?? cause) : cause)
    throw new AppError('unreachable', `The connection to ${url.host} failed: ${reason}.`, {
      hint: `Check your network and any proxy, or ${BY_HAND}`,
      cause,
    })
  } finally {
    await dispatcher.destroy()
  }
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** The token goes with each request, so a link to another host is not followed. */
function nextPage({ headers }: Reply, current: URL): URL | undefined {
  const link = NEXT_PAGE.exec(headers.get('link') ?? '')?.[1]
  const next = link && URL.canParse(link, current.href) ? new URL(link, current) : undefined
  return next?.origin === current.origin ? next : undefined
}

function repositoriesIn(reply: Reply, user: string): z.infer<typeof pageSchema> {
  if (reply.status !== 200) throw refusal(reply, user)
  const page = pageSchema.safeParse(reply.body)
  if (page.success) return page.data
  throw new AppError('unreachable', "GitHub's answer was not a list of repositories.", {
    hint: `Check GITHUB_API_URL and any proxy, or ${BY_HAND}`,
  })
}

function refusal(reply: Reply, user: string): AppError {
  const { status } = reply
  const reason = refusalSchema.safeParse(reply.body).data?.message.slice(0, 200) ?? ''
  const answer = reason ? `HTTP ${status}: ${reason}` : `HTTP ${status}`
  const wait = waitAskedFor(reply, reason)
  if (wait) {
    return new AppError('limit', `GitHub's rate limit was reached (${answer}).`, {
      hint: `Try again ${wait}. A token in GITHUB_TOKEN has a higher limit than none.`,
    })
  }
  if (status === 404)
    return new AppError('not-found', `GitHub has no user named ${user}.`, { hint: 'Check the spelling.' })
  return status === 401 || status === 403
    ? new AppError('access-denied', `GitHub refused the request (${answer}).`, {
        hint: 'Check that GITHUB_TOKEN is current, or unset it: public repositories need none.',
      })
    : new AppError('unreachable', `GitHub could not list the repositories (${answer}).`, {
        hint: `Try again later, or ${BY_HAND}`,
      })
}

/** When GitHub allows another request, if it refused this one for its rate. It may ban a client that tries sooner. */
function waitAskedFor({ status, headers }: Reply, reason: string): string | undefined {
  if (status !== 403 && status !== 429) return undefined
  const secondsIn = (name: string): number => Number(/^\d{1,10}$/.exec(headers.get(name) ?? '')?.[0] ?? 0)
  const [after, reset] = [secondsIn('retry-after'), secondsIn('x-ratelimit-reset')]
  if (after > 0) return `in ${plural(after, 'second')}`
  if (headers.get('x-ratelimit-remaining') === '0' && reset > 0) return `after ${isoTime(reset * 1000)}`
  return status === 429 || /rate limit/i.test(reason) ? 'in a minute or more' : undefined
}
