import { describe, expect, test } from 'vitest'
import { factsOf, lines } from '../../support/language.ts'

/** Each row is valid source, then its functions as `name:CC`. */
const SYNTAX = {
  'a.py': [
    ['def f[T: int = bool, *Ts = *tuple[int], **P = [int]](a: T = 1): assert a', 'f:2'],
    ['type Rows[T = int] = list[T]\nclass A[T = str]:\n    def f(self): return t"{self!r}"', 'A.f:1'],
    ['lazy import json\ndef f():\n    try: g()\n    except A, B: pass', 'f:2'],
  ],
  'a.js': [
    [
      lines(
        '// @flow',
        'function first(rows: Array<Row>, n: ?number): ?Row { if (n) return rows[0] }',
        'function second(a: {| +b: string, c: (string, number) => void, ... |}) { return <p>{a.b}</p> }',
        'const third = <T>(a: T, b: Graph<>): T => (a: any) ?? b',
      ),
      'first:2 second:1 third:2',
    ],
    ['export default component Page(a: string) renders Row { return a ? <b /> : null }', 'Page:2'],
    ["import a from 'a' assert { type: 'json' }\nexport { b } from 'b' with { type: 'json' }", ''],
    ["import defer * as a from 'a'\nclass A { static accessor b = 1; f() { using c = g() } }", 'A.f:1'],
  ],
  'a.ts': [
    ['class Box<in T, out U = any, in out V extends W = W> { f(a?: T) { return a ?? 1 } }', 'Box.f:2'],
    ['interface Box<\n  /** What it gives. */\n  out T,\n> {}\nconst f = (a) => "b" in a', 'f:1'],
    ['export default abstract class { abstract accessor a; f(b: keyof readonly C[]) {} }', 'default_.f:1'],
  ],
  'a.go': [
    ['package a\nfunc f() { g(new(1 + 2), new(h(a)), new([]int{1}), new([]int), new(map[a]b)) }', 'f:1'],
    ['package a\nfunc (s *Set[T]) Map[U any](f func(T) U) { for range 9 {} }', 'Set.Map:2'],
  ],
  'a.rs': [
    ['unsafe extern "C" { pub safe fn a(); safe static B: u8; unsafe static C: u8; }\nfn f() {}', 'f:1'],
    ['fn f() -> impl A + use<> { if let B(c) = &raw const d && e { g(&raw, str![""]) } }', 'f:3'],
    ["fn f() { let g = for<'a> |b: &'a u8| 1; }", 'f:1 f.g:1'],
  ],
  'A.java': [
    ['import module java.base;\nclass A { A(int b) { if (b < 0) throw new C(); super(b); } }', 'A.A:2'],
    ['void main() { switch (a) { case B _, C _ -> g(); case D.E(var f) when f -> h(); } }', 'main:4'],
  ],
  'a.cs': [
    ['class A { void F() { i?.Seen = true; } void G() { int[] a = [1, ..b]; } }', 'A.F:2 A.G:1'],
    [
      'static class A { extension(string s) { public bool Empty => s == ""; } static void G() {} }',
      'A.Empty:1 A.G:1',
    ],
    [
      'class A { public void operator +=(A b) {} void F<T>() where T : allows ref struct {} }',
      'A.operator +=:1 A.F:1',
    ],
  ],
  'a.c': [
    ['int plain(a, b) int a; int b; { if (a) return b; return 0; }', 'plain:2'],
    [
      '/* Calls g(a) once. */\nint EXPORT f(a, g)\n  char *a[]; /* Rows. */\n  int (*g)();\n{\n  return a && g();\n}',
      'f:2',
    ],
    ['int f(void) { typeof(a) b = 1; _BitInt(3) c; switch (b) { case 1 ... 3: g(); } }', 'f:2'],
  ],
  'a.cpp': [['int f(int a) pre(a > 0) post(r: r > 0) { if consteval { return 1; } return b...[0]; }', 'f:2']],
  'a.rb': [
    ['def f(&)\n  rows.each a, &\nend\ndef g(&)\n  each &\nend', 'f:1 g:1'],
    ['def f(a) = puts "#{a}"\ndef g\n  return if a\n    && b\nend', 'f:1 g:3'],
  ],
  'a.php': [
    [
      '<?php class A { function __construct(public private(set) int $b, final public int $c { get => 1; }) {} }',
      'A.__construct:1 A.__construct.$c.get:1',
    ],
    ['<?php function f($a) { (void) g(); return clone($a, ["b" => $a ?? 1]) |> h(...); }', 'f:2'],
  ],
}

describe.each(Object.entries(SYNTAX))('%s', (path, rows) => {
  test.each(rows)('is parsed whole, case %#', async (source, expected) => {
    const { functions } = await factsOf(path, source)
    expect(functions.map(({ name, cc }) => `${name}:${cc}`).join(' ')).toBe(expected)
  })
})
