/** Pieces that are too small to be reported as copies, and that a reviewer would still ask to write once. */
import { is, ofKind, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { isSpelled, type Rule } from '../rule.ts'
import { yieldsDefault } from './hidden-errors.ts'
import { isFreeOf, isUseOf, operands, parts } from './match/expressions.ts'
import { caughtBy, stepsOf } from './match/handlers.ts'
import { hashCode, repeatsEarlier, wordsOf } from './match/repetition.ts'
import { conditionOf, endsInJump, plainIf, statementsOf, thenOf, thrown } from './match/statements.ts'

const LEAST_HANDLER_WORDS = 10
const LEAST_THROWING_WORDS = 4
// A helper cannot return for its caller, so it saves only the building of the answer.
const LEAST_RETURNING_WORDS = 11
const LEAST_BLOCK_WORDS = 8
const LEAST_COMPUTATION_WORDS = 10
const COMPUTATIONS = ['ternary_expression', 'binary_expression', 'call_expression']

/** The messages and the name of the error may differ. */
const hashHandling = (code: SyntaxNode, error: MaybeNode): number =>
  hashCode(code, (token) => is(token, 'string_fragment') || isUseOf(token, error))

const isRepeatedHandler = repeatsEarlier({
  kinds: ['catch_clause'],
  times: 3,
  isCandidate: (handler) =>
    wordsOf(handler).length >= LEAST_HANDLER_WORDS &&
    stepsOf(handler).rest.length > 0 &&
    !yieldsDefault(handler),
  keyOf: (handler) => hashHandling(handler, caughtBy(handler)),
})

const isRepeatedGuard = repeatsEarlier({
  kinds: ['if_statement'],
  times: 3,
  isCandidate: (guard) =>
    endsInJump(thenOf(plainIf(guard))) &&
    !isFreeOf(thenOf(guard), (part) => is(part, 'string_fragment') && part.text.trim().includes(' ')) &&
    wordsOf(guard).length >=
      (thrown(statementsOf(thenOf(guard)).at(-1)) ? LEAST_THROWING_WORDS : LEAST_RETURNING_WORDS),
})

const isRepeatedWording = repeatsEarlier({
  kinds: ['ternary_expression'],
  times: 3,
  isCandidate: wordsError,
  keyOf: (ternary) => hashHandling(ternary, operands(conditionOf(ternary), 'instanceof')[0]),
})

const isRepeatedTypeTest = repeatsEarlier({
  kinds: ['ternary_expression', 'binary_expression'],
  times: 4,
  isCandidate: (node) => shapeOfTypeTest(node) !== undefined,
  keyOf: shapeOfTypeTest,
})

const isRepeatedComputation = repeatsEarlier({
  kinds: COMPUTATIONS,
  times: 3,
  isCandidate: (node) =>
    wordsOf(node).length >= LEAST_COMPUTATION_WORDS &&
    !isFreeOf(node, (part) => is(part, 'ternary_expression', 'binary_expression', 'arrow_function')) &&
    isFreeOf(node, wordsError),
})

const isRepeatedBlock = repeatsEarlier({
  kinds: ['statement_block'],
  times: 3,
  isCandidate: (block) =>
    statementsOf(block).length >= 3 &&
    !is(block.parent, 'catch_clause') &&
    wordsOf(block).length >= LEAST_BLOCK_WORDS,
})

const HOLDERS = [isRepeatedHandler, isRepeatedGuard, isRepeatedBlock, isRepeatedComputation]
const MAX_CLIMB = 12

/** The advice on a larger repeat covers what is in it. */
const outermost =
  (isRepeat: Rule['matches']): Rule['matches'] =>
  (node) => {
    if (!isRepeat(node)) return false
    let around = node.parent
    for (let step = 0; around && step < MAX_CLIMB; step++, around = around.parent) {
      for (const isHolder of HOLDERS) if (isHolder(around)) return false
    }
    return true
  }

export const repeatRules: Rule[] = [
  {
    id: 'handler-written-again',
    advice: true,
    reviewOnly: true,
    why: 'The file has this `catch` three times or more, with at most its messages changed.',
    better:
      'Handle the error in one place: a wrapper, the framework’s error handler, or a function that each `catch` calls.',
    flags: [
      ['list', 'show', 'save']
        .map(
          (name) =>
            `try { ${name}() } catch (error) { log.error('No ${name}', error); reply.status(500).json({ error: error.message }) }`,
        )
        .join('\n'),
    ],
    allows: [
      'try { run() } catch (error) { next(error) }\n'.repeat(3),
      "try { run() } catch (error) { log.error('No run', error); reply.status(500).json({ error: error.message }) }\n".repeat(
        2,
      ),
    ],
    on: ['catch_clause'],
    matches: outermost(isRepeatedHandler),
  },
  {
    id: 'guard-written-again',
    advice: true,
    reviewOnly: true,
    why: 'The file has this test, with the same message, three times or more.',
    better: 'Move the test and its message into one function, such as `requireUser(id)`.',
    flags: [
      "function f() { if (!user) return reply.code(404).type(JSON_TYPE).send({ code: 1, error: 'No such user' }) }\n".repeat(
        3,
      ),
      "if (!this.client) throw new Error('Not connected')\n".repeat(3),
    ],
    allows: [
      'function f() { if (!user || !user.plan || user.plan.ended) return null }\n'.repeat(3),
      ['user', 'team', 'plan']
        .map((name) => `if (!${name}) throw new ApiError(404, codes.missing, 'No such ${name}')`)
        .join('\n'),
    ],
    on: ['if_statement'],
    matches: outermost(isRepeatedGuard),
  },
  {
    id: 'error-wording-written-again',
    advice: true,
    reviewOnly: true,
    why: 'The file works out how to read a caught value three times or more, in the same way.',
    better: 'Write one `messageOf(error)`, and call it.',
    flags: [
      ['e', 'err', 'error']
        .map((name) => `show(${name} instanceof Error ? ${name}.message : String(${name}))`)
        .join('\n'),
    ],
    allows: ['show(error instanceof Error ? error.message : String(error))'],
    on: ['ternary_expression'],
    matches: outermost(isRepeatedWording),
  },
  {
    id: 'computation-written-again',
    advice: true,
    reviewOnly: true,
    why: 'The file spells out this long expression three times or more, so a change must find them all.',
    better: 'Give it a name, as a function or a variable.',
    flags: ['show(state.rows.find((row) => row.id === state.open.id))\n'.repeat(3)],
    allows: [
      'show(Math.round(score * 100) / 100)\n'.repeat(3),
      'draw(pen, left, top, width, height, colour, shade, edge, gap, font)\n'.repeat(3),
    ],
    on: COMPUTATIONS,
    matches: outermost(isRepeatedComputation),
  },
  {
    id: 'type-test-written-again',
    advice: true,
    reviewOnly: true,
    why: 'The file spells out the same way to check a value’s type four times or more.',
    better: 'Write one helper, such as `isRecord(value)` or `textOr(value, fallback)`.',
    flags: [
      ['a', 'b.c', 'd', 'e']
        .map((value) => `show(typeof ${value} === 'string' ? ${value} : undefined)`)
        .join('\n'),
      ['a', 'b.c', 'd', 'e']
        .map((value) => `if (${value} && typeof ${value} === 'object' && !Array.isArray(${value})) run()`)
        .join('\n'),
    ],
    allows: [
      "if (typeof name === 'string') run()\n".repeat(4),
      "if (typeof name === 'string' && ready) run()\n".repeat(4),
    ],
    on: ['ternary_expression', 'binary_expression'],
    matches: outermost(isRepeatedTypeTest),
  },
  {
    id: 'styling-written-again',
    advice: true,
    reviewOnly: true,
    why: 'Three or more elements in the file carry this same long list of classes or styles.',
    better: 'Make them one component, or name the list.',
    flags: [
      'show(<th className="px-3 py-2 text-left text-xs font-semibold uppercase tracking-wider text-gray-500" />)\n'.repeat(
        3,
      ),
      "show(<p style={{ margin: 0, padding: 4, color: 'grey', fontSize: 12 }} />)\n".repeat(3),
    ],
    allows: ['show(<p className="flex items-center gap-2" />)\n'.repeat(3)],
    on: ['jsx_attribute'],
    matches: repeatsEarlier({ kinds: ['jsx_attribute'], times: 3, isCandidate: isLongStyling }),
  },
  {
    id: 'block-written-again',
    advice: true,
    reviewOnly: true,
    why: 'The file has this block, statement for statement, three times or more.',
    better: 'Make it a function, and call that.',
    flags: [
      'if (stale) { const folder = folderOf(job); await ensure(folder); path = nextPath(folder, job) }\n'.repeat(
        3,
      ),
    ],
    allows: ['if (stale) { clear(); load(); draw() }\n'.repeat(3)],
    on: ['statement_block'],
    matches: outermost(isRepeatedBlock),
  },
  {
    id: 'type-written-again',
    advice: true,
    reviewOnly: true,
    why: 'The file has already spelled out this object type, member for member.',
    better: 'Declare it once, with a name.',
    flags: [
      'function f(): { id: string; name: string; size: number } {}\nlet rows: { id: string; name: string; size: number }[]',
    ],
    allows: ['let from: { x: number; y: number }\nlet to: { x: number; y: number }'],
    on: ['object_type'],
    matches: repeatsEarlier({
      kinds: ['object_type'],
      times: 2,
      isCandidate: (type) => parts(type).length >= 3 && !is(type.parent, 'type_alias_declaration'),
    }),
  },
]

function wordsError(node: SyntaxNode): boolean {
  return isSpelled(operands(conditionOf(ofKind(node, 'ternary_expression')), 'instanceof')[1], 'Error')
}

const LEAST_CLASSES = 8
const LEAST_STYLES = 4

function isLongStyling({ children: [name, , value] }: SyntaxNode): boolean {
  if (isSpelled(name, 'style')) return parts(ofKind(parts(value)[0], 'object')).length >= LEAST_STYLES
  return (
    isSpelled(name, 'className', 'class') &&
    (ofKind(value, 'string')?.text.split(' ').length ?? 0) >= LEAST_CLASSES
  )
}

const TYPE_TEST_WORDS =
  /^(?:VALUE|typeof|Array\.isArray|Number\.isFinite|null|undefined|'\w*'|"\w*"|\d|[^\w'"])*$/
const MAX_TYPE_TEST_LENGTH = 300

/** The text with a mark for the value, if it names one value at least twice and is made of type tests and fallbacks. */
function shapeOfTypeTest(node: SyntaxNode): string | undefined {
  const isWhole = is(node, 'ternary_expression') || operands(node, '&&', '||').length > 0
  if (!isWhole || node.end - node.start > MAX_TYPE_TEST_LENGTH) return undefined
  const value = node.subtree.find((part) => is(part, 'typeof'))?.next
  const pieces = value
    ? node.text.split(new RegExp(`(?<![\\w.'"])${value.text.replace(/\W/g, '\\$&')}(?!\\w)`))
    : []
  const shape = pieces.join('VALUE').replace(/\s/g, '')
  const least = is(node, 'ternary_expression') ? 2 : 3
  return pieces.length > least && TYPE_TEST_WORDS.test(shape) ? shape : undefined
}
