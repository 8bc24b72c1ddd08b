import { expect, test } from 'vitest'
import { measure } from '../../support/measure.ts'

const testLinesIn = async (source) =>
  (await measure('lib.rs', source)).facts.review.inlineTests.map(({ startLine, endLine }) => [
    startLine,
    endLine,
  ])

test.each([
  'cfg(test)',
  'cfg( test )',
  'cfg(doctest)',
  'cfg(all(test, feature = "std"))',
  'cfg(all(not(miri), all(unix, test),))',
  'cfg(any(test, doctest))',
  'cfg(any(all(test, unix), all(test, windows)))',
  'test',
  'bench',
  'tokio::test',
  'tokio::test(flavor = "multi_thread")',
  'rstest',
  'test_case(1, 2)',
  'wasm_bindgen_test',
])('#[%s] marks a test', async (attribute) => {
  expect(await testLinesIn(`fn a() {}\n#[${attribute}]\nfn b() {\n}\nfn c() {}\n`)).toEqual([[2, 4]])
})

test.each([
  'cfg(not(test))',
  'cfg(any(test, feature = "mock"))',
  'cfg(any(test, unix))',
  'cfg(all(unix, not(test)))',
  'cfg(not(all(test, unix)))',
  'cfg(feature = "test")',
  'cfg(any())',
  'cfg_attr(test, derive(Debug))',
  'latest',
  'doc = "#[test]"',
])('#[%s] marks none', async (attribute) => {
  expect(await testLinesIn(`#[${attribute}]\nfn b() {}\n`)).toEqual([])
})

test.each([
  [
    'the attributes and doc comments around a mark belong to it',
    'fn a() {} // Of a.\n/// Of b.\n#[allow(unused)]\n#[test]\n// Why.\n#[ignore]\nfn b() {}\nfn c() {}\n',
    [[2, 7]],
  ],
  ['the file’s own doc comment does not', '//! A crate.\n#[cfg(test)]\nmod tests;\n', [[2, 3]]],
  ['tests in a test module are one', '#[cfg(test)]\nmod t {\n#[test]\nfn a() {}\n}\n', [[1, 5]]],
  [
    'tests lie at any depth',
    'mod a {\nimpl A {\n#[cfg(test)]\nfn b() {}\nfn c() {\n#[cfg(test)]\nlet d = 1;\nrun();\n}\n}\n}\n',
    [
      [3, 4],
      [6, 7],
    ],
  ],
  ['a field is one alone', 'struct A {\n#[cfg(test)]\nb: u8,\nc: u8,\n}\n', [[2, 3]]],
  ['so is its value', 'fn a() -> A {\nA {\n#[cfg(test)]\nb:\n1,\nc: 2,\n}\n}\n', [[3, 5]]],
  ['and an arm', 'fn a() {\nmatch b {\n#[cfg(test)]\n1 => {\n}\n_ => {}\n}\n}\n', [[3, 5]]],
  [
    'an inner mark takes its module',
    'fn a() {}\n/// Tests.\nmod t {\n#![cfg(test)]\nfn b() {}\n}\nfn c() {}\n',
    [[2, 6]],
  ],
  ['or its file', '\n//! Tests.\n#![cfg(test)]\n#[test]\nfn a() {}\nfn b() {}\n', [[1, 6]]],
])('%s', async (_, source, lines) => {
  expect(await testLinesIn(source)).toEqual(lines)
})

test('a deeply nested condition is judged without recursion', async () => {
  const condition = `${'all('.repeat(5000)}test${')'.repeat(5000)}`
  expect(await testLinesIn(`#[cfg(${condition})]\nfn a() {}\n`)).toEqual([[1, 2]])
})
