/** Reads the URL of a page of a repository, as each kind of host lays its pages out. */
import { unescape } from 'node:querystring'

/** What a browser URL was showing. */
export interface View {
  /** Without credentials. */
  url: string
  /** A branch, tag or commit, and then any path. Only the remote's refs can tell where the one ends. */
  refAndPath: string
  /** Many hosts show files and folders under the same kind of URL. */
  pathKind: 'file' | 'folder' | 'unknown'
}

export interface Page {
  /** The path to fetch from, without its first slash. */
  repository: string
  view: View | undefined
}

/** The named groups of a layout's pattern. `kind` is the word for the sort of page, and `rest` what follows it. */
type Parts = Partial<Record<string, string>>

interface Layout {
  /** Matches a path that has no slash at either end. */
  pattern: RegExp
  appliesTo?: (url: URL) => boolean
  /** Without it, the group named `repository`. */
  repositoryOf?: (parts: Parts) => string
  /** Undefined for a page that shows no ref, such as an issue. */
  refAndPathOf: (parts: Parts, query: URLSearchParams) => string | undefined
}

/** Hosts where a repository is always `owner/name` in any letter case, and the rest of a URL is one of its pages. */
export const TWO_PART_HOSTS = ['github.com', 'bitbucket.org', 'codeberg.org']

/** The keys that the layouts read. Any other may hold a secret, and is dropped. */
const QUERY_KEYS = ['at', 'until', 'version', 'itemVersion', 'path', 'ref_type', 'h', 'id']
const PATH_KINDS = new Map<string, View['pathKind']>([
  ['tree', 'folder'],
  ['blob', 'file'],
  ['blame', 'file'],
])
/** The hosts' words for a sort of ref. A branch and a tag may share a name. */
const REF_PREFIXES = new Map([
  ...['branch', 'heads', 'GB'].map((word) => [word, 'refs/heads/'] as const),
  ...['tag', 'tags', 'releases', 'refs', 'GT'].map((word) => [word, 'refs/tags/'] as const),
])

/** A page of Gitea's, which names the sort of ref, or else one of GitHub's. */
const PAGE =
  '(?:(?:src|commits|blame|raw|media|releases)/(?<refType>branch|tag|commit)|(?<kind>tree|blob|blame|commits?))'
// A final `.git` says that the whole path is a repository, whatever its folders are called.
const NOT_A_CLONE_URL = '^(?!.*\\.git$)'

const fullRef = (refType = '', name = ''): string => (REF_PREFIXES.get(refType) ?? '') + name

const refInPath = ({ refType, rest }: Parts): string | undefined => rest && fullRef(refType, rest)

/** For hosts that name the ref and the path apart. */
function joined(ref: string | null | undefined, path: string | null | undefined): string | undefined {
  const folders = path?.split('/').filter(Boolean) ?? []
  if (ref) return [ref, ...folders].join('/')
  return folders.length > 0 ? ['HEAD', ...folders].join('/') : undefined
}

const isTwoPartHost = ({ host }: URL): boolean => TWO_PART_HOSTS.includes(host)

const twoPart = (page: string): Layout => ({
  pattern: new RegExp(`^(?<repository>[^/]+/[^/]+)/${page}/(?<rest>.+)$`),
  appliesTo: isTwoPartHost,
  refAndPathOf: refInPath,
})

const TWO_PART_LAYOUTS: Layout[] = [
  twoPart(PAGE),
  twoPart('(?:src|raw|annotate)'),
  twoPart('(?<refType>branch)'),
  { pattern: /^(?<repository>[^/]+\/[^/]+)/, appliesTo: isTwoPartHost, refAndPathOf: () => undefined },
]

const GITLAB: Layout = {
  pattern: /^(?<repository>.+?)\/-\/(?:(?<kind>tree|blob|blame|raw|commits?|tags|releases)\/(?<rest>.+))?/,
  refAndPathOf: ({ kind, rest }, query) => rest && fullRef(query.get('ref_type') ?? kind, rest),
}

const AZURE_DEVOPS: Layout = {
  pattern: /^(?<repository>(?:.+\/)?_git\/(?:_optimized\/|_full\/)?[^/]+)(?:\/commit\/(?<commit>[^/]+))?/,
  refAndPathOf: ({ commit }, query) => {
    const version = query.get('version') ?? query.get('itemVersion') ?? ''
    return joined(commit ?? fullRef(version.slice(0, 2), version.slice(2)), query.get('path'))
  },
}

