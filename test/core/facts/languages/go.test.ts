import { expect, test } from 'vitest'
import {
  factsOf,
  lines,
  spansOf,
  testBranches,
  testComplexity,
  testNames,
  testPaths,
} from '../../../support/language.ts'

const inFunction = (body) => `func f() {\n${body}\n}`

testComplexity('a.go', inFunction, [
  ['if a { g() } else if b && c || d { h() } else { i() }', 5],
  ['for { g() }; for i := range rows { g(i) }', 3],
  ['switch a { case 1, 2: g(); case 3: h(); default: i() }', 3],
  ['switch a.(type) { case int: g() }; select { case <-c: g(); default: h() }', 3],
  ['g("if a && b", a&b)', 1],
  ['if a { go func() { for b || c { g() } }() }', 2, 3],
])

testNames('a.go', [
  ['func (s *Stack[T]) Pop() {}; func (Stack) Len() {}; func inAssembly()', ['Stack.Pop', 'Stack.Len']],
  ['var handle = func() {}; var cmd = Command{Run: func() {}}', ['handle', 'Run']],
  ['func f() { less := func() {}; defer func() {}() }', ['f', 'f.less', 'f.(called at once)']],
  ['func f() F { t.Run("pops", func() {}); return func() {} }', ['f', "f.Run('pops')", 'f.(returned)']],
])

testBranches('a.go', [
  [
    inFunction(lines('switch a {', 'case 1:', 'g(b)', 'h(b)', '', 'default:', 'g(c)', 'h(c)', '}')),
    '3-5 7-9',
  ],
  [inFunction(lines('if a {', 'g(b)', 'h(b)', '} else {', 'g(c)', 'h(c)', '}')), '2-5 5-8'],
])

test('a check that only passes an error on is no clone, and one that does more is', async () => {
  const twice = (body) => inFunction(`if err != nil {\n${body}\n}\n`.repeat(2))
  expect((await factsOf('a.go', twice('return err'))).clones).toEqual([])
  expect(spansOf((await factsOf('a.go', twice('undo(); return err'))).clones)).toBe('2-4 5-7')
})

testPaths({
  source: ['main.go', 'latest.go', 'pkg/target/a.go'],
  test: ['stack_test.go', 'parse/testdata/a.go'],
  generated: ['api.pb.go', 'api.pb.gw.go', 'apis/zz_generated.deepcopy.go'],
  vendored: ['vendor/golang.org/x/a.go'],
})
