import { homedir } from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'
import { unescape } from 'node:querystring'
import { fileURLToPath } from 'node:url'
import { AppError } from '../../core/errors.ts'
import { statOf } from './disk.ts'
import { locate } from './locate.ts'

/** Where a repository is, however the user spelled it. */
export interface Source {
  /** The normalised URL or the real path. Every spelling of one repository gives the same. */
  identity: string
  /** What is opened or fetched. Unlike the identity, a URL keeps its `.git`, which some servers need. */
  location: string
  name: string
  isRemote: boolean
  /** The branch or commit that a browser URL was showing. It may run on into a folder's path. */
  viewedRef?: string
  /** `user:password` from the URL. It is sent to that host and kept nowhere. */
  credentials?: string
}

const SCHEME = /^[a-z][a-z0-9+.-]+:\/\//i
const SCP_FORM = /^(?:[\w.-]+@([\w.-]+)|([\w-]+(?:\.[\w-]+)+)):\/?(.+)$/
const OWNER_AND_NAME = /^[a-z0-9][\w-]*\/[\w.-]+\/?$/i
const HOST_AND_PATH = /^[a-z0-9-]+(\.[a-z0-9-]+)*\.[a-z]{2,}(:\d+)?\/[^/\s]+/i
/** Hosts where a repository is always `owner/name` in any letter case, and the rest of a URL is one of its pages. */
const TWO_PART_HOSTS = ['github.com', 'bitbucket.org', 'codeberg.org']
const VIEW = /^(?:tree|blob|commits?|releases\/tag|src\/(?:branch|tag|commit)|src)\/(.+)$/

/** Reads a URL, `owner/name` or a path, as people type and paste them. A path that exists wins. */
export function parseSource(typed: string): Source {
  const text = typed.trim().replace(/^(["'`<])(.*)(?:\1|>)$/s, '$2')
  if (text === '')
    throw new AppError('bad-input', 'No repository was given.', { hint: 'Give a git URL or a local path.' })
  const path = existingPath(text)
  const url = path === undefined ? asUrl(text) : undefined
  return url === undefined ? localSource(path ?? toPath(text)) : remoteSource(httpUrl(url))
}

/** The text as it may be shown or logged: a URL's password or token is left out. */
export const withoutCredentials = (typed: string): string => typed.replace(/(https?:\/\/)[^/\s]*@/i, '$1')

function existingPath(text: string): string | undefined {
  // A folder dragged into a terminal comes with its spaces escaped.
  return [text, text.replace(/\\([ ()'&])/g, '$1')].map(toPath).find((path) => statOf(path))
}

function toPath(text: string): string {
  if (!/^file:\/\//i.test(text))
    return resolve(/^~([/\\]|$)/.test(text) ? join(homedir(), text.slice(1)) : text)
  try {
    return fileURLToPath(text)
  } catch (cause) {
    throw new AppError('bad-input', `${text} is not a valid file URL.`, {
      hint: 'Give the plain path instead.',
      cause,
    })
  }
}

function asUrl(text: string): string | undefined {
  if (/^file:/i.test(text)) return undefined
  if (SCHEME.test(text)) {
    // An ssh user and port mean nothing to the web server on the same host.
    return text
      .replace(/^git\+(?=http)/i, '')
      .replace(/^(?:git\+)?(?:ssh|git):\/\/(?:[^@/]*@)?([^:/]+)(?::\d+)?[:/]/i, 'https://$1/')
  }
  if (HOST_AND_PATH.test(text)) return `https://${text}`
  const scp = SCP_FORM.exec(text)
  if (scp) return `https://${scp[1] ?? scp[2]}/${scp[3]}`
  // Where the first part is a folder here, the user meant a path and mistyped the second.
  return OWNER_AND_NAME.test(text) && !statOf(dirname(text)) ? `https://github.com/${text}` : undefined
}

function localSource(given: string): Source {
  const { path, folder } = locate(given)
  const root = resolve(path, '../'.repeat(folder.split('/').length - 1))
  const name = [basename(root).replace(/\.git$/, ''), folder.slice(0, -1)].filter(Boolean).join('/')
  return { identity: path, location: path, name: name || path, isRemote: false }
}

function httpUrl(text: string): URL {
  if (/^https?:/i.test(text) && URL.canParse(text)) return new URL(text)
  throw new AppError('bad-input', `${withoutCredentials(text)} is not an http or https URL.`, {
    hint: 'Give a URL such as https://github.com/pallets/flask, or clone the repository and give its path.',
  })
}

function remoteSource(url: URL): Source {
  const bareHost = url.host.replace(/^www\./, '')
  const isTwoPart = TWO_PART_HOSTS.includes(bareHost)
  const origin = isTwoPart ? `https://${bareHost}` : url.origin
  const [path, page] = splitPage(url.pathname.split('/').filter(Boolean).join('/'), isTwoPart)
  const bare = path.replace(/\/?\.git$/, '')
  const viewedRef = VIEW.exec(page)?.[1]
  return {
    identity: `${origin}/${isTwoPart ? bare.toLowerCase() : bare}`,
    location: `${origin}/${path}`,
    name: unescape(bare).split('/').slice(-2).join('/') || url.host,
    isRemote: true,
    ...(viewedRef && { viewedRef: unescape(viewedRef) }),
    ...((url.username || url.password) && {
      credentials: `${unescape(url.username)}:${unescape(url.password)}`,
    }),
  }
}

/** Splits a URL's path into the repository and the page of it that a browser was on. */
function splitPage(path: string, isTwoPart: boolean): [repository: string, page: string] {
  const pattern = isTwoPart
    ? /^([^/]+\/[^/]+)\/(.+)$/
    : /^(.+?)\/(?:-\/|(?=(?:tree|blob|commits?|src\/branch)\/(?!.*\.git$)))(.+)$/
  const [, repository = path, page = ''] = pattern.exec(path) ?? []
  return [repository, page]
}