const BITBUCKET_DATA_CENTER: Layout = {
  pattern: new RegExp(
    `${NOT_A_CLONE_URL}(?<root>[^/]+/)?(?:projects/(?<project>[^/]+)|users/(?<user>[^/]+))/repos/(?<name>[^/]+)` +
      '(?:/(?:browse|raw)/(?<path>.+)|/commits/(?<commit>[^/]+))?',
  ),
  // With no page after it and no key in capitals, this may be a plain server's folder.
  appliesTo: ({ pathname }) => /\/repos\/[^/]+\/.|\/projects\/[A-Z]/.test(pathname),
  // Its pages have the project's key in capitals, and its clone URLs in small letters.
  repositoryOf: ({ root = '', project, user = '', name = '' }) =>
    `${root}scm/${(project ?? `~${user}`).toLowerCase()}/${name}.git`,
  refAndPathOf: ({ path, commit }, query) => joined(commit ?? query.get('at') ?? query.get('until'), path),
}

const SOURCEHUT: Layout = {
  pattern:
    /^(?<repository>~[^/]+\/[^/]+)\/(?<kind>tree|blob|blame|log|commit|refs)(?:\/(?<rest>.+?)(?:\/item\/(?<file>.+))?)?$/,
  refAndPathOf: ({ kind, rest, file }) => rest && joined(fullRef(kind, rest), file),
}

const GITILES: Layout = {
  pattern: /^(?<repository>.+?)\/\+(?:log|blame)?\/(?<rest>.+)$/,
  refAndPathOf: refInPath,
}

const CGIT: Layout = {
  pattern: /^(?<repository>.+?)(?:\/(?:tree|plain|blame|log|commit|diff|tag|refs|about)(?:\/(?<path>.+))?)?$/,
  appliesTo: ({ searchParams }) =>
    searchParams.has('h') || /^[0-9a-f]{7,}$/.test(searchParams.get('id') ?? ''),
  refAndPathOf: ({ path }, query) => joined(query.get('id') ?? query.get('h'), path),
}

/** Gitea, Forgejo and GitHub Enterprise, under any name. */
const selfHosted = (repository: string): Layout => ({
  pattern: new RegExp(`${NOT_A_CLONE_URL}(?<repository>${repository})/${PAGE}/(?<rest>.+)$`),
  refAndPathOf: refInPath,
})

const ISSUE_OR_PULL_REQUEST: Layout = {
  pattern: /^(?<repository>[^/]+\/.+?)\/(?:issues|pulls?)\/\d+(?:\/|$)/,
  refAndPathOf: () => undefined,
}

/** The first that fits is taken. */
const LAYOUTS = [
  ...TWO_PART_LAYOUTS,
  GITLAB,
  AZURE_DEVOPS,
  SOURCEHUT,
  GITILES,
  CGIT,
  BITBUCKET_DATA_CENTER,
  // `owner/name` is tried first, since a repository may itself be called `tree`.
  selfHosted('[^/]+/[^/]+'),
  selfHosted('.+?'),
  ISSUE_OR_PULL_REQUEST,
]

/** Splits a URL into the repository and what the page showed of it. A clone URL is a repository and no more. */
export function parsePage(url: URL): Page {
  const path = url.pathname.split('/').filter(Boolean).join('/')
  for (const layout of LAYOUTS) {
    const parts = layout.pattern.exec(path)?.groups
    if (parts && (layout.appliesTo?.(url) ?? true)) return pageOf(url, layout, parts)
  }
  return { repository: path, view: undefined }
}

function pageOf(url: URL, { repositoryOf, refAndPathOf }: Layout, parts: Parts): Page {
  const repository = repositoryOf?.(parts) ?? parts.repository ?? ''
  const decoded = Object.fromEntries(
    Object.entries(parts).map(([name, text]) => [name, text && unescape(text)]),
  )
  const refAndPath = refAndPathOf(decoded, url.searchParams)
  if (!refAndPath) return { repository, view: undefined }
  // On sourcehut a `tree` page may show a file.
  const pathKind = (parts.file ? undefined : PATH_KINDS.get(parts.kind ?? '')) ?? 'unknown'
  return { repository, view: { url: withoutSecrets(url), refAndPath, pathKind } }
}

function withoutSecrets({ origin, pathname, searchParams }: URL): string {
  const query = new URLSearchParams([...searchParams].filter(([key]) => QUERY_KEYS.includes(key)))
  return origin + pathname + (query.size > 0 ? `?${query.toString()}` : '')
}
