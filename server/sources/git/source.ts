import { basename, resolve } from 'node:path'
import { unescape } from 'node:querystring'
import { fileURLToPath } from 'node:url'
import { AppError } from '../../../core/model/errors.ts'
import type { Repo } from '../../../db/repos.ts'
import { absolutePath } from '../../system/paths.ts'
import { statOf } from './local/disk.ts'
import { locate } from './local/locate.ts'

/** Where a repository is, however the user spelled it. */
export interface Source {
  /** The normalised URL or the real path. Every spelling of one repository gives the same. */
  identity: string
  /** What is opened or fetched. Unlike the identity, a URL keeps its `.git`, which some servers need. */
  location: string
  name: string
  isRemote: boolean
  view?: View
  /** `user:password` from the URL. It is sent to that host and kept nowhere. */
  credentials?: string
}

/** What a browser URL was showing. */
export interface View {
  /** Without credentials. */
  url: string
  /** A branch or commit, and then any path. Only the remote's refs can tell where the one ends. */
  refAndPath: string
  isFile: boolean
}

const MAX_LENGTH = 4096
const URL_SCHEME = /^(?!file:)[a-z][a-z0-9+.-]+:\/\//i
const SCP_FORM = /^(?:[\w.-]+@([\w.-]+)[:/]|([\w-]+(?:\.[\w-]+)+):)\/?(.+)$/
// A password may hold any character, so it runs to the last @.
const CREDENTIALS = /^([\s"'`<]*(?:[a-z][a-z0-9+.-]+:\/\/)?)[^/\\:]*(?::(?!\/\/|\\).*)?@/is
const OWNER_AND_NAME = /^[a-z0-9][\w-]*\/[\w.-]+\/?$/i
const HOST_AND_PATH = /^([^/:]+:.*@)?[a-z0-9-]+(\.[a-z0-9-]+)*\.[a-z]{2,}(:\d+)?\/[^/\s]+/i
/** Hosts where a repository is always `owner/name` in any letter case, and the rest of a URL is one of its pages. */
const TWO_PART_HOSTS = ['github.com', 'bitbucket.org', 'codeberg.org']
const VIEW_KIND = '(?:src|commits)/(?:branch|tag|commit)|tree|blob|blame|commits?|releases/tag'
const VIEW = new RegExp(`^(?:${VIEW_KIND}|src)/(.+)$`)
const FILE_VIEW = /^(blob|blame)\//
const TWO_PARTS_THEN_PAGE = /^([^/]+\/[^/]+)\/(.+)$/
const DASH_THEN_PAGE = /^(.+?)\/-\/(.+)$/
// A final `.git` says that the whole path is a repository, whatever its folders are called.
const ANY_THEN_VIEW = new RegExp(`^(?!.*\\.git$)(.+?)/((?:${VIEW_KIND})/.+)$`)

/** Reads a URL, `owner/name` or a path, as people type and paste them. A path that exists wins. */
export function parseSource(typed: string): Source {
  const text = typed.trim().replace(/^(["'`<])(.*)(?:\1|>)$/s, '$2')
  if (text === '' || text.length > MAX_LENGTH) {
    throw new AppError(
      'bad-input',
      text ? 'That is too long for a URL or a path.' : 'No repository was given.',
      { hint: 'Give a git URL or a local path.' },
    )
  }
  if (URL_SCHEME.test(text)) return remoteSource(httpUrl(asWebUrl(text)))
  const path = existingPath(text)
  const url = path === undefined ? expandShorthand(text) : undefined
  return url === undefined ? localSource(path ?? toPath(text)) : remoteSource(httpUrl(url))
}

/** As the database names it. */
export const repoOf = ({ identity, location, name }: Source): Omit<Repo, 'id'> => ({
  source: identity,
  location,
  name,
})

/** The text as it may be shown or logged: a URL's password or token is left out. */
export const withoutCredentials = (typed: string): string => typed.replace(CREDENTIALS, '$1')

function existingPath(text: string): string | undefined {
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

// An ssh user and port mean nothing to the web server on the same host.
const asWebUrl = (url: string): string =>
  url
    .replace(/^git\+(?=http)/i, '')
    .replace(/^(?:git\+ssh|ssh\+git|ssh|git):\/\/(?:[^/]*@)?(\[[^\]]+\]|[^:/]+)(?::\d+)?[:/]/i, 'https://$1/')

function expandShorthand(text: string): string | undefined {
  // Where the first part is a folder here, the user meant a path and mistyped the rest.
  if (statOf(text.replace(/\/.*/s, ''))) return undefined
  if (HOST_AND_PATH.test(text)) return `https://${text}`
  const scp = SCP_FORM.exec(text)
  if (scp) return `https://${scp[1] ?? scp[2]}/${scp[3]}`
  return OWNER_AND_NAME.test(text) ? `https://github.com/${text}` : undefined
}

function localSource(given: string): Source {
  const { path, folder } = locate(given)
  const root = resolve(path, '../'.repeat(folder.split('/').length - 1))
  const name = [basename(root).replace(/\.git$/, ''), folder.slice(0, -1)].filter(Boolean).join('/')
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

function remoteSource(url: URL): Source {
  const bareHost = url.host.replace(/^(www|ssh)\./, '')
  const isTwoPart = TWO_PART_HOSTS.includes(bareHost)
  const origin = isTwoPart ? `https://${bareHost}` : url.origin
  const [path, page] = splitPage(url.pathname.split('/').filter(Boolean).join('/'), isTwoPart)
  const bare = path.replace(/\/?\.git$/, '')
  const viewed = VIEW.exec(page)?.[1]
  const view = viewed && {
    url: origin + url.pathname,
    refAndPath: unescape(viewed),
    isFile: FILE_VIEW.test(page),
  }
  return {
    identity: `${origin}/${isTwoPart ? bare.toLowerCase() : bare}`,
    location: `${origin}/${path}`,
    name: unescape(bare).split('/').slice(-2).join('/') || url.host,
    isRemote: true,
    ...(view && { view }),
    ...((url.username || url.password) && {
      credentials: `${unescape(url.username)}:${unescape(url.password)}`,
    }),
  }
}

/** Splits a URL's path into the repository and the page of it that a browser was on. */
function splitPage(path: string, isTwoPart: boolean): [repository: string, page: string] {
  const match = isTwoPart
    ? TWO_PARTS_THEN_PAGE.exec(path)
    : (DASH_THEN_PAGE.exec(path) ?? ANY_THEN_VIEW.exec(path))
  const [, repository = path, page = ''] = match ?? []
  return [repository, page]
}

/** GitHub and GitLab take a token under any user name. For a host that needs its own, give `user:token`. */
export const withToken = (source: Source, token: string | undefined): Source =>
  token ? { ...source, credentials: token.includes(':') ? token : `x-access-token:${token}` } : source
