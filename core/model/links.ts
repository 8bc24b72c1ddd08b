import type { Span } from './span.ts'

/** The kinds of server whose links we can write. Forgejo, which Codeberg runs, lays its pages out as Gitea does. */
export type Forge = 'GitHub' | 'GitLab' | 'Gitea' | 'Forgejo' | 'Codeberg'

/** Where a repository can be browsed. */
export interface Site {
  host: Forge
  url: string
  /** The scanned folder, from the root, with a final slash. */
  folder: string
}

const FORGES_BY_HOST: [RegExp, Forge][] = [
  [/^github\.|\.ghe\.com$/, 'GitHub'],
  [/^gitlab\./, 'GitLab'],
  [/^gitea\./, 'Gitea'],
  [/^forgejo\./, 'Forgejo'],
  [/^codeberg\.org$/, 'Codeberg'],
]

export const forgeByHost = (hostname: string): Forge | undefined =>
  FORGES_BY_HOST.find(([pattern]) => pattern.test(hostname))?.[1]

const pageOf = ({ host, url }: Site, page: string): string => `${url}${host === 'GitLab' ? '/-' : ''}/${page}`

export const commitUrl = (site: Site, commit: string): string => pageOf(site, `commit/${commit}`)

export const compareUrl = (site: Site, from: string, to: string): string =>
  pageOf(site, `compare/${from}...${to}`)

export function linesUrl(site: Site, commit: string, path: string, span?: Span): string {
  const encoded = (site.folder + path)
    .split('/')
    .map(encodeURIComponent)
    .join('/')
    .replace(/[()]/g, (bracket) => (bracket === '(' ? '%28' : '%29'))
  const lines = span ? `#L${span.startLine}-${site.host === 'GitLab' ? '' : 'L'}${span.endLine}` : ''
  const page = site.host === 'GitHub' || site.host === 'GitLab' ? 'blob' : 'src/commit'
  return pageOf(site, `${page}/${commit}/${encoded}${lines}`)
}
