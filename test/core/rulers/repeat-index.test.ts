import fc from 'fast-check'
import { expect, test } from 'vitest'
import { compareText } from '../../../core/model/collections.ts'
import { repeatIndexOf } from '../../support/copies.ts'
import { filesOf } from '../../support/measured-files.ts'

const MEMBERS = ['id: string', 'name: string', 'size: number', 'owner: User', 'tags: Tag[]', 'seenAt: Date']
const typeOf = (name, members) => `interface ${name} {\n${members.join('\n')}\n}\n`
const WORDING = 'show(error instanceof Error ? error.message : String(error))\n'
const HELPER = 'function slugOf(title) { return title.toLowerCase().replace(/ /g, "-") }\n'

async function repeatsOf(sources) {
  const files = await filesOf(sources)
  const index = repeatIndexOf(files)
  return files.flatMap((file) =>
    index
      .repeatsIn(file)
      .map(
        ({ rule, startLine, endLine, twin }) =>
          `${file.path}:${startLine}-${endLine} ${rule} ${twin.path}:${twin.startLine}`,
      ),
  )
}

test('a type is the same in another file under any name, order and comments', async () => {
  const other = typeOf('Item', MEMBERS.toReversed().with(0, '/** When. */ seenAt: Date;'))
  expect(await repeatsOf({ 'a.ts': typeOf('Row', MEMBERS), 'b.ts': `\n${other}` })).toEqual([
    'a.ts:1-8 type-written-again b.ts:2',
    'b.ts:2-9 type-written-again a.ts:1',
  ])
})

test('a run of shared members is one repeat, and leaves out the others', async () => {
  expect(
    await repeatsOf({
      'a.ts': typeOf('Row', MEMBERS),
      'b.ts': typeOf('OpenRow', ['isOpen: true', ...MEMBERS]),
    }),
  ).toEqual(['a.ts:2-7 members-written-again b.ts:3', 'b.ts:3-8 members-written-again a.ts:2'])
})

test('what needs three occurrences may have them in any files', async () => {
  expect(await repeatsOf({ 'a.ts': WORDING, 'b.ts': WORDING })).toEqual([])
  expect(await repeatsOf({ 'a.ts': WORDING, 'b.ts': WORDING, 'c.ts': WORDING })).toHaveLength(3)
  expect(await repeatsOf({ 'a.ts': WORDING, 'b.ts': WORDING.repeat(2) })).toHaveLength(3)
})

test('a long expression is a repeat only within one file', async () => {
  const search = 'show(state.rows.find((row) => row.id === state.open.id))\n'
  expect(await repeatsOf({ 'a.ts': search, 'b.ts': search, 'c.ts': search })).toEqual([])
})

test('any order of updates, with saves between them, gives what a fresh index does, and names each file that changed', async () => {
  const pieces = [WORDING, WORDING, HELPER, typeOf('Row', MEMBERS), typeOf('Cell', MEMBERS.slice(1)), '\n']
  const sources = fc.sample(fc.shuffledSubarray(pieces), { seed: 4, numRuns: 24 })
  const measured = await filesOf(Object.fromEntries(sources.map((parts, at) => [`${at}.ts`, parts.join('')])))
  const edit = fc.tuple(fc.nat(9), fc.option(fc.nat(measured.length - 1), { freq: 3 }))
  const commit = fc.tuple(fc.array(edit, { maxLength: 5 }), fc.boolean())
  const property = fc.property(fc.array(commit, { maxLength: 10 }), (commits) => {
    let index = repeatIndexOf([])
    const [tree, known] = [new Map(), new Map()]
    for (const [edits, isSaved] of commits) {
      const before = [...tree.values()]
      for (const [name, content] of edits)
        if (content === null) tree.delete(name)
        else tree.set(name, { ...measured[content], path: `${name}.ts` })
      const files = [...tree.values()].sort((a, b) => compareText(a.path, b.path))
      const removed = before.filter((file) => !files.includes(file))
      const added = files.filter((file) => !before.includes(file))
      for (const file of [...added, ...index.update(removed, added)]) known.set(file, index.repeatsIn(file))
      const fresh = repeatIndexOf(files.toReversed())
      expect(files.map((file) => known.get(file))).toEqual(files.map((file) => fresh.repeatsIn(file)))
      if (!isSaved) continue
      const saved = index.save(files)
      index = repeatIndexOf([])
      index.restore(files, saved)
    }
  })
  fc.assert(property, { seed: 4, numRuns: 150 })
})

test('an update reaches only the nearest of many twins', async () => {
  const [file] = await filesOf({ 'a.ts': HELPER })
  const files = Array.from({ length: 100 }, (_, at) => ({ ...file, path: `${100 + at}.ts` }))
  expect(repeatIndexOf(files).update([files[50]], [])).toHaveLength(4)
})
