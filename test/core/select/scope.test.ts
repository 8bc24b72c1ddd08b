import { describe, expect, test } from 'vitest'
import { findMirrors } from '../../../core/analysis/trajectory/mirrors.ts'
import { parseConfig } from '../../../core/input/config.ts'
import { filtersSchema, settingsSchema } from '../../../core/input/schemas.ts'
import { anyGlob, globOf } from '../../../core/select/globs.ts'
import { languageOfScript } from '../../../core/select/other-languages.ts'
import { Scope } from '../../../core/select/scope.ts'
import { fileWith } from '../../support/frames.ts'

const scopeWith = (settings = {}, { attributes = '', config = {}, folder = '' } = {}) =>
  new Scope(settingsSchema.parse(settings), {
    folder,
    attributes: [{ folder: '', text: attributes }],
    config: { include: [], exclude: [], thresholds: {}, folder: '', ...config },
  })

test.each([
  ['docs', ['docs/a.py', 'pkg/docs/b/a.py'], ['docs.py', 'mydocs/a.py']],
  ['/docs', ['docs/a.py'], ['pkg/docs/a.py']],
  ['./docs/', ['docs/a.py'], ['pkg/docs/a.py']],
  ['src/*.py', ['src/a.py', 'src/.a.py'], ['src/b/a.py', 'x/src/a.py']],
  ['src/**/*.py', ['src/a.py', 'src/b/c/a.py'], ['a.py']],
  ['*.{js,ts}', ['a.js', 'b/a.ts'], ['a.py']],
  ['app/(shop)', ['app/(shop)/page.tsx'], ['app/shop/page.tsx']],
  ['[id]/+page.ts', ['[id]/+page.ts'], ['d/page.ts']],
  ['.\\src\\', ['src/a.py'], ['pkg/src/a.py']],
  ['src\\**\\*.py', ['src/a.py', 'src/b/a.py'], ['a.py', 'src/a.ts']],
  ['src\\app/*.ts', ['src/app/a.ts'], ['src/a.ts']],
  ['src\\\\app', ['src/app/a.ts'], ['src/a.ts']],
  ['app\\[id]\\page.ts', ['app/[id]/page.ts'], ['app/page.ts']],
  ['\\[id\\]', ['app/[id]/page.ts'], ['i/page.ts']],
  ['a/b\\*', ['a/b*'], ['a/b/c.py']],
  ['.', ['a.py', 'b/a.py'], []],
  [globOf('x/[ab]{c,d}*'), ['x/[ab]{c,d}*/a.py'], ['x/ac/a.py', 'x/[ab]{c,d}e/a.py']],
])('the glob %s matches %j and not %j', (glob, hits, misses) => {
  expect([...hits, ...misses].filter((path) => anyGlob([glob])(path))).toEqual(hits)
})

test.each([
  ['src/a.py', {}, {}, undefined],
  ['vendor/a.py', {}, {}, 'vendored'],
  ['vendor/a.py', { allFiles: true }, {}, undefined],
  ['vendor/a.py', {}, { attributes: 'vendor/** -linguist-vendored' }, undefined],
  ['api/a.py', {}, { attributes: 'api/* linguist-generated' }, 'generated'],
  ['a.py', {}, { attributes: 'api/* linguist-generated', folder: 'api/' }, 'generated'],
  ['node_modules/a/b.js', { allFiles: true }, {}, 'environment'],
  ['a.d.ts', {}, {}, 'declarations'],
  ['venv/tool.py', {}, {}, 'environment'],
  ['venv/lib/python3.12/site-packages/a/b.js', { allFiles: true }, {}, 'environment'],
  ['src/venv/create.rs', {}, {}, undefined],
  ['a.pyi', {}, {}, 'declarations'],
  ['a.pyw', {}, {}, 'other-extension'],
  ['A.PY', {}, {}, 'other-extension'],
  ['lib/Rakefile', {}, {}, 'other-extension'],
  ['config.ru', {}, {}, 'other-extension'],
  ['stack.cppm', {}, {}, 'other-extension'],
  ['vendor/a.pyw', {}, {}, 'vendored'],
  ['a.ipynb', {}, {}, 'notebook'],
  ['a.kt', { languages: ['python'] }, {}, 'unsupported-language'],
  ['src/a.py', { include: ['src'], exclude: ['a.py'] }, {}, 'excluded'],
  ['lib/a.py', {}, { config: { include: ['src'] } }, 'excluded'],
  ['lib/a.py', { include: ['lib'] }, { config: { include: ['src'] } }, undefined],
  ['old/a.py', {}, { config: { exclude: ['/pkg/old'] }, folder: 'pkg/' }, 'excluded'],
])('%s with settings %j and rules %j is skipped as %s', (path, settings, rules, reason) => {
  expect(scopeWith(settings, rules).place(path).skip).toBe(reason)
})

