import { expect, test } from 'vitest'
import { lines, testBranches, testComplexity, testNames, testPaths } from '../../../support/language.ts'
import { functionsOf } from '../../../support/measure.ts'

const inFunction = (body) => `void f(void) {\n${body}\n}`

testComplexity('a.c', inFunction, [
  ['if (a && b) g(); else if (c) h(d ? 1 : 2); else goto out; out: i();', 5],
  ['for (;;) {} while (c || d) {} do {} while (e);', 5],
  ['switch (a) { case 1: case 2: g(); break; default: h(); }', 3],
  ['  list_for_each(a, b) {\n  g(a);\n  }\n  for_each_row(g, b);', 2],
  ['#if A && B\nif (c) g();\n#else\nif (d) h();\n#endif', 3],
  ['#ifdef A\nif (b) {\n#else /* Two\nlines. */\nif (c || d) {\n#endif\ng(); }', 2],
  ['#if 0\nif (a) not code\n#elif B \\\n && C\nif (d) g();\n#endif', 2],
  ['/*\n#if 0\n*/ if (a) g();\n/*\n#endif\n*/', 2],
])

testComplexity('a.cpp', inFunction, [
  ['for (auto &&a : b) { if (c and d) g(); }', 4],
  ['try { g(); } catch (const B &b) { h(); } catch (...) { i(); }', 3],
  ['auto g = [](int a) { return a ? 1 : 2; };', 1, 2],
])

testNames('a.c', [['static char **a(void) {} int (*b(int c))(int) {} int d(void);', ['a', 'b']]])

testNames('a.cpp', [
  ['namespace n { struct A { A() {} ~A() = default; virtual void b() = 0; int &c() {} }; }', ['A.A', 'A.c']],
  ['template <class T> T Stack<T>::pop() {} n::A::~A() {}', ['Stack.pop', 'n.A.~A']],
  [
    'struct A { bool operator==(A a) {} void operator()() {} operator bool() const {} };',
    ['A.operator==', 'A.operator()', 'A.operator bool'],
  ],
  [
    'BEGIN_NAMESPACE\nstruct A {\n  LIB_API LIB_INLINE auto b() -> int {}\n};\nLIB_API const C *d() {}',
    ['A.b', 'd'],
  ],
  ['class EXPORT A : B { void c() const HOLDS_LOCK(d) {} };', ['A.c']],
  [
    'TEST(Stack, Pops) {}\nTEST_CASE("pops the top", "[stack]") {}',
    ['TEST(Stack, Pops)', 'TEST_CASE(pops_the_top)'],
  ],
  [inFunction('auto less = [] {}; std::sort(a, b, [] {});'), ['f', 'f.less', 'f.sort()']],
])

testBranches('a.c', [
  [
    inFunction(
      lines('switch (a) {', 'case 1:', 'g(b);', 'h(b);', 'break;', 'default:', 'g(c);', 'h(c);', '}'),
    ),
    '3-6 7-9',
  ],
])

test('macros that the parser cannot read leave the functions around them whole', async () => {
  const source = lines(
    'static int a(int b UNUSED) { if (b) return 1; }',
    'int c(void) { struct d *e = container_of(f, struct d, g); WITH_LOCK(e) { while (e) h(); } }',
  )
  expect(await functionsOf('a.c', source)).toMatchObject([
    { name: 'a', cc: 2 },
    { name: 'c', cc: 2 },
  ])
})

testPaths({
  source: ['src/latest.c', 'include/stack.hpp', 'lib/Target/Arm.cpp'],
  test: ['stack_test.cc', 'stack_unittest.cc', 'test-stack.c', 'StackTest.cpp'],
  generated: ['api.pb.cc', 'y.tab.c', 'moc_window.cpp', 'build/CMakeFiles/id.c'],
  vendored: ['deps/lua/lapi.c', 'third_party/zlib/zlib.h'],
})
