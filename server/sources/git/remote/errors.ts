/** What can go wrong with a remote, each with its next step. */
import { AppError, messageOf, systemCodeOf } from '../../../../core/model/errors.ts'
import { plural } from '../../../../core/model/format.ts'
import type { Login } from './logins.ts'
import { proxyVariableFor } from './proxy.ts'

/** A reply that did not come from git. */
export interface Refusal {
  url: string
  status: number
  /** The server's own words, which may be none. */
  reason: string
  /** What was sent with the request. */
  login: Login | undefined
  /** The URL that was given, if it redirected to another origin. */
  movedFrom: string | undefined
  /** How long the server asked us to stay away. */
  pauseMs: number | undefined
}

const CLONE_URL = 'Paste the https URL that the host shows for cloning.'
const CLONE_IT = 'clone the repository with git and give its path.'
const IF_PRIVATE =
  'For a private repository, give the path of a local clone, or a token: in the dashboard, in the URL (https://user:token@host/…) or in GITHUB_TOKEN.'
const UNKNOWN_AUTHORITY = /SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY_LEAF)/
// Azure DevOps sends its sign-in page with this status.
const SIGN_IN_PAGE = 203

export const notGit = (url: string, cause?: unknown): AppError =>
  new AppError('not-git', `${url} answered, but not as a git repository.`, {
    hint: `${CLONE_URL} If this is that URL, ${CLONE_IT}`,
    cause,
  })

export const redirectedAway = (url: string): AppError =>
  new AppError('not-git', `${url} redirects, but not to a git repository.`, { hint: CLONE_URL })

export const onlyVersion2 = (url: string): AppError =>
  new AppError(
    'not-git',
    `${url} speaks only version 2 of git's protocol, in which Slopeline cannot download.`,
    {
      hint: 'Clone it with git and give its path.',
    },
  )

export const serverFailed = (url: string, reason: string): AppError =>
  new AppError('unreachable', `The download from ${url} failed: ${reason}.`, {
    hint: `Try again, or ${CLONE_IT}`,
  })

export function connectionFailed(url: URL, error: unknown): AppError {
  // The reason lies at the end of the chain of causes.
  let cause = error
  while (cause instanceof Error && cause.cause) cause = cause.cause
  return new AppError('unreachable', `The connection to ${url.host} failed: ${reasonOf(cause)}.`, {
    hint: connectionHint(url, systemCodeOf(cause)),
    cause,
  })
}

/** OpenSSL's message is a line of its own source code, and its reason is the words. */
function reasonOf(error: unknown): string {
  const isTls = error instanceof Error && 'library' in error && 'reason' in error
  return isTls ? `TLS: ${String(error.reason)}` : messageOf(error) || systemCodeOf(error)
}

function connectionHint(url: URL, code: string): string {
  if (UNKNOWN_AUTHORITY.test(code))
    return `If your organisation has its own certificate authority, name its PEM file in NODE_EXTRA_CA_CERTS. Or ${CLONE_IT}`
  const variable = proxyVariableFor(url)
  const check = `Check the URL and ${variable ? `the proxy in ${variable}` : 'your network'}, or ${CLONE_IT}`
  return code === 'ENOTFOUND' ? `${check} Aliases in an ssh configuration are not read.` : check
}

export function refusal(refused: Refusal): AppError {
  const { url, status } = refused
  if (status === 200) return notGit(url)
  if (status >= 500 || status === 429) return busy(refused)
  if (isDenial(refused)) return denied(refused)
  const what = status === 404 ? `There is no git repository at ${url}` : `${url} refused a request of git's`
  return new AppError('not-git', `${what} (${answerOf(refused)}).`, {
    hint:
      status === 404 ? `Check the spelling. ${CLONE_URL}` : `${CLONE_URL} If this is that URL, ${CLONE_IT}`,
  })
}

const isRedirect = (status: number): boolean => status >= 300 && status < 400

/** To someone who is logged in, hosts say 404 both of what does not exist and of what they may not see. */
const isDenial = ({ status, login }: Refusal): boolean =>
  [401, 403, SIGN_IN_PAGE].includes(status) || isRedirect(status) || (status === 404 && login !== undefined)

function answerOf({ status, reason }: Refusal): string {
  if (status === SIGN_IN_PAGE) return `HTTP ${status}, a sign-in page`
  if (isRedirect(status)) return `HTTP ${status}, to a sign-in or other web page`
  return reason ? `HTTP ${status}: ${reason}` : `HTTP ${status}`
}

function denied(refused: Refusal): AppError {
  const { url, status, login, movedFrom } = refused
  const answer = answerOf(refused)
  if (movedFrom) {
    return new AppError(
      'access-denied',
      `${movedFrom} redirects to ${url}, which asks for a login (${answer}).`,
      {
        hint: `A token is sent only to the host that you name. If you trust this one, scan ${url} itself.`,
      },
    )
  }
  if (!login || login.isNameAlone) {
    const name = login ? 'The name before the @ did not open it. ' : ''
    return new AppError('access-denied', `${url} is private or does not exist (${answer}).`, {
      hint: `${name}Check the spelling. ${IF_PRIVATE}`,
    })
  }
  const cause =
    status === 404
      ? 'does not exist, or the token may not read it'
      : 'did not accept the token, or does not exist'
  return new AppError('access-denied', `${url} ${cause} (${answer}).`, {
    hint: 'Check the spelling, and that the token that you gave, or the one in GITHUB_TOKEN, is current and may read this repository. Some hosts also need the user name that it belongs to.',
  })
}

function busy(refused: Refusal): AppError {
  const { url, status, pauseMs = 0 } = refused
  const state = status === 429 ? 'has had too many requests' : 'is in trouble'
  return new AppError('unreachable', `The server of ${url} ${state} (${answerOf(refused)}).`, {
    hint:
      pauseMs > 0
        ? `It asks for a pause: try again in ${plural(Math.ceil(pauseMs / 60_000), 'minute')}.`
        : 'Try again later.',
  })
}