test('a README, and a language that was not asked for, are not even listed', () => {
  const scope = scopeWith({ languages: ['python'] })
  expect([scope.place('README.md'), scope.place('a.ts')]).toEqual([undefined, undefined])
})

test('.gitattributes overrules a header', () => {
  const scope = scopeWith({}, { attributes: 'ours.py linguist-generated=false' })
  expect(['ours.py', 'a.py'].map((path) => scope.skipByContent(path, ['generated']))).toEqual([
    undefined,
    'generated',
  ])
})

test('another format is left out even when all files are asked for', () => {
  expect(scopeWith({ allFiles: true }).skipByContent('a.ts', ['other-format'])).toBe('other-format')
})

test.each([
  ['#!/usr/bin/python3.12 -u', 'python'],
  ['#!/usr/bin/env -S uv run --script', 'python'],
  ['#!/usr/bin/env node', 'javascript'],
  ['#!/usr/bin/env -S node --import tsx', 'typescript'],
  ['#! /usr/local/bin/ruby -w', 'ruby'],
  ['<?php', 'php'],
  ['#!/opt/python/bin/bash', undefined],
  ['Run it with python', undefined],
])('a script that starts with %s is in %s', (firstLine, language) => {
  expect(languageOfScript(`${firstLine}\nnode a.js\n`)).toBe(language)
})

test('tests are known by folder and by name', () => {
  const tests = ['tests/a.py', 'test_a.py', 'src/a.test.ts', 'src/__tests__/a.js']
  expect([...tests, 'contest.py', 'latest/a.py'].filter((path) => scopeWith().place(path).isTest)).toEqual(
    tests,
  )
})

test('settings and filters have one spelling each', () => {
  const spelled = (settings) => JSON.stringify(settingsSchema.parse(settings))
  expect(
    spelled({
      thresholds: { cloneJumpLines: 5, complexity: 8 },
      exclude: ['b', 'a', 'b'],
      languages: ['Python'],
      ref: '',
    }),
  ).toBe(
    spelled({ languages: ['python'], exclude: ['a', 'b'], thresholds: { complexity: 8, cloneJumpLines: 5 } }),
  )
  expect(['./src/', '/src', '.', '.github'].map((folder) => filtersSchema.parse({ folder }).folder)).toEqual([
    'src',
    'src',
    null,
    '.github',
  ])
})

describe('slopeline.json', () => {
  test('may have a BOM and CRLF', () => {
    const text = '\uFEFF{\r\n"exclude": ["docs"],\r\n"thresholds": {"complexity": 15}\r\n}\r\n'
    expect(parseConfig(text, 'slopeline.json')).toEqual({
      include: [],
      exclude: ['docs'],
      thresholds: { complexity: 15 },
    })
  })

  test.each([
    ['{"excludes": []}', 'unknown key "excludes"'],
    ['{"exclude": "docs"}', '"exclude" must be a list of globs'],
    ['{"include": ["a", 1]}', '"include[1]" must be text'],
    ['{"include": ["!a"]}', '"include[0]" starts with "!"'],
    ['{"thresholds": {"complexity": "9"}}', '"thresholds.complexity" must be a number'],
    ['{"thresholds": {"copies": 1}}', '"thresholds.copies" must be a whole number, 2 or more'],
    ['{"thresholds": {"riseSamples": 2.5}}', '"thresholds.riseSamples" must be a whole number'],
    ['{"thresholds": {"cc": 9}}', '"thresholds" has an unknown key "cc"'],
    ['[]', 'the top level must be an object'],
    ['{"exclude": [],}', 'the JSON is not valid'],
  ])('%s is refused: %s', (text, words) => {
    expect(() => parseConfig(text, 'slopeline.json')).toThrow(words)
  })
})

describe('mirrors', () => {
  const folder = (name, masses) =>
    masses.map((totalMass, position) =>
      fileWith(`${name}/m${position}.py`, { lines: 100, functions: 2, totalMass }),
    )

  test('a copy of src/ is one, and src/ is spared', () => {
    expect(findMirrors([[...folder('es', [5, 6, 7]), ...folder('src', [5, 6, 7])]])).toEqual([
      { copy: 'es', original: 'src' },
    ])
  })

  test.each([
    ['the same names with other functions', [...folder('a', [5, 6, 7]), ...folder('b', [8, 9, 10])]],
    ['one shared file', [...folder('a', [5]), ...folder('b', [5])]],
    [
      'a copy too small to matter',
      [...folder('a', [5, 6]), ...folder('b', [5, 6]), ...folder('src', Array(40).fill(9))],
    ],
  ])('%s is none', (_, files) => {
    expect(findMirrors([files])).toEqual([])
  })
})
