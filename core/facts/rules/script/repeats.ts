/** Pieces that are too small to be reported as copies, and that a reviewer would still ask to write once. */
import { is, ofKind, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { isSpelled, type Repetition, type Rule } from '../rule.ts'
import { hashCode, hasWords, isSmall, keyOf } from '../shared/repetition.ts'
import { yieldsDefault } from './hidden-errors.ts'
import { isFreeOf, isUseOf, operands, parts } from './match/expressions.ts'
import { caughtBy, stepsOf } from './match/handlers.ts'
import { conditionOf, endsInJump, LOOPS, plainIf, statementsOf, thenOf, thrown } from './match/statements.ts'

const LEAST_HANDLER_WORDS = 8
const LEAST_THROWING_WORDS = 4
// A helper cannot return for its caller, so it saves only the building of the answer.
const LEAST_RETURNING_WORDS = 11
const LEAST_BLOCK_WORDS = 8
const LEAST_COMPUTATION_WORDS = 10
const LEAST_LOOP_WORDS = 14
const COMPUTATIONS = ['ternary_expression', 'binary_expression', 'call_expression']

/** The messages and the name of the error may differ. */
const hashHandling = (code: SyntaxNode, error: MaybeNode): number =>
  hashCode(code, (token) => is(token, 'string_fragment') || isUseOf(token, error))

const withinFile = (node: SyntaxNode): Repetition => ({ key: hashCode(node), times: 3, isWithinFile: true })

const TALLY =
  'for (const row of sheet.rows) { if (row.isOpen) totals.set(row.owner, totals.get(row.owner) + row.size) }'

export const repeatRules: Rule[] = [
  {
    id: 'handler-written-again',
    advice: true,
    reviewOnly: true,
    why: 'The project has this `catch` three times or more, with at most its messages changed.',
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
    matches: (handler) =>
      hasWords(handler, LEAST_HANDLER_WORDS) && stepsOf(handler).rest.length > 0 && !yieldsDefault(handler),
    ifRepeated: (handler) => ({ key: hashHandling(handler, caughtBy(handler)), times: 3 }),
  },
  {
    id: 'guard-written-again',
    advice: true,
    reviewOnly: true,
    why: 'The project has this test, with the same message, three times or more.',
    better: 'Move the test and its message into one function, such as `requireUser(id)`.',
    flags: [
      ['list', 'show', 'save']
        .map(
          (name) =>
            `function ${name}() { if (!user) return reply.code(404).type(JSON_TYPE).send({ code: 1, error: 'No such user' }) }`,
        )
        .join('\n'),
      "if (!this.client) throw new Error('Not connected')\n".repeat(3),
    ],
    allows: [
      'route(() => { if (!user || !user.plan || user.plan.ended) return null })\n'.repeat(3),
      ['user', 'team', 'plan']
        .map((name) => `if (!${name}) throw new ApiError(404, codes.missing, 'No such ${name}')`)
        .join('\n'),
    ],
    on: ['if_statement'],
    matches: isGuardWithMessage,
    ifRepeated: (guard) => ({ key: hashCode(guard), times: 3 }),
  },
  {
    id: 'error-wording-written-again',
    advice: true,
    reviewOnly: true,
    why: 'The project works out how to read a caught value three times or more, in the same way.',
    better: 'Write one `messageOf(error)`, and call it.',
    flags: [
      ['e', 'err', 'error']
        .map((name) => `show(${name} instanceof Error ? ${name}.message : String(${name}))`)
        .join('\n'),
    ],
    allows: ['show(error instanceof Error ? error.message : String(error))'],
    on: ['ternary_expression'],
    matches: (node) => wordsError(node) && isSmall(node),
    ifRepeated: (node) => ({
      key: hashHandling(node, operands(conditionOf(node), 'instanceof')[0]),
      times: 3,
    }),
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
    matches: (node) =>
      hasWords(node, LEAST_COMPUTATION_WORDS) &&
      !isFreeOf(node, (part) => is(part, 'ternary_expression', 'binary_expression', 'arrow_function')) &&
      isFreeOf(node, wordsError),
    ifRepeated: withinFile,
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
    matches: (node) => shapeOfTypeTest(node) !== undefined,
    ifRepeated: (node) => ({ key: keyOf(shapeOfTypeTest(node) ?? '', []), times: 4, isWithinFile: true }),
  },
  {
    id: 'styling-written-again',
    advice: true,
    reviewOnly: true,
    why: 'Three or more elements carry this same long list of classes or styles.',
    better: 'Make them one component, or name the list.',
    flags: [
      'show(<th className="px-3 py-2 text-left text-xs font-semibold uppercase tracking-wider text-gray-500" />)\n'.repeat(
        3,
      ),
      "show(<p style={{ margin: 0, padding: 4, color: 'grey', fontSize: 12 }} />)\n".repeat(3),
    ],
    allows: ['show(<p className="flex items-center gap-2" />)\n'.repeat(3)],
    on: ['jsx_attribute'],
    matches: (node) => isLongStyling(node) && isSmall(node),
    ifRepeated: (node) => ({ key: hashCode(node), times: 3 }),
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
    matches: (block) =>
      statementsOf(block).length >= 3 &&
      !is(block.parent, 'catch_clause') &&
      hasWords(block, LEAST_BLOCK_WORDS),
    ifRepeated: withinFile,
  },
  {
    id: 'loop-written-again',
    advice: true,
    reviewOnly: true,
    why: 'The project has this loop or `switch` twice or more, word for word.',
    better: 'Make it a function, and call that.',
    flags: [`${TALLY}\n`.repeat(2)],
    allows: [TALLY, 'for (const row of rows) { draw(row) }\n'.repeat(2)],
    on: [...LOOPS, 'switch_statement'],
    matches: (node) => hasWords(node, LEAST_LOOP_WORDS),
    ifRepeated: (node) => ({ key: hashCode(node), times: 2 }),
  },
]

function isGuardWithMessage(guard: SyntaxNode): boolean {
  const exit = thenOf(plainIf(guard))
  return (
    endsInJump(exit) &&
    hasWords(guard, thrown(statementsOf(exit).at(-1)) ? LEAST_THROWING_WORDS : LEAST_RETURNING_WORDS) &&
    !isFreeOf(exit, (part) => is(part, 'string_fragment') && part.text.trim().includes(' '))
  )
}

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
