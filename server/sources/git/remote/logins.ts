/** The ways in which a source's credentials can be offered to its host. */
import type { Source } from '../source.ts'

export interface Login {
  /** The value of the Authorization header. */
  authorization: string
  /** What must not be shown, should the server repeat it. */
  secrets: string[]
  /** A URL had one word before its @. That may be a token, but is more often a user's name. */
  isNameAlone: boolean
}

const MIN_SECRET_LENGTH = 6

/** In the order in which to try them. They are for the source's own origin, and only once it has asked. */
export function loginsFor({ credentials = '', location }: Source): Login[] {
  const url = new URL(location)
  const fromVariable = url.origin === 'https://github.com' ? process.env.GITHUB_TOKEN?.trim() : undefined
  const given = credentials.includes(':') ? [basic(credentials)] : tokenLogins(credentials, url)
  const hasPassword = given.some(({ isNameAlone }) => !isNameAlone)
  return hasPassword ? given : [...given, ...tokenLogins(fromVariable ?? '', url)]
}

/** GitHub, GitLab, Gitea and Azure DevOps take a token under any user name. Bitbucket does not. */
function tokenLogins(token: string, { host, pathname }: URL): Login[] {
  if (token === '') return []
  const as = (user: string): Login => basic(`${user}:${token}`)
  // The first is for the access token of a repository, project or workspace, the second for a person's API token.
  if (host === 'bitbucket.org') return [as('x-token-auth'), as('x-bitbucket-api-token-auth')]
  // Bitbucket Data Center takes a token without its owner's name only as a bearer.
  const bearer = { authorization: `Bearer ${token}`, secrets: [token], isNameAlone: false }
  return pathname.includes('/scm/') ? [bearer, as('x-access-token')] : [as('x-access-token')]
}

function basic(pair: string): Login {
  const encoded = Buffer.from(pair).toString('base64')
  // Either half may be the token. Hiding a short name such as `git` would only garble the words.
  const halves = pair.split(':').filter((half) => half.length >= MIN_SECRET_LENGTH)
  return {
    authorization: `Basic ${encoded}`,
    secrets: [encoded, pair, ...halves],
    isNameAlone: /^[^:]*:$/.test(pair),
  }
}
