import { AppError, problemOf } from '../../core/model/errors.ts'
import { shortCommit } from '../../core/model/format.ts'
import type { Forge } from '../../core/model/links.ts'
import { globsWithin } from '../../core/select/globs.ts'
import type { Settings } from '../../core/select/settings.ts'
import type { ScanStart } from '../../db/scans.ts'
import { openLocal } from '../sources/git/local/store.ts'
import type { Repository } from '../sources/git/objects.ts'
import type { FetchedPack, Transfer } from '../sources/git/remote/remote.ts'
import { parseRevision } from '../sources/git/revision.ts'
import type { Source } from '../sources/git/source.ts'
import type { Watcher } from './watcher.ts'

/** The pack that an earlier job fetched from the same remote. A new download takes its place. */
export interface PackSlot {
  pack?: FetchedPack | undefined
}

/** A repository whose ref has been looked up. A remote is not downloaded until it is opened. */
export interface Target {
  /** With the ref and the folder that a browser URL gave. */
  settings: Settings
  refName: string
  /** The commit's id, or the start of it. Undefined when it takes the history to tell. */
  head: string | undefined
  /** The kind of a remote's server, if its replies told. */
  forge?: Forge | undefined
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
  const remote = await import('../sources/git/remote/remote.ts')
  const transfer: Transfer = {
    signal: watcher.signal,
    onDownload: (done) => watcher.report({ phase: 'downloading', done }),
    onIndex: (done, total) => watcher.report({ phase: 'indexing', done, total }),
  }
  const target = await remote.findRemoteTarget(source, settings.ref, transfer)
  const open = async (): Promise<Repository> => {
    if (!slot.pack || !remote.holdsTip(slot.pack, target))
      slot.pack = await remote.fetchPack(source, target, transfer)
    return remote.openFetched(slot.pack, target)
  }
  const { refName, head, path, forge } = target
  if (!source.view) return { settings, refName, head, forge, open }
  const include = globsWithin(await remote.findViewedFolder(source.view, path, open), settings.include)
  return { settings: { ...settings, ref: settings.ref ?? refName, include }, refName, head, forge, open }
}

/** The commit that a stored scan was of, wherever its ref has moved since. A remote is fetched only if need be. */
export function scannedTarget(
  source: Source,
  { settings, refName, head }: ScanStart,
  slot: PackSlot,
  watcher: Watcher,
): Target {
  const open = async (): Promise<Repository> => {
    if (!source.isRemote) return openLocal(source.location, head)
    const { holdsTip, openFetched } = await import('../sources/git/remote/remote.ts')
    const target = {
      refName,
      head,
      tip: { ref: refName, oid: head },
      revision: parseRevision(head),
      isById: false,
    }
    const held = (): FetchedPack | undefined =>
      slot.pack && holdsTip(slot.pack, target) ? slot.pack : undefined
    if (!held()) await (await findTarget(source, settings, slot, watcher)).open()
    const pack = held()
    if (pack) return openFetched(pack, target)
    throw rewritten(head)
  }
  return {
    settings,
    refName,
    head,
    open: () =>
      open().catch((error: unknown) => {
        throw problemOf(error).code === 'unknown-ref' ? rewritten(head, error) : error
      }),
  }
}

const rewritten = (head: string, cause?: unknown): AppError =>
  new AppError('unknown-ref', `The scanned commit ${shortCommit(head)} is no longer in the repository.`, {
    hint: 'Its branch was rewritten or deleted. Rescan, and try again.',
    cause,
  })
