import { lines, testBranches, testComplexity, testNames, testPaths } from '../../../support/language.ts'

const inMethod = (body) => `class A { void f() {\n${body}\n} }`

testComplexity('A.java', inMethod, [
  ['if (a && b) g(); else if (c) h(d ? 1 : 2); else i();', 5],
  ['for (;;) {} for (int a : b) {} while (c || d) {} do {} while (e);', 6],
  ['switch (a) { case 1: case 2: g(); break; default: h(); }', 3],
  ['int b = switch (a) { case 1, 2 -> 1; case Box c when c.open -> 2; default -> 3; };', 4],
  ['try { g(); } catch (B | C e) { h(); } finally { List<?> i; assert j; }', 2],
  ['rows.map(a -> a ? 1 : 2); new B() { int c = d ? 1 : 2; };', 1, 2],
])

testNames('A.java', [
  ['class A { A() {} abstract void b(); class C { void d() {} } }', ['A.A', 'A.C.d']],
  ['record R(int a) { R {} } enum E { ONE { void f() {} } }', ['R.R', 'E.ONE.f']],
  ['class A { Runnable b = () -> {}; Task c = new Task() { void run() {} }; }', ['A.b', 'A.c.run']],
  [
    inMethod('rows.map(a -> a); add(new Task<B>() { void run() {} });'),
    ['A.f', 'A.f.map()', 'A.f.(new Task).run'],
  ],
])

testBranches('A.java', [
  [
    inMethod(lines('switch (a) {', 'case 1:', 'g(b);', 'h(b);', 'break;', 'default:', 'g(c);', 'h(c);', '}')),
    '3-6 7-9',
  ],
  [
    inMethod(
      lines('switch (a) {', 'case 1 -> {', 'g(b);', 'h(b); }', 'case 2 -> {', 'g(c);', 'h(c); }', '}'),
    ),
    '3-5 6-8',
  ],
])

testPaths({
  source: ['src/main/java/Contest.java', 'src/main/java/Testament.java', 'src/main/java/aop/target/A.java'],
  test: ['src/test/java/A.java', 'StackTest.java', 'StackIT.java', 'app/src/androidTest/A.java'],
  generated: ['core/target/generated-sources/A.java', 'build/generated/source/A.java'],
})
