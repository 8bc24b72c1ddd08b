import { lines, testBranches, testComplexity, testNames, testPaths } from '../../../support/language.ts'

const inMethod = (body) => `class A { void F() {\n${body}\n} }`

testComplexity('A.cs', inMethod, [
  ['if (a && b) G(); else if (c) H(d ? 1 : 2); else I();', 5],
  ['for (;;) {} foreach (var a in b) {} while (c || d) {} do {} while (e);', 6],
  ['switch (a) { case 1: case 2 when b: goto case 1; default: break; }', 4],
  ['var b = a switch { 1 or 2 => 1, > 9 => 2, _ => 3 };', 3],
  ['try { G(); } catch (B) when (c) { H(); } finally { int? i; }', 3],
  ['a ??= b?.c ?? d;', 4],
  ['List<int> a = []; G(a ?? [], [1, b ? 2 : 3]);', 3],
  ['G(a\n#if B && C\n, d ? 1 : 2\n#else\n, 3\n#endif\n);', 2],
  ['rows.Select(a => a ? 1 : 2); void G() { if (b) H(); }', 1, 2, 2],
])

testNames('A.cs', [
  [
    'namespace N { class A { A() {} ~A() {} abstract void B(); void C<T>() => D(); } }',
    ['A.A', 'A.~A', 'A.C'],
  ],
  ['class A { int B { get; set; } int C => 1; int D { get => 1; set {} } }', ['A.C', 'A.D.get', 'A.D.set']],
  [
    'struct A { int this[int i] => 1; static A operator +(A a, A b) => a; static implicit operator int(A a) => 1; }',
    ['A.this[]', 'A.operator +', 'A.operator int'],
  ],
  [inMethod('Action b = delegate {}; rows.Select<B>(a => a);'), ['A.F', 'A.F.b', 'A.F.Select()']],
])

testBranches('A.cs', [
  [
    inMethod(
      lines(
        'switch (a) {',
        'case 1:',
        'G(b);',
        'H(b);',
        'break;',
        'default:',
        'G(c);',
        'H(c);',
        'break;',
        '}',
      ),
    ),
    '3-6 7-10',
  ],
  [inMethod(lines('if (a)', '{', 'G(b);', 'H(b);', '}', 'else', '{', 'G(c);', 'H(c);', '}')), '2-7 8-11'],
])

testPaths({
  source: ['src/Shop/Contest.cs', 'src/Designer.cs'],
  test: ['StackTests.cs', 'Shop.UnitTests/Support.cs'],
  generated: ['Form1.Designer.cs', 'App.g.cs', 'src/obj/Debug/net8.0/AssemblyInfo.cs'],
})
