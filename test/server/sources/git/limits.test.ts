import { afterAll, afterEach, describe, expect, test, vi } from 'vitest'
import { idOf } from '../../../../server/sources/git/objects.ts'
import { indexPack } from '../../../../server/sources/git/pack/indexer.ts'
import { bytesInMemory, Pack } from '../../../../server/sources/git/pack/pack.ts'
import { limit, LIMITS } from '../../../../server/system/limits.ts'
import { serveGit } from '../../../support/git-server.ts'
import { createRepo, scratch } from '../../../support/repo.ts'
import {
  cloneOf,
  commitTree,
  createProject,
  failureOf,
  packOf,
  read,
  readByGit,
  treeBytes,
  version,
  writeObject,
} from './fixtures.ts'

const root = scratch()
const project = createProject({ parent: root })
const whole = readByGit(project.path)
const packed = cloneOf(project.path, ['--no-local'])
const server = await serveGit(root)
const url = `${server.url}/project`
afterAll(() => server.close())
afterEach(() => vi.unstubAllEnvs())

const setLimit = (name, value) => vi.stubEnv(LIMITS[name].variable, String(value))
const refusal = (name) => new RegExp(`^limit: .*${LIMITS[name].what}.*${LIMITS[name].variable}`)

describe.each([
  ['loose', project.path],
  ['packed', packed],
  ['remote', url],
])('%s', (_, source) => {
  test.each([
    ['objectBytes', version(3).length],
    ['treeDepth', 2],
    ['treeEntries', 6],
  ])('%s allows %i and no less', async (name, needed) => {
    setLimit(name, needed)
    expect(await read(source)).toEqual(whole)
    setLimit(name, needed - 1)
    expect(await failureOf(() => read(source))).toMatch(refusal(name))
  })

  test('limits raised past what Node can count still work', async () => {
    for (const name of Object.keys(LIMITS)) setLimit(name, 10 ** 16)
    expect(await read(source)).toEqual(whole)
  })
})

test('a download past its limit names the way round', async () => {
  setLimit('packBytes', 1500)
  const failure = await failureOf(() => read(url))
  expect(failure).toMatch(refusal('packBytes'))
  expect(failure).toContain('Clone the repository')
})

test.each(['0', '-1', '1.5', '2GB'])('%s is no limit', async (value) => {
  setLimit('packBytes', value)
  expect(await failureOf(() => limit('packBytes'))).toMatch(/^bad-input: SLOPELINE_MAX_PACK_BYTES/)
})

describe('deltas', () => {
  const blobId = (text) => idOf({ type: 'blob', bytes: Buffer.from(text) }, 20)
  const replacing = (base, text) => ({ type: 7, base: blobId(base), data: [1, 1, 1, text.charCodeAt(0)] })
  const chain = packOf([
    { type: 3, data: 'a' },
    replacing('a', 'b'),
    replacing('b', 'c'),
    replacing('c', 'd'),
  ])
  const index = (pack) => indexPack(pack, () => undefined)

  test('a chain is bounded when it is indexed and when it is read', async () => {
    setLimit('deltaDepth', 3)
    const found = index(chain)
    const last = () => new Pack(bytesInMemory(chain), found).find(blobId('d'))
    expect(last().bytes.toString()).toBe('d')
    setLimit('deltaDepth', 2)
    expect(await failureOf(() => index(chain))).toMatch(refusal('deltaDepth'))
    expect(await failureOf(last)).toMatch(refusal('deltaDepth'))
  })

  test('a circle of deltas ends', async () => {
    const circle = packOf([replacing('a', 'a')])
    const claimed = { ids: Buffer.from(blobId('a'), 'hex'), offsets: Float64Array.of(12) }
    expect(await failureOf(() => index(circle))).toMatch(/^corrupt-repository/)
    expect(await failureOf(() => new Pack(bytesInMemory(circle), claimed).find(blobId('a')))).toMatch(
      refusal('deltaDepth'),
    )
  })

  test('a delta that promises 32 GB is refused before it is built', async () => {
    const pack = packOf([
      { type: 3, data: 'a' },
      { type: 7, base: blobId('a'), data: [1, 0xff, 0xff, 0xff, 0xff, 0x7f] },
    ])
    expect(await failureOf(() => index(pack))).toMatch(refusal('objectBytes'))
  })
})

test.each([
  ['files', '100644', [10, 10, 10, 10, 10, 10, 10, 10, 10]],
  ['symbolic links', '120000', [10_000, 1000, 100]],
])('a tree that repeats itself into a billion %s is refused', async (_, leafMode, widths) => {
  const repo = createRepo()
  const top = widths.reduce(
    (id, width, level) =>
      writeObject(
        repo.path,
        'tree',
        treeBytes(Array.from({ length: width }, (_, n) => [level ? '40000' : leafMode, `${n}.py`, id])),
      ),
    writeObject(repo.path, 'blob', 'a = 1\n'),
  )
  commitTree(repo, top)
  expect(await failureOf(() => read(repo.path))).toMatch(refusal('treeEntries'))
})
