/**
 * isomorphic-git lists a remote's refs and downloads one pack, through our HTTP client. memfs holds only the config
 * and refs that it insists on writing. We take the pack as it is about to be written, and index and read it ourselves.
 */
import git, { type GitHttpResponse, type HttpClient, type ServerRef } from 'isomorphic-git'
import { createFsFromVolume, Volume } from 'memfs'
import { AppError, messageOf } from '../../../../core/model/errors.ts'
import type { Forge } from '../../../../core/model/links.ts'
import { readCommit } from '../commit.ts'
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
import type { Source } from '../source.ts'
import { Trees } from '../tree.ts'
import type { View } from './browser-url.ts'
import { notGit, onlyVersion2, serverFailed } from './errors.ts'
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

/** A target, with what else its URL and its server told. */
export interface FoundTarget extends RemoteTarget {
  /** The file or folder that a browser URL was showing. Empty at the root. */
  path: string
  forge: Forge | undefined
}

const GIT_DIR = '/clone.git'

/** Without a ref, takes the one that a browser URL was showing, or else the default branch. */
export async function findRemoteTarget(
  source: Source,
  ref: string | null,
  transfer: Transfer,
): Promise<FoundTarget> {
  const { view } = source
  const revision = parseRevision(ref ?? shortNameOf(view?.refAndPath ?? 'HEAD'))
  const isDefault = revision.name === 'HEAD' && !view
  const { refs, forge } = await listRefs(
    source,
    isDefault ? ['HEAD'] : ['HEAD', 'refs/heads/', 'refs/tags/'],
    transfer,
  )
  const { viewedRef, path } = splitView(refs, view)
  const target = targetNamed(refs, parseRevision(ref ?? viewedRef))
  if (target) return { ...target, path, forge }
  throw isDefault
    ? noDefaultBranch(source)
    : unknownRef(
        revision.text,
        refs.map((known) => known.ref),
      )
}

/** A branch's name may hold slashes, so the longest leading part that is a ref wins. */
function splitView(refs: ServerRef[], view: View | undefined): { viewedRef: string; path: string } {
  if (!view) return { viewedRef: 'HEAD', path: '' }
  // Some hosts call HEAD or a commit a branch, so the name is also tried without its sort.
  const plain = shortNameOf(view.refAndPath)
  const splits = [view.refAndPath, plain].flatMap((text) => {
    const parts = text.split('/')
    return parts
      .map((_, last) => ({
        viewedRef: parts.slice(0, last + 1).join('/'),
        path: parts.slice(last + 1).join('/'),
      }))
      .reverse()
  })
  return (
    splits.find(({ viewedRef }) => targetNamed(refs, parseRevision(viewedRef))) ?? {
      viewedRef: plain,
      path: '',
    }
  )
}

/** The folder to scan. The page of a file stands for the whole repository, and it may take a download to tell one. */
export async function findViewedFolder(
  { pathKind }: View,
  path: string,
  open: () => Promise<Repository>,
): Promise<string> {
  if (path === '' || pathKind !== 'unknown') return pathKind === 'file' ? '' : path
  const { objects, head } = await open()
  return new Trees(objects).find(readCommit(objects, head).tree, path) ? '' : path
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
    .fetch({
      fs,
      http: withHeadAt(tip, client, source),
      gitdir: GIT_DIR,
      singleBranch: true,
      remoteRef: 'HEAD',
    })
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
function withHeadAt({ oid }: ServerRef, client: GitHttpClient, { location }: Source): HttpClient {
  async function* withHead({ body }: GitHttpResponse): AsyncGenerator<Uint8Array> {
    for await (const packet of body ?? []) {
      // The library asks for the old protocol, and would misread an answer in the new one.
      if (/^....version 2\n?$/.test(asBuffer(packet).toString())) client.failure ??= onlyVersion2(location)
      yield packet
    }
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

async function listRefs(
  source: Source,
  prefixes: string[],
  { signal }: Transfer,
): Promise<{ refs: ServerRef[]; forge: Forge | undefined }> {
  const http = new GitHttpClient(source, signal, () => undefined)
  try {
    const lists: ServerRef[][] = []
    // In turn, so that a wrong token is sent once and a busy server is not crowded.
    for (const prefix of prefixes) {
      lists.push(
        await git.listServerRefs({ http, url: source.location, prefix, symrefs: true, peelTags: true }),
      )
      if (http.failure) throw http.failure
    }
    return { refs: lists.flat(), forge: http.forge }
  } catch (cause) {
    throw http.failure ?? notGit(source.location, cause)
  } finally {
    await http.close()
  }
}

function targetNamed(refs: ServerRef[], revision: Revision): RemoteTarget | undefined {
  const { name, steps } = revision
  const named = refNamed(refs, name)
  if (named) {
    const head = steps ? undefined : (named.peeled ?? named.oid)
    return {
      refName: plainestName(refs, named.target ?? named.ref) + steps,
      head,
      tip: named,
      revision,
      isById: false,
    }
  }
  return looksLikeId(name) ? targetById(refs, revision) : undefined
}

const refNamed = (refs: ServerRef[], name: string): ServerRef | undefined =>
  fullNamesOf(name).flatMap((fullName) => refs.filter(({ ref }) => ref === fullName))[0]

/** A rescan looks the name up again, and would take a tag for the branch of the same name. */
function plainestName(refs: ServerRef[], fullName: string): string {
  const short = shortNameOf(fullName)
  return (refNamed(refs, short)?.ref ?? fullName) === fullName ? short : fullName.replace(/^refs\//, '')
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
