import type { Span } from './span.ts'

/** Where a repository can be browsed. */
export interface Site {
  host: 'GitHub' | 'GitLab'
  url: string
  /** The scanned folder, from the root, with a final slash. */
  folder: string
}

export function siteOf(url: string, folder: string): Site | null {
  const [, name] = /^https?:\/\/(github|gitlab)\.[^/]+\/./.exec(url) ?? []
  return name ? { host: name === 'github' ? 'GitHub' : 'GitLab', url, folder } : null
}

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
  const lines = span ? `#L${span.startLine}-${site.host === 'GitHub' ? 'L' : ''}${span.endLine}` : ''
  return pageOf(site, `blob/${commit}/${encoded}${lines}`)
}
