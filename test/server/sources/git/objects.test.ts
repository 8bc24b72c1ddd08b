import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { unique } from '../../../../core/model/collections.ts'
import { readCommit } from '../../../../server/sources/git/commit.ts'
import { GitHistory } from '../../../../server/sources/git/history.ts'
import { openLocal } from '../../../../server/sources/git/local/store.ts'
import { indexPack } from '../../../../server/sources/git/pack/indexer.ts'
import { asBuffer, PackDirectory, parsePackIndex } from '../../../../server/sources/git/pack/pack-index.ts'
import { bytesInMemory, Pack } from '../../../../server/sources/git/pack/pack.ts'
import { createRepo, git } from '../../../support/repo.ts'
import {
  commitTree,
  createProject,
  failureOf,
  gitBytes,
  packFile,
  read,
  readByGit,
  treeBytes,
  version,
  writeObject,
} from './fixtures.ts'

describe('trees', () => {
  const repo = createRepo()
  const [one, two] = ['a = 1\n', 'b = 2\n'].map((text) => writeObject(repo.path, 'blob', text))
  const tree = (...entries) => writeObject(repo.path, 'tree', treeBytes(entries))
  const folder = tree(['100644', 'a.py', one])
  const utf8 = (name) => Buffer.from(name).toString('latin1')

  test.each([
    [
      'a symbolic link and a submodule are left out',
      [
        ['120000', 'link.ts', one],
        ['160000', 'sub.py', two],
        ['100755', 'x.py', one],
      ],
      ['x.py'],
    ],
    [
      'a backslash, a tab and braces',
      ['a\\b.py', 'a\tb.py', '{slug}.ts'].map((name) => ['100644', name, one]),
      ['a\\b.py', 'a\tb.py', '{slug}.ts'],
    ],
    [
      'UTF-8, with and without a byte-order mark',
      [
        ['100644', utf8('größe.py'), one],
        ['100644', utf8('\ufeffgröße.py'), two],
      ],
      ['größe.py', '\ufeffgröße.py'],
    ],
    ['a folder named ...', [['40000', '...', folder]], ['.../a.py']],
    ['the legacy mode 100664', [['100664', 'old.py', one]], ['old.py']],
    ['a zero-padded mode', [['040000', 'src', folder]], ['src/a.py']],
  ])('%s', async (_, entries, paths) => {
    commitTree(repo, tree(...entries))
    const commits = await read(repo.path)
    expect(commits).toEqual(readByGit(repo.path))
    expect(Object.keys(commits[0].files)).toEqual(paths)
  })

  test('names that are not UTF-8 stay distinct', async () => {
    commitTree(repo, tree(['100644', 'caf\xe8.ts', one], ['100644', 'caf\xe9.ts', two]))
    expect((await read(repo.path))[0].files).toEqual({ 'caf\\xe8.ts': 'a = 1\n', 'caf\\xe9.ts': 'b = 2\n' })
  })

  test('an entry with a bad mode is damage, not a file to skip', async () => {
    commitTree(repo, tree(['1x0644', 'a.py', one]))
    expect(() => readByGit(repo.path)).toThrow(/malformed mode/)
    expect(await failureOf(() => read(repo.path))).toMatch(/^corrupt-repository/)
  })

  test('the changes of each commit are those of diff-tree', () => {
    const project = createProject()
    project.commit({ 'a.py': null, src: null })
    project.commit({ src: 'Now a file.\n', 'side.py': null })
    project.commit({ 'side.py/inner.py': 'i = 1\n' })
    project.commit({})
    const history = new GitHistory(openLocal(project.path, null), () => undefined)
    for (const { previousTree, folderTree } of history.revisions().slice(1)) {
      const paths = unique(
        history
          .changedFiles(previousTree, folderTree)
          .flat()
          .map(({ path }) => path),
      )
      expect(paths.sort().join('\n')).toBe(
        project.git('diff-tree', '-r', '--name-only', previousTree, folderTree),
      )
    }
  })
})

