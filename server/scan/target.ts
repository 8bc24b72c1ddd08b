import type { Settings } from '../../core/scope/settings.ts'
import { openLocal } from '../git/local.ts'
import type { Repository } from '../git/objects.ts'
import type { FetchedPack, Transfer } from '../git/remote.ts'
import type { Source } from '../git/source.ts'
import type { Watcher } from './watcher.ts'

/** The pack that an earlier job fetched from the same remote. A new download takes its place. */
export interface PackSlot {
  pack?: FetchedPack | undefined
}

/** A repository whose ref has been looked up. A remote is not downloaded until it is opened. */
export interface Target {
  /** With the ref filled in, where a browser URL gave one. */
  settings: Settings
  refName: string
  /** Undefined when it takes the history to tell. */
  head: string | undefined
  open: () => Promise<Repository>
}

export async function findTarget(
  source: Source,
  settings: Settings,
  slot: PackSlot,
  watcher: Watcher,
): Promise<Target> {
  watcher.report({ phase: 'opening' })
  if (!source.isRemote) {
    const { head, refName, close } = openLocal(source.location, settings.ref)
    close()
    return { settings, refName, head, open: () => Promise.resolve(openLocal(source.location, head)) }
  }
  // Local scans are spared the time that it takes to load isomorphic-git.
  const remote = await import('../git/remote.ts')
  const transfer: Transfer = {
    signal: watcher.signal,
    onDownload: (done) => watcher.report({ phase: 'downloading', done }),
    onIndex: (done, total) => watcher.report({ phase: 'indexing', done, total }),
  }
  const target = await remote.findRemoteTarget(source, settings.ref, transfer)
  return {
    settings: source.viewedRef ? { ...settings, ref: settings.ref ?? target.refName } : settings,
    refName: target.refName,
    head: target.head,
    open: async () => {
      if (!slot.pack || !remote.holdsTip(slot.pack, target))
        slot.pack = await remote.fetchPack(source, target, transfer)
      return remote.openFetched(slot.pack, target)
    },
  }
}
