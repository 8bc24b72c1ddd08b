import { expect, test } from 'vitest'
import { lines, testBranches, testComplexity, testNames, testPaths } from '../../../support/language.ts'
import { measure } from '../../../support/measure.ts'

const inFunction = (body) => `fn f() {\n${body}\n}`

testComplexity('a.rs', inFunction, [
  ['if a && b { g() } else if let Some(c) = d && e { h() }', 5],
  ['for a in b {} while c || d {} loop {}', 5],
  ['match a { 1 | 2 => g(), 3 if b => h(), _ => i(), /* End. */ }', 4],
  ['let Some(a) = g()? else { return };', 3],
  ['println!("if", if a { 1 } else { 2 });', 2],
  ['impl A for B {} let c = &&d;', 1],
  ['rows.map(|| if a { g()? })', 1, 3],
])

testNames('a.rs', [
  [
    'impl<T> Show for Stack<T> { fn show() {} } trait Size { fn len(); fn any() {} }',
    ['Stack.show', 'Size.any'],
  ],
  ['#[cfg(test)] mod tests { #[test] fn pops() {} }', ['tests.pops']],
  ['fn f() { let mut add = |a| a; rows.iter().map::<u8>(|a| a); }', ['f', 'f.add', 'f.map()']],
])

testBranches('a.rs', [
  [
    inFunction(lines('match a {', '1 => {', 'g(b);', 'h(b)', '}', '_ => {', 'g(c);', 'h(c)', '}', '}')),
    '3-6 7-10',
  ],
  [inFunction(lines('if a {', 'g(b);', 'h(b);', '} else if d {', 'g(c);', 'h(c);', '}')), '2-5 5-8'],
])

test('documentation and the inside of a string are not code lines', async () => {
  const source = lines(
    '//! Crate.',
    '/// Item.',
    'fn f() {',
    '/** Block. */',
    '// Line.',
    'g("a',
    'b\\n',
    'c"',
    ')}',
  )
  const { counts, facts } = await measure('a.rs', source)
  expect([counts.codeLines, facts.functions[0].size]).toEqual([3, 5])
})

testPaths({
  source: ['src/lib.rs', 'src/target/arm.rs', 'src/contest.rs'],
  test: ['tests/cli.rs', 'src/parse/tests.rs'],
  generated: ['target/debug/build/a/out/b.rs', 'target/wasm32-wasi/release/a.rs'],
})
