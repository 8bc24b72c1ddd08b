/** Fetches a remote's default branch into memory and indexes it, as a scan does before it reads any history. */
import { fetchPack, findRemoteTarget, openFetched } from '../../server/sources/git/remote/remote.ts'
import { parseSource } from '../../server/sources/git/source.ts'

const source = parseSource(process.argv[2])
const transfer = {
  signal: new AbortController().signal,
  onDownload: () => undefined,
  onIndex: () => undefined,
}
const target = await findRemoteTarget(source, null, transfer)
console.log(openFetched(await fetchPack(source, target, transfer), target).head)
