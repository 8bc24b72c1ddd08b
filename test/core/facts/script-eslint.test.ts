import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Linter } from 'eslint'
import ts from 'typescript-eslint'
import { expect, test } from 'vitest'
import { dialectOf } from '../../../core/facts/languages/index.ts'
import { sumBy } from '../../../core/model/collections.ts'
import { functionsOf } from '../../support/measure.ts'

const ROOT = join(import.meta.dirname, '../../..')
const OWN_SOURCE = ['core', 'db', 'server', 'web']
  .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((path) => join(folder, path)))
  .filter((path) => path.endsWith('.ts') && dialectOf(path))

const EVERY_DECISION = `
function branches(a) { if (a) one(); else if (a.b) two(); else return a.c ? 1 : 2 }
async function loops(a) {
  for (;;) break
  for (const key in a) use(key)
  for (const item of a) use(item)
  for await (const item of a) use(item)
  while (a) a--
  do a++; while (a)
}
function* cases(a) { switch (a) { case 1: case 2: yield a; default: } }
const catches = function () { try { one() } catch { two() } finally { three() } }
const logic = (a, b) => (a && b) || (a ?? b) || a & b || a | b
const assignments = (a) => { a.b &&= 1; a.c ||= 2; a.d ??= 3; a.e += 4 }
const defaults = (a = 1, { b = 2, c: d = 3 } = {}, [e = 4]) => { ({ b = 5 } = a); [d = 6] = e }
const chains = function* (a) { return a?.b.c?.[0]?.() + \`\${a ? 1 : 2}\` }
const nested = (a = () => b ?? c) => a && ((d) => d || a)
const methods = { get a() { return b ?? c }, set a(b = 1) {}, async *c() { if (d) e() } }
const keyed = { [a ?? b]() { return c && d } }
function classes(a) {
  return class extends (a ?? Object) {
    field = a ? 1 : 2
    arrow = (b) => a && b
    static { if (a) one() }
    constructor(b = 1) { super() }
    #hidden() { return a?.b }
  }
}
`
const JSX = 'const View = ({ a }) => <p title={a ?? b}>if a ? b : c {a && <b />} {a.map((c) => c?.d)}</p>'
const TYPES = `
function overloaded(a: string): void
function overloaded(a?: string, b: number = 1): void { return a!.b?.<string>() as { c?: 1 } }
function conditional<T>(a: T extends string ? 1 : 2, b?: () => void) { return a satisfies T }
abstract class Shape { abstract area(a?: 1): 2; constructor(private size = 1) {} label?: string = a ?? b }
`

const CONFIG = {
  files: ['**/*.{js,ts,tsx}'],
  languageOptions: { parser: ts.parser },
  linterOptions: { noInlineConfig: true },
  rules: { complexity: ['error', 0] },
}

/** ESLint also rates field initialisers and static blocks, which are not functions. */
const ratedByEslint = (path, source) =>
  new Linter()
    .verify(source, CONFIG, path)
    .filter(({ ruleId, message }) => ruleId === 'complexity' && !/^Class (field|static)/.test(message))
    .map(({ line, message }) => ({ line, cc: Number(/complexity of (\d+)/.exec(message)[1]) }))

/** ESLint points at a function's head: a line within the function, or that of the key that it is given to. */
async function compare(path, source) {
  const ours = await functionsOf(path, source)
  const unmatched = ratedByEslint(path, source)
  const disputed = ours.toReversed().filter(({ startLine, endLine, cc }) => {
    const index = unmatched.findLastIndex(
      (rated) => rated.cc === cc && rated.line >= startLine - 1 && rated.line <= endLine,
    )
    if (index !== -1) unmatched.splice(index, 1)
    return index === -1
  })
  return {
    functions: ours.length,
    differences: [...disputed, ...unmatched].map((found) => ({ path, ...found })),
  }
}

test.each([
  ['a.js', EVERY_DECISION + JSX, 21],
  ['a.ts', EVERY_DECISION + TYPES, 22],
  ['a.tsx', EVERY_DECISION + TYPES + JSX, 24],
])('every kind of decision in %s counts as it does for ESLint', async (path, source, functions) => {
  expect(await compare(path, source)).toEqual({ functions, differences: [] })
})

test('every function of this project has the CC that ESLint gives it', async () => {
  const results = await Promise.all(
    OWN_SOURCE.map((path) => compare(path, readFileSync(join(ROOT, path), 'utf8'))),
  )
  expect(results.flatMap(({ differences }) => differences)).toEqual([])
  expect(sumBy(results, ({ functions }) => functions)).toBeGreaterThan(300)
})
