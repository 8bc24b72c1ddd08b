/** A fetch takes the pack from isomorphic-git at the moment it is written. These pin what that rests on. */
import isomorphicGit from 'isomorphic-git'
import http from 'isomorphic-git/http/node'
import { createFsFromVolume, Volume } from 'memfs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { read } from './fixtures.ts'
import { pack, serve, whole } from './remotes.ts'

const gitdir = '/clone.git'
const objectCountOf = (bytes) => Buffer.from(bytes).readUInt32BE(8)

/** Lets the library fetch by itself. Gives what it did, in order, and the packs that it wrote. */
async function watchFetch({ refusesPack }) {
  const { project } = await serve()
  const { promises } = createFsFromVolume(new Volume())
  await isomorphicGit.init({ fs: { promises }, gitdir, bare: true })
  await isomorphicGit.addRemote({ fs: { promises }, gitdir, remote: 'origin', url: project })
  const steps = new Set()
  const packs = []
  const writeFile = async (path, data) => {
    const [step] = /refs|\.pack$|\.idx$/.exec(path) ?? [path]
    steps.add(`write ${step}`)
    if (step === '.pack') packs.push(data)
    if (step === '.pack' && refusesPack) throw new Error('Refused')
    await promises.writeFile(path, data)
  }
  const fs = { promises: Object.create(promises, { writeFile: { value: writeFile } }) }
  // The library reports its indexing under this name.
  const onProgress = ({ phase }) => phase === 'Receiving objects' && steps.add('index')
  await isomorphicGit
    .fetch({ fs, http, gitdir, singleBranch: true, remoteRef: 'HEAD', onProgress })
    .catch(({ message }) => steps.add(message))
  return { steps: [...steps], packs }
}

test('the library writes the whole pack at once, before it indexes it', async () => {
  const { steps, packs } = await watchFetch({ refusesPack: false })
  expect(steps).toEqual(['write refs', 'write .pack', 'index', 'write .idx'])
  expect(packs.map(objectCountOf)).toEqual([objectCountOf(pack)])
})

test('a refused write of the pack ends its work', async () => {
  const { steps } = await watchFetch({ refusesPack: true })
  expect(steps).toEqual(['write refs', 'write .pack', 'Refused'])
})

test('after our fetch, memfs holds a config and refs, and no object', async () => {
  const fetch = vi.spyOn(isomorphicGit, 'fetch')
  onTestFinished(() => fetch.mockRestore())
  expect(await read((await serve()).project)).toEqual(whole)
  const [[{ fs, gitdir }]] = fetch.mock.calls
  const paths = await fs.promises.readdir(gitdir, { recursive: true })
  expect(paths).toEqual(expect.arrayContaining(['config', 'refs/remotes/origin/HEAD']))
  expect(paths.filter((path) => path.startsWith('objects/')).sort()).toEqual(['objects/info', 'objects/pack'])
})
