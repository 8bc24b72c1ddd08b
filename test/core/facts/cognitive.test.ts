import { describe, expect, test } from 'vitest'
import { isHighComplexity, massOf } from '../../../core/model/counts.ts'
import { factsOf } from '../../support/language.ts'

const inBraces = (head) => (body) => `${head} {\n${body}\n}`
const inClass = (body) => `class A { void f() {\n${body}\n} }`

/** Rows that read the same in every language with the syntax of C. */
const LIKE_C = [
  ['if (a) { b(); } else if (c) { d(); } else { e(); }', 3],
  ['if (a) { b(); } else { if (c) { d(); } }', 4],
  ['if (a) { b(); } else if (c) { if (d) { e(); } }', 4],
  ['while (a) { for (;;) { if (b) { break; } } }', 6],
  ['do { x = a ? b : c; } while (d);', 3],
  ['if (a ? b : c) { d(); }', 2],
  ['x = a ? b : (c ? d : e);', 3],
  ['switch (a) { case 1: b(); break; case 2: if (c) { d(); } break; default: e(); break; }', 3],
  ['x = a && b && (c && d);', 1],
  ['x = a && !(b && c);', 2],
]
const BY_THE_WHITE_PAPER = [...LIKE_C, ['if (a && b && c || d || e && g) { h(); }', 4]]

