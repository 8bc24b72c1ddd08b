import fc from 'fast-check'
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { AppError } from '../../../../core/model/errors.ts'
import { parseCommit } from '../../../../server/sources/git/commit.ts'
import { openLocal } from '../../../../server/sources/git/local/store.ts'
import { idOf } from '../../../../server/sources/git/objects.ts'
import { applyDelta } from '../../../../server/sources/git/pack/delta.ts'
import { indexPack } from '../../../../server/sources/git/pack/indexer.ts'
import { PackDirectory } from '../../../../server/sources/git/pack/pack-index.ts'
import { bytesInMemory, Pack } from '../../../../server/sources/git/pack/pack.ts'
import { parseSource } from '../../../../server/sources/git/source.ts'
import { Trees } from '../../../../server/sources/git/tree.ts'
import {
  cloneOf,
  contentsOf,
  createProject,
  gitBytes,
  packFile,
  readByGit,
  treeBytes,
  withChecksum,
} from './fixtures.ts'

const project = createProject()
const bare = cloneOf(project.path, ['--bare', '--no-local'])
const whole = readByGit(bare)

const holds = (arbitrary, check, numRuns = 500) =>
  fc.assert(
    fc.property(arbitrary, (value) => void check(value)),
    { seed: 1, numRuns },
  )

function orRefused(work) {
  try {
    work()
  } catch (error) {
    expect(error).toBeInstanceOf(AppError)
  }
}

// Unbiased, so that damage falls anywhere and not mostly at the ends.
const damaged = (bytes) => {
  const position = fc.noBias(fc.nat(bytes.length - 1))
  const edits = fc
    .array(fc.tuple(position, fc.nat(255)), { minLength: 1, maxLength: 3 })
    .map((pairs) => new Map(pairs))
  return fc.oneof(
    {
      weight: 5,
      arbitrary: edits.map((changed) => Buffer.from(bytes.map((byte, at) => changed.get(at) ?? byte))),
    },
    { weight: 1, arbitrary: position.map((end) => bytes.subarray(0, end)) },
  )
}
const bytesOf = (constraints) => fc.uint8Array(constraints).map((bytes) => Buffer.from(bytes))

test('a damaged download with a good checksum yields only objects that match their ids', () => {
  holds(damaged(readFileSync(packFile(bare, '.pack')).subarray(0, -20)).map(withChecksum), (pack) =>
    orRefused(() => {
      const index = indexPack(pack, () => undefined)
      const objects = new Pack(bytesInMemory(pack), index)
      for (const [id] of new PackDirectory(index, 20).entriesStartingWith(''))
        expect(idOf(objects.find(id), 20)).toBe(id)
    }),
  )
})

test.each(['.pack', '.idx'])('a damaged %s file never gives another history', (extension) => {
  const path = cloneOf(bare, ['--bare', '--no-hardlinks'])
  const file = packFile(path, extension)
  holds(damaged(readFileSync(file)), (bytes) => {
    rmSync(file)
    writeFileSync(file, bytes)
    orRefused(() => {
      const repository = openLocal(path, null)
      try {
        expect(contentsOf(repository)).toEqual(whole)
      } finally {
        repository.close()
      }
    })
  })
})

const base = Buffer.from(Array.from({ length: 100 }, (_, at) => at))
const instruction = fc.oneof(
  bytesOf({ minLength: 1, maxLength: 12 }).map((bytes) => ({ code: [bytes.length, ...bytes], bytes })),
  fc
    .tuple(fc.nat(87), fc.integer({ min: 1, max: 12 }))
    .map(([at, length]) => ({ code: [0x91, at, length], bytes: base.subarray(at, at + length) })),
)
const deltas = fc.array(instruction, { maxLength: 10 }).map((steps) => {
  const result = Buffer.concat(steps.map(({ bytes }) => bytes))
  return { result, delta: Buffer.from([base.length, result.length, ...steps.flatMap(({ code }) => code)]) }
})

