import { expect, test } from 'vitest'
import { lines, testBranches, testComplexity, testNames, testPaths } from '../../../support/language.ts'
import { measure } from '../../../support/measure.ts'

const inMethod = (body) => `def f\n${body}\nend`

testComplexity('a.rb', inMethod, [
  ['if a && b then g elsif c then h(d ? 1 : 2) else i end', 5],
  ['g if a; g unless b; unless c or d then g end', 5],
  ['while a do g end; until b do g end; for c in d do g end; g while e', 5],
  ['case a when 1, 2 then g when 3 then h else i end', 3],
  ['case a\nin [b] if b then g\nin nil then h\nend', 4],
  ['g rescue nil\nrescue IOError\nh\nensure\ni', 3],
  ['a ||= b&.c; d += 1', 3],
  ['rows.each { |a| g if a }; ->(b) { b || c }', 1, 2, 2],
])

testNames('a.rb', [
  [
    'module A; class B::C; def d; end; def self.e = 1; class << self; def f?; end; end; end; end',
    ['A.B.C.d', 'A.B.C.e', 'A.B.C.f?'],
  ],
  ['def f; add = ->(a) { a }; rows.map { |a| a }; end', ['f', 'f.add', 'f.map()']],
  [
    "describe Stack do let(:rows) { [] }; it 'pops' do end end",
    ['describe(Stack)', 'describe(Stack).let(:rows)', "describe(Stack).it('pops')"],
  ],
])

testBranches('a.rb', [
  [inMethod(lines('case a', 'when 1', 'g(b)', 'h(b)', 'else', 'g(c)', 'h(c)', 'end')), '3-5 6-8'],
  [inMethod(lines('if a', 'g(b)', 'h(b)', 'elsif d', 'g(c)', 'h(c)', 'end')), '2-4 5-7'],
])

test('block comments, heredocs and data are not code lines', async () => {
  const source = lines('=begin', 'a', '=end', 'b = <<~TEXT', 'c #{d}', 'TEXT', '__END__', 'e', 'f')
  expect((await measure('a.rb', source)).facts.codeRuns).toEqual([
    [4, 4],
    [7, 7],
  ])
})

testPaths({
  source: ['lib/stack.rb', 'lib/tasks/seed.rake', 'lib/schema.rb'],
  test: ['spec/support/a.rb', 'stack_spec.rb', 'test_stack.rb'],
  generated: ['db/schema.rb', 'api_pb.rb'],
})
