/**
 * isomorphic-git lists a remote's refs and downloads one pack, through our HTTP client. memfs holds only the config
 * and refs that it insists on writing. We take the pack as it is about to be written, and index and read it ourselves.
 */
import git, { type GitHttpResponse, type HttpClient, type ServerRef } from 'isomorphic-git'
import { createFsFromVolume, Volume } from 'memfs'
import { AppError, messageOf } from '../../../../core/model/errors.ts'
import { SHA1_BYTES, type Repository } from '../objects.ts'
import { indexPack } from '../pack/indexer.ts'
import { asBuffer, PackDirectory, type PackIndex } from '../pack/pack-index.ts'
import { bytesInMemory, Pack } from '../pack/pack.ts'
import {
  commitByPrefix,
  follow,
  fullNamesOf,
  looksLikeId,
  parseRevision,
  shortNameOf,
  unknownRef,
  type Revision,
} from '../revision.ts'
import type { Source, View } from '../source.ts'
import { notGit, serverFailed } from './errors.ts'
import { GitHttpClient } from './http-client.ts'
import { packetOf } from './packets.ts'

/** A remote's history in shared memory, so that the next job can use it without a copy or a download. */
export interface FetchedPack {
  bytes: Uint8Array
  index: PackIndex
}

export interface Transfer {
  signal: AbortSignal
  onDownload: (bytes: number) => void
  onIndex: (done: number, total: number) => void
}

/** What a ref means on the remote right now. Finding that out downloads no objects. */
export interface RemoteTarget {
  refName: string
  /** The commit, or the start of its id, when the list of refs is enough to tell. */
  head: string | undefined
  /** The ref whose history holds the commit. */
  tip: ServerRef
  revision: Revision
  /** True when the revision is a commit id, to be looked for in the history of the tip. */
  isById: boolean
}

const GIT_DIR = '/clone.git'

/** Without a ref, takes the one that a browser URL was showing, or else the default branch. The folder is that URL's. */
export async function findRemoteTarget(
  source: Source,
  ref: string | null,
  transfer: Transfer,
): Promise<RemoteTarget & { folder: string }> {
  const { view } = source
  const revision = parseRevision(ref ?? view?.refAndPath ?? 'HEAD')
  const isDefault = revision.name === 'HEAD' && !view
  const refs = await listRefs(source, isDefault ? ['HEAD'] : ['HEAD', 'refs/heads/', 'refs/tags/'], transfer)
  const { viewedRef, folder } = splitView(refs, view)
  const target = targetNamed(refs, parseRevision(ref ?? viewedRef))
  if (target) return { ...target, folder }
  throw isDefault
    ? noDefaultBranch(source)
    : unknownRef(
        revision.text,
        refs.map((known) => known.ref),
      )
}

/** A branch's name may hold slashes, so the longest leading part that is a ref wins. */
function splitView(refs: ServerRef[], view: View | undefined): { viewedRef: string; folder: string } {
  if (!view) return { viewedRef: 'HEAD', folder: '' }
  const parts = view.refAndPath.split('/')
  const leading = parts.map((_, last) => parts.slice(0, last + 1).join('/'))
  const viewedRef = leading.findLast((name) => targetNamed(refs, parseRevision(name))) ?? view.refAndPath
  return { viewedRef, folder: view.isFile ? '' : view.refAndPath.slice(viewedRef.length + 1) }
}

/** Clones one ref into memory. Nothing of it touches the disk. */
export async function fetchPack(
  source: Source,
  { tip }: RemoteTarget,
  transfer: Transfer,
): Promise<FetchedPack> {
  const { promises } = createFsFromVolume(new Volume())
  let pack: Uint8Array | undefined
  // The library would go on to index the pack, several times slower than we do. Its write is where we take over.
  const writeFile = (path: string, data: Uint8Array): Promise<void> => {
    if (!path.endsWith('.pack')) return promises.writeFile(path, data)
    pack = data
    return Promise.reject(new Error('The pack has arrived.'))
  }
  const fs = { promises: Object.create(promises, { writeFile: { value: writeFile } }) as typeof promises }
  await git.init({ fs, gitdir: GIT_DIR, bare: true })
  await git.addRemote({ fs, gitdir: GIT_DIR, remote: 'origin', url: source.location })
  const client = new GitHttpClient(source, transfer.signal, transfer.onDownload)
  const outcome = await git
    .fetch({ fs, http: withHeadAt(tip, client), gitdir: GIT_DIR, singleBranch: true, remoteRef: 'HEAD' })
    .then(() => 'it sent nothing', messageOf)
  await client.close()
  if (client.failure) throw client.failure
  if (!pack) throw serverFailed(source.location, outcome.trim())
  const bytes = new Uint8Array(new SharedArrayBuffer(pack.length))
  bytes.set(pack)
  return { bytes, index: indexPack(asBuffer(bytes), transfer.onIndex) }
}

