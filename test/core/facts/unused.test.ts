import { describe, expect, test } from 'vitest'
import { measure } from '../../support/measure.ts'

/** The hits on unused code in the first file that no other file's mentions lift, as `rule first-last`. */
async function unusedIn(files) {
  const [own, ...others] = await Promise.all(
    Object.entries(files).map(async ([path, source]) => (await measure(path, source)).facts.review),
  )
  return own.hits
    .filter(({ rule }) => /^(unused|unreachable)-/.test(rule))
    .filter(({ unlessNamed }) => !others.some(({ mentions }) => mentions.includes(unlessNamed)))
    .map(({ rule, startLine, endLine }) => `${rule} ${startLine}-${endLine}`)
}

const PYTHON = { 'a.py': 'def _total(rows):\n    return 0' }
const PYTHON_METHOD = { 'a.py': 'class Cart:\n    def __total(self):\n        return 0' }
const SCRIPT = { 'a.ts': 'export class Cart {\n  private total() {}\n}' }
const SCRIPT_BY_CUSTOM = { 'a.js': 'export class Cart {\n  _total() {}\n}' }
const GO = { 'a.go': 'package shop\nfunc total() int { return 0 }' }
const RUST = { 'a.rs': 'mod b;\nfn total() {}' }
const JAVA = { 'A.java': 'class Cart { private void total() {} }' }
const CSHARP = { 'A.cs': 'class Cart { private void Total() {} }' }
const C = { 'a.c': 'static int total(void) { return 0; }' }
const C_LOCAL = { 'a.c': 'int run(void) { int status = 1; FAIL(); }' }
const RUBY = { 'a.rb': 'class Cart\n  def size = 0\n  private def empty? = true\nend' }
const PHP = { 'a.php': '<?php class Cart { private function total() {} }' }

describe('a private name that another file can reach', () => {
  test.each([
    [PYTHON, 'b.py', 'from a import _total as total'],
    [PYTHON, 'b.py', 'a._total([])'],
    [PYTHON, 'b.py', 'mock.patch("shop.a._total")'],
    [PYTHON, 'b.py', 'def broken(:\n    _total'],
    [PYTHON_METHOD, 'b.py', 'cart._Cart__total()'],
    [SCRIPT, 'b.ts', '(cart as any).total()'],
    [SCRIPT, 'b.ts', 'cart["total"]()'],
    [SCRIPT, 'b.ts', 'vi.spyOn(cart as any, "total")'],
    [SCRIPT_BY_CUSTOM, 'b.js', 'class Big extends Cart { show() { this._total() } }'],
    [GO, 'b.go', 'func Run() { total := total(); show(total) }'],
    [GO, 'b.go', 'func Run() { if ok { total := 1; show(total) }; total() }'],
    [GO, 'b.go', 'func Run(total int) {}\nvar Hook = total'],
    [GO, 'b.go', 'func Run(total int) { cart.total() }'],
    [GO, 'b.go', '//go:linkname sum shop.total\nfunc sum() int'],
    [RUST, 'b.rs', 'use super::*;\npub fn run() { let total = total(); }'],
    [RUST, 'b.rs', 'pub struct Page { #[serde(default = "super::total")] size: u32 }'],
    [RUST, 'b.rs', 'macro_rules! sum { () => { total() } }'],
    [JAVA, 'B.java', 'class B { Method m = Cart.class.getDeclaredMethod("total"); }'],
    [CSHARP, 'B.cs', 'class B { object m = type.GetMethod("Total", BindingFlags.NonPublic); }'],
    [C, 'b.c', '#include "a.c"\nint main(void) { return total(); }'],
    [C_LOCAL, 'b.h', '#define FAIL() return status'],
    [RUBY, 'b.rb', 'class Big < Cart\n  def show = empty?\nend'],
    [RUBY, 'b.rb', 'cart.send(:empty?)'],
    [RUBY, 'b.rb', 'cart.send("empty?")'],
    [PHP, 'b.php', '<?php new ReflectionMethod(Cart::class, "total");'],
  ])('in %j is used by %s with %j', async (own, path, source) => {
    expect(await unusedIn(own)).toHaveLength(1)
    expect(await unusedIn({ ...own, [path]: source })).toEqual([])
  })

  test.each([
    [PYTHON, 'b.py', 'def _total():\n    pass\n_total()'],
    [PYTHON, 'b.py', '# See a._total.'],
    [SCRIPT, 'b.ts', 'order.total()'],
    [{ 'a.ts': 'function _total() {}\nexport {}' }, 'b.ts', 'a._total()'],
    [GO, 'b.go', 'func Run(total int) { show(total) }'],
    [GO, 'b.go', 'func Run() { total := 1; show(total) }'],
    [RUST, 'b.rs', 'use super::*;\npub fn run(cart: Cart) { let total = cart.total; show(total) }'],
    [JAVA, 'B.java', 'class B { void run() { order.total("total"); } }'],
    [C, 'b.c', '#include "a.h"\nint main(void) { return total(); }'],
    [RUBY, 'b.rb', 'rows.empty?'],
  ])('in %j is not used by %s with %j', async (own, path, source) => {
    expect(await unusedIn({ ...own, [path]: source })).toHaveLength(1)
  })
})

