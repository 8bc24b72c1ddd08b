import { createRequire } from 'node:module'
import { createContext, Script } from 'node:vm'
import { Language as Grammar, Parser } from 'web-tree-sitter'
import type { Dialect } from '../../../core/facts/languages/index.ts'
import { extractFacts, type Measure } from '../../../core/facts/measure/facts.ts'
import { copyTree } from '../../../core/facts/syntax/copy-tree.ts'
import type { SyntaxTree } from '../../../core/facts/syntax/node.ts'
import { remembered } from '../../../core/model/collections.ts'
import { countByPaper } from '../../../core/rulers/paper.ts'
import { QuickCursor, startRuntime } from './quick-cursor.ts'

const require = createRequire(import.meta.url)
const parsers = new Map<string, Promise<Parser>>()
const sandbox = createContext()
const RUN_WORK = new Script('work()')
const MAX_TIMEOUT_MS = 2 ** 31
// A timeout starts a thread, which costs more than measuring most files does.
const ALWAYS_QUICK_NODES = 20_000
let runtime: Promise<void> | undefined

/** Measures a file's text. Gives null when parsing or measuring takes longer than the time allowed. */
export async function measureText(
  text: string,
  dialect: Dialect,
  timeLimitMs = Infinity,
): Promise<Measure | null> {
  const code = dialect.language.code(text, dialect.grammar)
  // Nothing is awaited once the tree exists, or the trees of all waiting files would be in memory together.
  const tree = parseWith(await parserFor(code.grammar), code.text, timeLimitMs)
  if (!tree) return null
  const measure = (): Measure => {
    const facts = extractFacts(tree, dialect.language)
    return { counts: countByPaper(facts, code.lines), partlyParsed: tree.hasErrors, facts }
  }
  return tree.nodes.length < ALWAYS_QUICK_NODES ? measure() : withinTime(timeLimitMs, measure)
}

/** Hostile nesting can make measuring quadratic. Only a script's timeout stops a loop without ending its thread. */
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
    await (runtime ??= startRuntime())
    const file = require.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`)
    return new Parser().setLanguage(await Grammar.load(file))
  })
}