/**
 * Ends the server's list of refs with a HEAD at the tip. The library lists them again before it fetches,
 * when the ref may have moved, and it gives up on a remote whose own HEAD names no branch.
 */
function withHeadAt({ oid }: ServerRef, client: HttpClient): HttpClient {
  async function* withHead({ body }: GitHttpResponse): AsyncGenerator<Uint8Array> {
    yield* body ?? []
    yield packetOf(`${oid} HEAD\n`)
  }
  return {
    request: async (request) => {
      const response = await client.request(request)
      return request.method === 'GET' ? { ...response, body: withHead(response) } : response
    },
  }
}

export const holdsTip = ({ index }: FetchedPack, { tip }: RemoteTarget): boolean =>
  new PackDirectory(index, SHA1_BYTES).offsetOf(tip.oid) !== undefined

export function openFetched({ bytes, index }: FetchedPack, target: RemoteTarget): Repository {
  const objects = new Pack(bytesInMemory(asBuffer(bytes)), index)
  const start = target.isById ? commitByPrefix(objects, target.revision.name) : target.tip.oid
  if (!start) {
    throw new AppError(
      'unknown-ref',
      `There is no branch or tag named "${target.revision.text}", and no such commit on the default branch.`,
      {
        hint: 'Check the spelling, or give the branch that holds the commit.',
      },
    )
  }
  return {
    objects,
    head: follow(objects, start, target.revision),
    refName: target.refName,
    folder: '',
    // A shallow remote does not say where it is cut: the parents are simply absent.
    parentsOf: ({ parents }) =>
      parents.every((id) => objects.idsStartingWith(id).length > 0) ? parents : [],
    close: () => undefined,
  }
}

async function listRefs(source: Source, prefixes: string[], { signal }: Transfer): Promise<ServerRef[]> {
  const http = new GitHttpClient(source, signal, () => undefined)
  const list = (prefix: string): Promise<ServerRef[]> =>
    git.listServerRefs({ http, url: source.location, prefix, symrefs: true, peelTags: true })
  try {
    const refs = await Promise.all(prefixes.map(list))
    if (http.failure) throw http.failure
    return refs.flat()
  } catch (cause) {
    throw http.failure ?? notGit(source.location, cause)
  } finally {
    await http.close()
  }
}

function targetNamed(refs: ServerRef[], revision: Revision): RemoteTarget | undefined {
  const { name, steps } = revision
  const [named] = fullNamesOf(name).flatMap((fullName) => refs.filter(({ ref }) => ref === fullName))
  if (named) {
    const head = steps ? undefined : (named.peeled ?? named.oid)
    return {
      refName: shortNameOf(named.target ?? named.ref) + steps,
      head,
      tip: named,
      revision,
      isById: false,
    }
  }
  return looksLikeId(name) ? targetById(refs, revision) : undefined
}

function targetById(refs: ServerRef[], revision: Revision): RemoteTarget | undefined {
  const id = revision.name.toLowerCase()
  const tip =
    refs.find(({ oid, peeled }) => (peeled ?? oid).startsWith(id)) ?? refs.find(({ ref }) => ref === 'HEAD')
  const head = revision.steps ? undefined : id
  return tip && { refName: revision.name + revision.steps, head, tip, revision, isById: true }
}

const noDefaultBranch = ({ location }: Source): AppError =>
  new AppError('no-commits', `${location} has no commits on its default branch.`, {
    hint: 'If it is not empty, name another branch as the ref.',
  })