test.each([
  ['a.py', 'import os\ndef run(rows):\n    return os.path.join(rows, "a b")'],
  ['a.ts', 'import { join } from "path"\nexport const run = (rows) => join(rows.first, "a")'],
])('plain code in %s stores no mentions', async (path, source) => {
  expect((await measure(path, source)).facts.review.mentions).toEqual([])
})

test.each([
  ['a.py', 'def run():\n    rows = [\n        1,\n    ]', ['unused-variable 2-4']],
  ['a.py', 'def run():\n    rows = save(\n        1,\n    )', ['unused-variable 2-2']],
  ['a.py', '@cache\ndef _run():\n    pass', ['unused-function 1-3']],
  ['a.py', 'from os import (\n    path,\n    sep,\n)\nrun(path)', ['unused-import 3-3']],
  [
    'a.py',
    'def run():\n    return\n    a()\n    return\n    b()',
    ['unreachable-statement 3-4', 'unreachable-statement 5-5'],
  ],
  ['a.ts', 'function run() {\n  const rows = await save(\n    1,\n  )\n}', ['unused-variable 2-2']],
  ['a.ts', 'export {}\nconst run = () => {\n  save()\n}', ['unused-function 2-4']],
])('in %s, %j flags only what would go', async (path, source, hits) => {
  expect(await unusedIn({ [path]: source })).toEqual(hits)
})

test.each(['a.svelte', 'a.vue'])('the markup of %s may name all at the top, and no local', async (path) => {
  const script = 'import Row from "./Row"\nfunction save() {\n  const count = 0\n}'
  for (const before of ['', '\n', '<!-- A row. -->\n']) {
    const hits = await unusedIn({ [path]: `${before}<script>${script}</script>` })
    expect(hits).toEqual([before ? 'unused-variable 4-4' : 'unused-variable 3-3'])
  }
})

test.each([
  ['a.py', 'def _run():\n    pass\n', 'def broken(:'],
  ['a.ts', 'function run() {}\nexport {}\n', 'class {{'],
])('%s has none when it parses only in part', async (path, source, broken) => {
  expect(await unusedIn({ [path]: source })).toHaveLength(1)
  expect(await unusedIn({ [path]: source + broken })).toEqual([])
})

test.each(['a.js', 'a.ts'])(
  'in %s, a resource that is only there to be disposed of is used',
  async (path) => {
    const source = 'async function run() { using lock = take(); await using file = open() }'
    expect(await unusedIn({ [path]: source })).toEqual([])
  },
)
