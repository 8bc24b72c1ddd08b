import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readAttributes } from '../../../core/select/attributes.ts'
import { createRepo, git } from '../../support/repo.ts'

const FOLDERS = ['', 'a/', 'a/b/', 'b/a/', '.a/', '(x)/', 'a b/']
const NAMES = ['a.js', 'b.py', 'ab.js', '.b.js', '{a}.js', '+a.js', 'größe.js', 'a']
const PATHS = FOLDERS.flatMap((folder) => NAMES.map((name) => folder + name)).filter((path) => path !== 'a')
const PARTS = [
  'a',
  'b',
  '*',
  '**',
  '*.js',
  '?.js',
  '[ab].*',
  '[!a].*',
  'a*',
  '(x)',
  '{a}.js',
  '*.{js,py}',
  '+a.js',
  '[a]+.js',
  '*ö*',
  '.a',
  'a.js',
  'a b',
]
const STATES = [
  'linguist-generated',
  '-linguist-generated',
  '!linguist-generated',
  'text linguist-generated=true',
  'linguist-generated=false',
  'linguist-vendored',
]
const MEANINGS = { set: true, true: true, unset: false, false: false, unspecified: undefined }

const line = fc
  .tuple(
    fc.constantFrom('', '', '/', './', '#'),
    fc.array(fc.constantFrom(...PARTS), { minLength: 1, maxLength: 3 }),
    fc.constantFrom('', '', '', '/'),
    fc.constantFrom(...STATES),
  )
  .map(([start, parts, end, state]) => {
    const pattern = start + parts.join('/') + end
    return `${pattern.includes(' ') ? `"${pattern}"` : pattern}\t${state}\n`
  })
const file = fc.array(line, { maxLength: 6 }).map((lines) => lines.join(''))

test('agrees with git check-attr', () => {
  const repo = createRepo()
  fc.assert(
    fc.property(file, file, (top, nested) => {
      repo.write({ '.gitattributes': top, 'a/.gitattributes': nested })
      const answers = git(repo.path, ['check-attr', '-z', '--stdin', 'linguist-generated'], {
        input: PATHS.join('\0'),
      }).split('\0')
      const declared = readAttributes([
        { folder: 'a/', text: nested },
        { folder: '', text: top },
      ])
      const differing = PATHS.filter(
        (path, position) => declared(path).generated !== MEANINGS[answers[position * 3 + 2]],
      )
      expect(differing).toEqual([])
    }),
    { seed: 3, numRuns: 200 },
  )
})

test('ignores a line that is too long for git', () => {
  const declared = readAttributes([{ folder: '', text: `${'*'.repeat(70_000)} linguist-vendored\n` }])
  expect(declared('a.js')).toEqual({})
})