test('a delta builds what its instructions say', () => {
  holds(deltas, ({ delta, result }) => expect(applyDelta(base, delta, 127)).toEqual(result))
})

test('a damaged delta gives its stated size or is refused', () => {
  holds(
    deltas.chain(({ delta }) => damaged(delta)),
    (delta) =>
      orRefused(() => {
        const { length } = applyDelta(base, delta, 127)
        expect(length).toBe(delta[1] & 0x7f)
      }),
  )
})

const filesOf = (bytes) =>
  new Trees({ idBytes: 20, find: (id) => (id === 'root' ? { type: 'tree', bytes } : undefined) }).files(
    'root',
  )
const entries = fc.uniqueArray(
  fc.tuple(
    fc.constantFrom('100644', '100755', '100664', '120000', '160000'),
    fc.string({ unit: 'binary', minLength: 1 }).filter((name) => !/[\0/]/.test(name)),
    bytesOf({ minLength: 20, maxLength: 20 }).map((id) => id.toString('hex')),
  ),
  { minLength: 1, selector: ([, name]) => name },
)
const encoded = (list) =>
  treeBytes(list.map(([mode, name, id]) => [mode, Buffer.from(name).toString('latin1'), id]))

test('a tree lists its regular files, whatever their names and ids hold', () => {
  holds(entries, (list) =>
    expect(filesOf(encoded(list))).toEqual(
      list.filter(([mode]) => mode.startsWith('100')).map(([, path, blob]) => ({ path, blob })),
    ),
  )
})

test('a damaged tree gives only ids that it holds', () => {
  holds(entries.map(encoded).chain(damaged), (bytes) =>
    orRefused(() => {
      for (const { blob } of filesOf(bytes)) expect(bytes.toString('hex')).toContain(`00${blob}`)
    }),
  )
})

test('a damaged commit gives whole ids and a date that can be shown', () => {
  const { id } = whole[3]
  holds(fc.oneof(damaged(gitBytes(bare, ['cat-file', 'commit', id])), bytesOf()), (bytes) =>
    orRefused(() => {
      const { tree, parents, committedAtMs, subject } = parseCommit(id, bytes)
      for (const named of [tree, ...parents]) expect(named).toMatch(/^[0-9a-f]{40}$/)
      expect(new Date(committedAtMs).toISOString()).toMatch(/^\d{4}-/)
      expect(subject).not.toContain('\n')
    }),
  )
})

test('any text is a source or is refused, and a remote is a plain http URL', () => {
  const piece = fc.oneof(
    {
      weight: 6,
      arbitrary: fc.constantFrom(
        ...'example.org github.com / / / : @ .git tree - .. % %00 # ? [ ] \\ " ~ a 80 \0'.split(' '),
      ),
    },
    { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 3 }) },
  )
  const start = fc.constantFrom(
    '',
    'https://',
    'http://example.org/',
    'ssh://',
    'git@',
    'file://',
    'github.com/',
  )
  holds(
    fc.tuple(start, fc.array(piece)),
    ([first, rest]) =>
      orRefused(() => {
        const { isRemote, location, identity, name } = parseSource(first + rest.join(''))
        expect(name).not.toBe('')
        for (const url of isRemote ? [location, identity] : []) {
          expect(new URL(url)).toMatchObject({
            protocol: expect.stringMatching(/^https?:$/),
            username: '',
            password: '',
            search: '',
            hash: '',
          })
        }
      }),
    3000,
  )
})

test('a password never reaches an identity or an error', () => {
  holds(fc.tuple(fc.constantFrom('https://', 'ftp://', ''), fc.string()), ([scheme, noise]) => {
    let shown
    try {
      shown = JSON.stringify({
        ...parseSource(`${scheme}me:x${noise}hunter2@example.org/a/b`),
        credentials: '',
      })
    } catch (error) {
      expect(error).toBeInstanceOf(AppError)
      shown = error.message
    }
    expect(shown).not.toContain('hunter2')
  })
})
