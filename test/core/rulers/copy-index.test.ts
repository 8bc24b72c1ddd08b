import fc from 'fast-check'
import { expect, test } from 'vitest'
import { consecutivePairs, groupBy } from '../../../core/model/collections.ts'
import { groupsIn, indexOf, longFunction, steps, times } from '../../support/copies.ts'
import { filesOf } from '../../support/measured-files.ts'

/** Files made of a few runs of statements, so that they share whole functions, parts of them, and near misses. */
function tangledSources(count) {
  const run = fc
    .tuple(fc.constantFrom('a', 'b', 'c', 'd'), fc.constantFrom(1, 5, 6, 12))
    .map((each) => steps(...each))
  const body = fc
    .array(run, { minLength: 1, maxLength: 3 })
    .map((runs) => `async function f() {\n${runs.join('')}}\n`)
  const source = fc.array(body, { minLength: 1, maxLength: 3 })
  return fc
    .sample(source, { seed: 9, numRuns: count })
    .map((bodies) => bodies.map((text, at) => text.replace('f()', `f${at}()`)).join(''))
}

test('any order of updates gives what a fresh index does, and names each file that changed', async () => {
  const measured = await filesOf(Object.fromEntries(tangledSources(30).map((text, at) => [`${at}.js`, text])))
  const edit = fc.tuple(fc.nat(9), fc.option(fc.nat(measured.length - 1), { freq: 4 }))
  const property = fc.property(fc.array(fc.array(edit, { maxLength: 6 }), { maxLength: 8 }), (commits) => {
    const index = indexOf([])
    const tree = new Map()
    const known = new Map()
    for (const edits of commits) {
      const before = [...tree.values()]
      for (const [name, content] of edits)
        if (content === null) tree.delete(name)
        else tree.set(name, { ...measured[content], path: `${name}.js` })
      const files = [...tree.values()]
      const removed = before.filter((file) => !files.includes(file))
      const added = files.filter((file) => !before.includes(file))
      for (const file of index.update(removed, added)) {
        expect(files).toContain(file)
        known.set(file, index.copiesIn(file))
      }
      const fresh = indexOf(files.toReversed())
      expect(files.map((file) => known.get(file))).toEqual(files.map((file) => fresh.copiesIn(file)))
      for (const group of groupsIn(index, files)) expectSound(group)
    }
  })
  fc.assert(property, { seed: 9, numRuns: 120 })
})

function expectSound(group) {
  expect(group.length).toBeGreaterThan(1)
  for (const copies of groupBy(group, ({ file }) => file).values())
    for (const [a, b] of consecutivePairs(copies)) expect(a.endLine).toBeLessThan(b.startLine)
}

test('an update reaches only the changed file and its twins', async () => {
  const sources = Array.from({ length: 40 }, (_, at) => [
    `${at}.js`,
    longFunction('f', `topic${at >> 1}_`, 10),
  ])
  const files = await filesOf(Object.fromEntries(sources))
  const index = indexOf(files)
  expect([...index.update([files[6]], [])]).toEqual([files[7]])
  expect(index.copiesIn(files[7])).toEqual([])
})

test('many files that are all alike are one group', async () => {
  const [file] = await filesOf({ 'a.js': times(3, (at) => longFunction(`f${at}`, `topic${at}_`, 10)) })
  const files = Array.from({ length: 1000 }, (_, at) => ({ ...file, path: `${at}.js` }))
  expect(groupsIn(indexOf(files), files).map(({ length }) => length)).toEqual([1000])
})
