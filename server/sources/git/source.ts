import { basename, dirname, resolve } from 'node:path'
import { unescape } from 'node:querystring'
import { fileURLToPath } from 'node:url'
import { AppError } from '../../../core/model/errors.ts'
import type { Repo } from '../../../db/repos.ts'
import { absolutePath } from '../../system/paths.ts'
import { statOf } from './local/disk.ts'
import { locate } from './local/locate.ts'
import { parsePage, TWO_PART_HOSTS, type View } from './remote/browser-url.ts'
import { httpsUrlOfSsh } from './remote/ssh-url.ts'

/** Where a repository is, however the user spelled it. */
export interface Source {
  /** The normalised URL or the real path. Every spelling of one repository gives the same. */
  identity: string
  /** What is opened or fetched. Unlike the identity, a URL keeps its `.git`, which some servers need. */
  location: string
  name: string
  isRemote: boolean
  view?: View
  /** `user:password`, or a token alone. It is sent to that host and kept nowhere. */
  credentials?: string
}

const MAX_LENGTH = 4096
const URL_SCHEME = /^(?!file:)[a-z][a-z0-9+.-]+:\/\//i
// A password may hold any character, so it runs to the last @.
const CREDENTIALS = /^([\s"'`<]*(?:[a-z][a-z0-9+.-]+:\/\/)?)[^/\\:]*(?::(?!\/\/|\\).*)?@/is
const OWNER_AND_NAME = /^[a-z0-9][\w-]*\/[\w.-]+\/?$/i
const HOST_AND_PATH = /^([^/:]+:.*@)?[a-z0-9-]+(\.[a-z0-9-]+)*\.[a-z]{2,}(:\d+)?\/[^/\s]+/i
/** Folders that tools make for any repository, as in `flask/repo` or `flask/.bare`. The folder above tells which. */
const GENERIC_FOLDER =
  /^(\.?(bare|repo|git)|repository|mirror|clone|checkout|src|source|main|master|trunk|)$/i

/** Reads a URL, `owner/name` or a path, as people type and paste them. A path that exists wins. */
export function parseSource(typed: string): Source {
  const text = unquoted(typed)
  if (text === '' || text.length > MAX_LENGTH) {
    throw new AppError(
      'bad-input',
      text ? 'That is too long for a URL or a path.' : 'No repository was given.',
      { hint: 'Give a git URL or a local path.' },
    )
  }
  if (URL_SCHEME.test(text)) return urlSource(text)
  const path = existingPath(text)
  const url = path === undefined ? expandShorthand(text) : undefined
  return url === undefined ? localSource(path ?? toPath(text)) : remoteSource(httpUrl(url))
}

/** Reads a remote as git would, which has no short forms. Undefined for a path. */
export function parseRemote(text: string): Source | undefined {
  return URL_SCHEME.test(text) || httpsUrlOfSsh(text) ? urlSource(text) : undefined
}

/** As the database names it. */
export const repoOf = ({ identity, location, name }: Source): Omit<Repo, 'id'> => ({
  source: identity,
  location,
  name,
})

/** The text as it may be shown or logged: a URL's password or token is left out. */
export const withoutCredentials = (typed: string): string => typed.replace(CREDENTIALS, '$1')

export const unquoted = (typed: string): string => typed.trim().replace(/^(["'`<])(.*)(?:\1|>)$/s, '$2')

export function existingPath(text: string): string | undefined {
  // A folder dragged into a terminal comes with its spaces escaped.
  return [text, text.replace(/\\([ ()'&])/g, '$1')].map(toPath).find((path) => statOf(path))
}

function toPath(text: string): string {
  if (!/^file:\//i.test(text)) return absolutePath(text)
  try {
    return fileURLToPath(text)
  } catch (cause) {
    throw new AppError('bad-input', `${withoutCredentials(text)} is not a valid file URL.`, {
      hint: 'Give the plain path instead.',
      cause,
    })
  }
}

const urlSource = (text: string): Source =>
  remoteSource(httpUrl(httpsUrlOfSsh(text) ?? text.replace(/^git\+(?=http)/i, '')))

function expandShorthand(text: string): string | undefined {
  // Where the first part is a folder here, the user meant a path and mistyped the rest.
  if (statOf(text.replace(/\/.*/s, ''))) return undefined
  if (HOST_AND_PATH.test(text)) return `https://${text}`
  return httpsUrlOfSsh(text) ?? (OWNER_AND_NAME.test(text) ? `https://github.com/${text}` : undefined)
}

function localSource(given: string): Source {
  const { path, folder } = locate(given)
  const root = resolve(path, '../'.repeat(folder.split('/').length - 1))
  const own = basename(root).replace(/\.git$/, '')
  const above = GENERIC_FOLDER.test(own) ? basename(dirname(root)) : ''
  const name = [above, own, folder.slice(0, -1)].filter(Boolean).join('/')
  return { identity: path, location: path, name: name || path, isRemote: false }
}

function httpUrl(text: string): URL {
  const url = /^https?:/i.test(text) && URL.canParse(text) && new URL(text)
  // A later @ may be the real end of the password, and then the host is a part of the secret.
  if (url && !(url.password && (url.pathname + url.search + url.hash).includes('@'))) return url
  throw new AppError('bad-input', `${withoutCredentials(text)} is not a valid http or https URL.`, {
    hint: 'Give a URL such as https://github.com/pallets/flask, or clone the repository and give its path. With a password, write / as %2F, # as %23, ? as %3F and @ as %40.',
  })
}

function remoteSource(given: URL): Source {
  const bareHost = given.host.replace(/^(www|ssh)\./, '')
  const isTwoPart = TWO_PART_HOSTS.includes(bareHost)
  const url = isTwoPart ? new URL(`https://${bareHost}${given.pathname}`) : given
  const { repository, view } = parsePage(url)
  const bare = repository.replace(/\/?\.git$/, '')
  return {
    identity: `${url.origin}/${isTwoPart ? bare.toLowerCase() : bare}`,
    location: `${url.origin}/${repository}`,
    name: remoteNameOf(bare) || url.host,
    isRemote: true,
    ...(view && { view }),
    ...((given.username || given.password) && {
      credentials: `${unescape(given.username)}:${unescape(given.password)}`,
    }),
  }
}

/** The owner and the name. Azure DevOps puts `_git` between them. */
const remoteNameOf = (path: string): string =>
  unescape(path)
    .split('/')
    .filter((part) => part !== '_git')
    .slice(-2)
    .join('/')

/** Without a user name, a token is sent in the form that its host takes. It may also be given as `user:token`. */
export const withToken = (source: Source, token: string | undefined, user?: string): Source =>
  token ? { ...source, credentials: user ? `${user}:${token}` : token } : source
