import { join } from 'node:path'
import { siteOf, type Site } from '../../../core/model/links.ts'
import { linesOf } from './local/disk.ts'
import { locate } from './local/locate.ts'
import { parseSource, type Source } from './source.ts'

const ORIGIN_URL = /^\s*\[remote "origin"\][^[]*?^\s*url\s*=\s*"?((?:\w+:\/\/|[\w.-]+@)[^\s"]+)/m

/** Where a repository can be browsed: its own URL, or for a local one that of its `origin`. */
export function siteFor({ isRemote, identity }: Source): Site | null {
  if (isRemote) return siteOf(identity, '')
  const { commonDir, folder } = locate(identity)
  const url = ORIGIN_URL.exec(linesOf(join(commonDir, 'config')).join('\n'))?.[1] ?? ''
  try {
    return /git(hub|lab)\./.test(url) ? siteOf(parseSource(url).identity, folder) : null
  } catch {
    // Links are a courtesy, so a remote that cannot be understood is no reason to fail.
    return null
  }
}
