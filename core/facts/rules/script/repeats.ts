/** Pieces that are too small to be reported as copies, and that a reviewer would still ask to write once. */
import { is, ofKind, type SyntaxNode } from '../../syntax/node.ts'
import { enclosing, isSpelled, type Rule } from '../rule.ts'
import { isFreeOf, isUseOf, operands, parts } from './match/expressions.ts'
import { caughtBy, stepsOf } from './match/handlers.ts'
import { repeatsEarlier, wordsOf } from './match/repetition.ts'
import { bodyOf, conditionOf, endsInJump, plainIf, statementsOf, thenOf } from './match/statements.ts'

const LEAST_HANDLER_WORDS = 10
const LEAST_GUARD_WORDS = 7
const LEAST_COMPUTATION_WORDS = 10
const COMPUTATIONS = ['ternary_expression', 'binary_expression', 'call_expression']

const isRepeatedHandler = repeatsEarlier({
  kinds: ['catch_clause'],
  times: 3,
  isCandidate: (handler) =>
    wordsOf(handler).length >= LEAST_HANDLER_WORDS &&
    stepsOf(handler).rest.length > 0 &&
    statementsOf(bodyOf(handler)).length > 0,
  mayDiffer: (word, handler) => is(word, 'string_fragment') || isUseOf(word, caughtBy(handler)),
})

const isRepeatedGuard = repeatsEarlier({
  kinds: ['if_statement'],
  times: 3,
  isCandidate: (guard) =>
    endsInJump(thenOf(plainIf(guard))) &&
    !isFreeOf(thenOf(guard), (part) => is(part, 'string_fragment') && part.text.trim().includes(' ')) &&
    wordsOf(guard).length >= LEAST_GUARD_WORDS,
})

const isRepeatedWording = repeatsEarlier({
  kinds: ['ternary_expression'],
  times: 3,
  isCandidate: wordsError,
  mayDiffer: (word, ternary) =>
    is(word, 'string_fragment') || isUseOf(word, operands(conditionOf(ternary), 'instanceof')[0]),
})

const isRepeatedComputation = repeatsEarlier({
  kinds: COMPUTATIONS,
  times: 3,
  isCandidate: (node) =>
    wordsOf(node).length >= LEAST_COMPUTATION_WORDS &&
    !isFreeOf(node, (part) => is(part, 'ternary_expression', 'binary_expression', 'arrow_function')) &&
    isFreeOf(node, wordsError),
})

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
    matches: isRepeatedHandler,
  },
  {
    id: 'guard-written-again',
    advice: true,
    reviewOnly: true,
    why: 'The file has this test, with the same message, three times or more.',
    better: 'Move the test and its message into one function, such as `requireUser(id)`.',
    flags: ["function f() { if (!user) return reply.code(404).send({ error: 'No such user' }) }\n".repeat(3)],
    allows: [
      'function f() { if (!user || !user.plan || user.plan.ended) return null }\n'.repeat(3),
      ['user', 'team', 'plan']
        .map((name) => `if (!${name}) throw new ApiError(404, codes.missing, 'No such ${name}')`)
        .join('\n'),
    ],
    on: ['if_statement'],
    matches: (node) => isRepeatedGuard(node) && !isInRepeat(node),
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
    matches: (node) => isRepeatedWording(node) && !isInRepeat(node),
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
    matches: (node) => isRepeatedComputation(node) && !isInRepeat(node),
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

/** The advice on a whole handler or guard covers what is in it. */
function isInRepeat(node: SyntaxNode): boolean {
  const [handler, guard] = [enclosing(node, 'catch_clause'), enclosing(node, 'if_statement')]
  return (
    (handler !== undefined && isRepeatedHandler(handler)) || (guard !== undefined && isRepeatedGuard(guard))
  )
}