/** A row is a body, its cognitive complexity, and how many of its decisions are flat. */
const CASES = {
  'a.tsx': [
    inBraces('function f()'),
    ...LIKE_C,
    ['try { if (a) b() } catch { if (c) d() } finally { if (e) g() }', 5],
    ['rows: for (const a of b) { for (const c in a) { continue rows } }', 4],
    ['if (a) b(() => { if (c) d() })', 1],
    ['return f()', 0],
    ['if (a || b || c) d()', 1],
    ['return a && (b || c) && d', 2],
    ['return a && ((b && c) as D)', 1],
    ['return <p>{a && b && <i />}</p>', 0],
    ['return <p>{(a || b) && <i />}</p>', 1],
    ['return <p>{a && (b ? c : d)}</p>', 2],
    ['if (a) return class { b = c ? d?.e : g }', 3],
    ['return a?.b?.() ?? c', 0, 3],
    ['const { a = 1 } = b; c ??= 2; d ||= 3; e &&= 4', 0, 3],
    ['const a = b || c || d; e(g || [])', 0, 3],
    ['const a = b > 1 || c; return d || e', 0],
    ['if (a?.b ?? c) d(e?.g)', 1, 1],
  ],
  'a.py': [
    (body) => `def f():\n${body.replace(/^/gm, '  ')}`,
    ['if a: b()\nelif c:\n  if d: e()\nelse: g()', 5],
    ['for a in b:\n  while c:\n    x = d if e else g\nelse: h()', 7],
    ['try:\n  if a: b()\nexcept A:\n  if c: d()\nexcept B: e()\nelse: g()\nfinally: h()', 5],
    ['match a:\n  case 1: b()\n  case 2 if c: d()\n  case _:\n    if e: g()', 4],
    ['if a and b and c or d or e and g: h()', 4],
    ['return a and not (b and c)', 2],
    ['with a:\n  assert b\n  return [c for c in d]', 0],
    ['return [a if b else c for d in e for a in d if a]', 4],
    ['return lambda a: b if a else c', 2],
    ['if a:\n  def g():\n    if b: c()', 1],
    ['self.a = a or A()\nreturn b or c or []', 0, 3],
    ['a = b > 1 or c\nreturn d or e', 2],
  ],
  'a.go': [
    inBraces('package a\nfunc f()'),
    ['if a { b() } else if c { if d { e() } } else { g() }', 5],
    ['rows:\nfor a := range b { for { if a { continue rows }; break } }', 7],
    ['switch a { case 1: b()\ncase 2: select { case <-c: d()\ndefault: goto end } }', 4],
    ['switch a.(type) { case A: return b && c || d }', 3],
  ],
  'a.rs': [
    inBraces('fn f()'),
    ['if a { b() } else if c { if d { e() } } else { g() }', 5],
    ["'rows: for a in b { loop { while c { break 'rows; } break; } }", 7],
    ['match a { 1 => b(), 2 if c => d(), _ => if e { g() } }', 4],
    ['let Some(a) = b else { return };', 1],
    ['if let A = b && c && (d || e) { g() }', 3],
    ['log!(if a { b } else { c });', 1],
    ['let a = b()?.c()?; if d()? { e() }', 1, 2],
  ],
  'A.java': [
    inClass,
    ...BY_THE_WHITE_PAPER,
    ['try { if (a) b(); } catch (A | B e) { if (c) d(); } finally { g(); }', 4],
    ['rows: for (A a : b) { continue rows; }', 2],
    ['return switch (a) { case B b when c -> 1; default -> d ? 2 : 3; };', 4],
  ],
  'a.cs': [
    inClass,
    ...BY_THE_WHITE_PAPER,
    ['try { a(); } catch (A) when (b) { foreach (var c in d) { goto end; } }', 5],
    ['return a switch { 1 => 2, 3 when b => 4, _ => 5 };', 2],
    ['a ??= b?.c ?? d;', 0, 3],
  ],
  'a.cpp': [
    inBraces('void f()'),
    ...BY_THE_WHITE_PAPER,
    ['try { a(); } catch (...) { for (auto b : c) { goto end; } }', 4],
    ['return a and b && c;', 1],
    ['return a ?: b;', 0, 1],
  ],
  'a.php': [
    inBraces('<?php function f()'),
    ...BY_THE_WHITE_PAPER.map(([body, cognitive]) => [body.replace(/\b([a-x])\b(?!\()/g, '$$$1'), cognitive]),
    ['if ($a): b(); elseif ($c): if ($d) e(); else: g(); endif;', 5],
    ['try { a(); } catch (A $e) { foreach ($b as $c) { break 2; } }', 4],
    ['return match ($a) { 1 => 2, default => $b ? 3 : 4 };', 3],
    ['$a ??= $b?->c ?? ($d ?: 1);', 0, 4],
  ],
  'a.rb': [
    (body) => `def f\n${body}\nend`,
    ['if a then b\nelsif c then d unless e\nelsif g then h\nelse i end', 6],
    ['while a\nfor b in c do d ? e : g end\nend', 6],
    ['case a\nwhen 1 then b\nwhen 2 then c if d\nelse e end', 3],
    ['case a\nin [b] if c then d\nend', 2],
    ['a\nrescue A\nb if c\nelse\nd\nensure\ne', 3],
    ['return if a && b and c || d', 3],
    ['@a ||= b&.c || []', 0, 3],
    ['a = b.empty? || c', 1],
  ],
}

const firstFunction = async (path, source) => (await factsOf(path, source)).review.functions[0]

describe.each(Object.entries(CASES))('in %s', (path, [wrap, ...rows]) => {
  test.each(rows)('`%s` has cognitive complexity %i', async (...[body, cognitive, flat = 0]) => {
    expect(await firstFunction(path, wrap(body))).toMatchObject({ cognitive, flat })
  })
})

const times = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n')

test('a flat object of 199 `?.` is not tangled, and weighs as it would without them', async () => {
  const source = `function f(a) { return {\n${times(199, (n) => `k${n}: a?.k${n},`)}\n} }`
  const measure = await firstFunction('a.ts', source)
  expect([measure.cc, isHighComplexity(measure), massOf(measure)]).toEqual([200, false, Math.sqrt(201)])
})

test('a flat switch of 30 cases is not tangled', async () => {
  const source = `function f(a) { switch (a) {\n${times(30, (n) => `case ${n}: return b${n}`)}\n} }`
  const measure = await firstFunction('a.ts', source)
  expect([measure.cc, isHighComplexity(measure)]).toEqual([31, false])
})

test('a nested function starts afresh, and a decorator is no part of its method', async () => {
  const source = 'function f() { if (a) return class { @b(c ? 1 : 2) g(d = 1) { if (e) h() } } }'
  expect((await factsOf('a.js', source)).review.functions).toMatchObject([
    { cognitive: 3, flat: 0 },
    { cognitive: 1, flat: 1 },
  ])
})

test.each([
  ['ifs', `${'if (a) '.repeat(5000)}b()`, (5000 * 5001) / 2],
  ['operators', `return ${'a && ('.repeat(5000)}b${')'.repeat(5000)}`, 1],
])('5,000 nested %s are scored', async (_, body, cognitive) => {
  expect(await firstFunction('a.js', `function f() { ${body} }`)).toMatchObject({ cognitive })
})
