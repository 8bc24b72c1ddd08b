/** Finds where a repository can be browsed. A link that may be dead is worse than none, so nothing is guessed. */
import { join } from 'node:path'
import { forgeByHost, type Forge, type Site } from '../../../core/model/links.ts'
import { linesOf } from './local/disk.ts'
import { locate } from './local/locate.ts'
import { parseRemote, type Source } from './source.ts'

const ORIGIN_URL = /^\s*\[remote "origin"\][^[]*?^\s*url\s*=\s*"?([^\s"]+)/m
/** As in `github.work` or `github.com.work`. Over ssh, such a name is more likely an alias than a server. */
const LIKELY_ALIAS =
  /^(?:(?!(?:github\.com|gitlab\.com|gitea\.com|codeberg\.org)$)[^.]+\.[^.]+|[^.]+\.com\..+)$/

/** Its own URL, or for a local repository that of its `origin`. `forge` is what its server was seen to be. */
export function siteFor({ isRemote, identity }: Source, forge?: Forge): Site | null {
  if (isRemote) return siteOf(identity, '', forge)
  const { commonDir, folder } = locate(identity)
  const origin = ORIGIN_URL.exec(linesOf(join(commonDir, 'config')).join('\n'))?.[1] ?? ''
  const url = webUrlOf(origin)
  return url ? siteOf(url, folder) : null
}

/** A server under any name gives itself away in its replies to git. */
export function forgeByHeaders(header: (name: string) => string): Forge | undefined {
  if (header('x-github-request-id')) return 'GitHub'
  if (header('x-gitlab-meta')) return 'GitLab'
  if (header('set-cookie').includes('i_like_gitea=')) return 'Gitea'
  const realm = /realm="(\w+)"/.exec(header('www-authenticate'))?.[1]
  return (['GitHub', 'GitLab', 'Gitea', 'Forgejo'] as const).find((forge) => forge === realm)
}

function siteOf(url: string, folder: string, seen?: Forge): Site | null {
  const { hostname, pathname } = new URL(url)
  const host = forgeByHost(hostname) ?? seen
  return host && pathname !== '/' ? { host, url, folder } : null
}

function webUrlOf(origin: string): string | undefined {
  try {
    const url = parseRemote(origin)?.identity
    const isAlias = url && !/^https?:/i.test(origin) && LIKELY_ALIAS.test(new URL(url).hostname)
    return isAlias ? undefined : url
  } catch {
    // Links are a courtesy, so a remote that cannot be understood is no reason to fail.
    return undefined
  }
}
