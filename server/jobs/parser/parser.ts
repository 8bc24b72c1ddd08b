import { createRequire } from 'node:module'
import { createContext, Script } from 'node:vm'
import { Language as Grammar, Parser } from 'web-tree-sitter'
import type { Dialect } from '../../../core/facts/languages/index.ts'
import type { Language } from '../../../core/facts/languages/language.ts'
import { withoutDirectives } from '../../../core/facts/measure/directives.ts'
import { extractFacts, type Measure } from '../../../core/facts/measure/facts.ts'
import { containErrors, unreadTokens } from '../../../core/facts/syntax/contain-errors.ts'
import { copyTree } from '../../../core/facts/syntax/copy-tree.ts'
import type { SyntaxTree } from '../../../core/facts/syntax/node.ts'
import { remembered } from '../../../core/model/collections.ts'
import { countFacts } from '../../../core/rulers/count-facts.ts'
import { builtPath } from '../../system/build.ts'
import { QuickCursor, startRuntime } from './quick-cursor.ts'

const require = createRequire(import.meta.url)
const parsers = new Map<string, Promise<Parser>>()
const sandbox = createContext()
const RUN_WORK = new Script('work()')
const MAX_TIMEOUT_MS = 2 ** 31
// A timeout starts a thread, which costs more than measuring most files does.
const ALWAYS_QUICK_NODES = 20_000
let runtime: Promise<void> | undefined

interface Reading {
  tree: SyntaxTree
  parser: Parser
}

type Trees = [byPaper: SyntaxTree, byReview: SyntaxTree]

class OutOfTime extends Error {}

/** Measures a file's text. Gives null when parsing or measuring takes longer than the time allowed. */
export async function measureText(
  text: string,
  dialect: Dialect,
  timeLimitMs = Infinity,
): Promise<Measure | null> {
  const measure = await measureAsWritten(text, dialect, timeLimitMs)
  const directives = measure?.facts.review?.directives
  if (!measure || !directives) return measure
  const plain = await measureAsWritten(withoutDirectives(text, directives), dialect, timeLimitMs)
  const review = plain?.facts.review
  return review ? { ...measure, facts: { ...measure.facts, review: { ...review, directives } } } : null
}

async function measureAsWritten(
  text: string,
  dialect: Dialect,
  timeLimitMs: number,
): Promise<Measure | null> {
  const { language } = dialect
  const code = language.code(text, dialect.grammar)
  const parser = await parserFor(code.grammar)
  // Little is awaited once the tree exists, or the trees of all waiting files would be in memory together.
  const tree = parseWith(parser, code.text, timeLimitMs)
  if (!tree?.hasErrors) return tree && measureWithin(timeLimitMs, [tree, tree], code.lines, language)
  const other = withinTime(timeLimitMs, () => language.reread?.(code) ?? code)
  if (!other) return null
  const otherParser = other.grammar === code.grammar ? parser : await parserFor(other.grammar)
  const trees = bothTrees(
    betterReading({ tree, parser }, otherParser, other.text, timeLimitMs),
    language,
    timeLimitMs,
  )
  return trees && measureWithin(timeLimitMs, trees, code.lines, language)
}

function bothTrees(reading: Reading | null, { keepsErrors }: Language, timeLimitMs: number): Trees | null {
  const mended = reading && contained(reading, timeLimitMs)
  return mended && [keepsErrors ? reading.tree : mended, mended]
}

/** Of a first reading and another, the one with fewer errors. */
function betterReading(first: Reading, parser: Parser, text: string, timeLimitMs: number): Reading | null {
  if (parser === first.parser && text === first.tree.source) return first
  const tree = parseWith(parser, text, timeLimitMs)
  return tree && (unreadTokens(tree) < unreadTokens(first.tree) ? { tree, parser } : first)
}

function contained({ tree, parser }: Reading, timeLimitMs: number): SyntaxTree | null {
  const deadline = performance.now() + timeLimitMs
  try {
    return containErrors(tree, (text) => {
      const timeLeftMs = deadline - performance.now()
      const part = timeLeftMs > 0 && parseWith(parser, text, timeLeftMs)
      if (!part) throw new OutOfTime()
      return part
    })
  } catch (error) {
    if (error instanceof OutOfTime) return null
    throw error
  }
}

function measureWithin(
  timeLimitMs: number,
  [tree, mended]: Trees,
  lines: number,
  language: Language,
): Measure | null {
  const measure = (): Measure => {
    const facts = extractFacts(tree, language, mended)
    return { counts: countFacts(facts, lines), partlyParsed: tree.hasErrors, facts }
  }
  return tree.nodes.length < ALWAYS_QUICK_NODES ? measure() : withinTime(timeLimitMs, measure)
}

/** Hostile code can make rewriting or measuring quadratic. Only a script's timeout stops a loop without ending its thread. */
function withinTime<Result>(timeLimitMs: number, work: () => Result): Result | null {
  if (timeLimitMs > MAX_TIMEOUT_MS) return work()
  try {
    return RUN_WORK.runInContext(Object.assign(sandbox, { work }), { timeout: timeLimitMs }) as Result
  } catch (error) {
    if ((error as { code?: string }).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return null
    throw error
  }
}

export function parseWith(parser: Parser, text: string, timeLimitMs = Infinity): SyntaxTree | null {
  const deadline = performance.now() + timeLimitMs
  const parsed = parser.parse(text, null, { progressCallback: () => performance.now() > deadline })
  if (!parsed) {
    // Left as it is, the parser would take up the abandoned file again.
    parser.reset()
    return null
  }
  try {
    return copyTree(parsed, text, (tree) => new QuickCursor(tree))
  } finally {
    parsed.delete()
  }
}

/** A grammar is loaded when its first file is met. */
export function parserFor(grammar: string): Promise<Parser> {
  return remembered(parsers, grammar, async () => {
    runtime ??= startRuntime()
    await runtime
    return new Parser().setLanguage(await Grammar.load(grammarFile(grammar)))
  })
}

/** The bundle of grammars has an older one for C#, so the build copies its makers' own into dist/. */
const grammarFile = (grammar: string): string =>
  grammar === 'c-sharp'
    ? builtPath('server', 'c-sharp', 'tree-sitter-c_sharp.wasm')
    : require.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`)