describe('commits', () => {
  const repo = createRepo()
  const parent = repo.commit({ 'a.py': 'a = 1\n' })
  const start = `tree ${repo.git('rev-parse', 'HEAD^{tree}')}\nparent ${parent}\n`
  const person = 'T <t@example.org> 1700000000 +0000'
  const by = (author, committer = author) => `author ${author}\ncommitter ${committer}\n`

  test.each([
    [
      'a signature',
      `${by(person)}gpgsig -----BEGIN PGP SIGNATURE-----\n \n parent of nothing\n -----END PGP SIGNATURE-----\n\nSigned\n`,
    ],
    ['a merged tag', `${by(person)}mergetag object ${parent}\n type commit\n \n Tag text\n\nMerged\n`],
    ['an author date unlike the committer date', `${by('T <t@example.org> 5 +0000', person)}\nRebased\n`],
    ['an empty name', `${by(' <t@example.org> 1700000000 +0000')}\nText\n`],
    ['no name field', `${by('<t@example.org> 1700000000 +0000')}\nText\n`],
    ['no space before the address', `${by('T<t@example.org> 1700000000 +0000')}\nText\n`],
    ['the zone +051800', `${by('T <t@example.org> 1700000000 +051800')}\nText\n`],
    ['the zone +530', `${by('T <t@example.org> 1700000000 +530')}\nText\n`],
    ['no zone', `${by('T <t@example.org> 1700000000')}\nText\n`],
    ['CR and U+2028 in a name', `${by('T\rU\xe2\x80\xa8V <t@example.org> 1700000000 +0000')}\nText\n`],
    ['Latin-1', `${by(person)}encoding ISO-8859-1\n\nCaf\xe9\n`],
    ['no blank line after the headers', by(person)],
    ['a subject of two lines, with CRLF', `${by(person)}\n\nOne\r\ntwo\r\n\r\nBody\r\n`],
    ['a stray parent line', `${by(person)}parent ${'1'.repeat(40)}\n\nText\n`],
  ])('%s', (_, rest) => {
    const id = writeObject(repo.path, 'commit', Buffer.from(start + rest, 'latin1'))
    const [tree, parents, subject = ''] = repo.git('log', '-1', '--format=%T%n%P%n%s', id).split('\n')
    expect(readCommit(openLocal(repo.path, id).objects, id)).toMatchObject({
      id,
      tree,
      parents: [parents],
      subject,
      committedAtMs: 1_700_000_000_000,
    })
  })

  test('ancestry gives the order, whatever the dates', async () => {
    const dated = createRepo()
    const ids = ['2024-05-01', '2024-05-01', '2023-05-01'].map((day, count) =>
      dated.commit({ 'a.py': version(count) }, { date: `${day}T12:00:00Z` }),
    )
    expect((await read(dated.path)).map(({ id }) => id)).toEqual(ids)
  })
})

describe('packs', () => {
  const repo = createProject()
  // Over 64 kB, so that a delta needs the copy instruction that stores no length.
  for (const count of [9000, 9001, 9002]) repo.commit({ 'big.py': version(count), 'empty.py': '' })

  test.each([true, false])('agree with show-index and cat-file (offset deltas: %s)', (byOffset) => {
    repo.git('-c', `repack.useDeltaBaseOffset=${byOffset}`, 'repack', '-adfq')
    const [pack, index] = ['.pack', '.idx'].map((extension) =>
      readFileSync(packFile(`${repo.path}/.git`, extension)),
    )
    expect(repo.git('verify-pack', '--stat-only', packFile(`${repo.path}/.git`, '.idx'))).toContain(
      'chain length',
    )
    const listed = git(repo.path, ['show-index'], { input: index })
      .split('\n')
      .map((line) => line.split(' '))
    const ours = indexPack(pack, () => undefined)
    const keepingNoDelta = indexPack(pack, () => undefined, 0)
    for (const found of [ours, keepingNoDelta, parsePackIndex(index, 20)]) {
      expect([...new PackDirectory(found, 20).entriesStartingWith('')]).toEqual(
        listed.map(([offset, id]) => [id, Number(offset)]),
      )
    }
    const objects = new Pack(bytesInMemory(asBuffer(pack)), ours)
    const batch = listed.map(([, id]) => {
      const { type, bytes } = objects.find(id)
      return `${id} ${type} ${bytes.length}\n${bytes.toString('latin1')}\n`
    })
    expect(batch.join('')).toBe(
      gitBytes(repo.path, ['cat-file', '--batch-all-objects', '--batch']).toString('latin1'),
    )
  })
})
