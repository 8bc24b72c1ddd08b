/** What can go wrong with a remote, each with its next step. */
import { AppError } from '../../../../core/model/errors.ts'
import { proxyVariableFor } from './proxy.ts'

const CLONE_URL = 'Use the URL that you would give to `git clone`.'
const CLONE_IT = 'clone the repository with git and give its path.'
const IF_PRIVATE =
  'For a private repository, give the path of a local clone, or a token: in the dashboard, in the URL (https://user:token@host/…) or in GITHUB_TOKEN.'

export const notGit = (url: string, cause?: unknown): AppError =>
  new AppError('not-git', `${url} answered, but not as a git repository.`, {
    hint: `${CLONE_URL} If this is that URL, ${CLONE_IT}`,
    cause,
  })

export const redirectedAway = (url: string): AppError =>
  new AppError('not-git', `${url} redirects, but not to a git repository.`, {
    hint: `${CLONE_URL} ${IF_PRIVATE}`,
  })

export const serverFailed = (url: string, reason: string): AppError =>
  new AppError('unreachable', `The download from ${url} failed: ${reason}.`, {
    hint: `Try again, or ${CLONE_IT}`,
  })

export function connectionFailed(url: URL, reason: string, cause: unknown): AppError {
  const variable = proxyVariableFor(url)
  return new AppError('unreachable', `The connection to ${url.host} failed: ${reason}.`, {
    hint: `Check the URL and ${variable ? `the proxy in ${variable}` : 'your network'}, or ${CLONE_IT}`,
    cause,
  })
}

/** `reason` is the server's own, and may be empty. */
export function refusal(status: number, url: string, reason: string, sentCredentials: boolean): AppError {
  const answer = reason ? `HTTP ${status}: ${reason}` : `HTTP ${status}`
  if (status === 401 || status === 403) {
    return sentCredentials
      ? new AppError('access-denied', `${url} did not accept the token (${answer}).`, {
          hint: 'Check that the token that you gave, or the one in GITHUB_TOKEN, is current and may read this repository. A public one needs none.',
        })
      : new AppError('access-denied', `${url} is private or does not exist (${answer}).`, {
          hint: `Check the spelling. ${IF_PRIVATE}`,
        })
  }
  if (status >= 500 || status === 429)
    return new AppError('unreachable', `The server of ${url} is in trouble (${answer}).`, {
      hint: 'Try again later.',
    })
  return new AppError('not-git', `There is no git repository at ${url} (${answer}).`, {
    hint: `Check the spelling. ${CLONE_URL}`,
  })
}
