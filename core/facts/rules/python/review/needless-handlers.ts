import { is, only, type MaybeNode, type SyntaxNode } from '../../../syntax/node.ts'
import type { Rule } from '../../rule.ts'
import {
  bodyOf,
  calledName,
  doesNothing,
  equal,
  equalBodies,
  hasComment,
  headerOf,
  mayHold,
  partsOf,
  passedIn,
  soleStatement,
  statementAfter,
  statementBefore,
} from '../exact/code.ts'
import {
  catchesAll,
  caughtBy,
  errorNameIn,
  isAnyError,
  isBoundary,
  isLogging,
  saysWhy,
} from '../exact/handlers.ts'
import { isCall, passedTo } from '../match/calls.ts'
import { cannotRaise } from './hidden-errors.ts'

function raisesAgain(statement: MaybeNode, handler: SyntaxNode): boolean {
  const raised = partsOf(statement)
  return (
    is(statement, 'raise_statement') && (raised.length === 0 || equal(only(raised), errorNameIn(handler)))
  )
}

/** An earlier handler keeps its errors from the ones after it. */
const isLastHandler = (handler: SyntaxNode): boolean => !is(statementAfter(handler), 'except_clause')

/** The `x` of `x`, `str(x)` or `f"{x}"`. */
function quotedBy(message: MaybeNode): MaybeNode {
  const parts = is(message, 'string') ? partsOf(message) : []
  const field = parts.length === 3 ? parts[1]?.child('expression') : message
  return passedTo(field, 'str') ?? field
}

export const needlessHandlers: Rule[] = [
  {
    id: 'rethrow-only-catch',
    advice: true,
    reviewOnly: true,
    why: 'The error leaves exactly as it would with no handler.',
    better: 'Remove the handler.',
    flags: [
      'try:\n    run()\nexcept Exception:\n    raise',
      'try:\n    run()\nexcept OSError as error:\n    raise error',
    ],
    allows: [
      'try:\n    run()\nexcept KeyboardInterrupt:\n    raise\nexcept BaseException:\n    undo()',
      'try:\n    run()\nexcept OSError as error:\n    raise error from None',
    ],
    on: ['except_clause'],
    matches: (node) => raisesAgain(soleStatement(node), node) && isLastHandler(node),
  },
  {
    id: 'log-and-rethrow',
    advice: true,
    reviewOnly: true,
    why: 'The log adds nothing that the traceback lacks, and whoever catches the error next reports it again.',
    better: 'Remove the handler, and report the error once, where it is handled.',
    flags: [
      'try:\n    run()\nexcept Exception as error:\n    logger.error(f"Run failed: {error}")\n    raise',
    ],
    allows: [
      'try:\n    run(job)\nexcept Exception as error:\n    logger.error(f"{job.id} failed: {error}")\n    raise',
      'try:\n    run()\nexcept Exception:\n    undo()\n    raise',
    ],
    on: ['except_clause'],
    matches(node) {
      const [log, last, more] = bodyOf(node)
      if (!node.parent || more || !isLogging(log) || !raisesAgain(last, node)) return false
      const addsValue = (part: SyntaxNode): boolean =>
        is(part, 'identifier') &&
        part.field !== 'function' &&
        part.field !== 'name' &&
        !equal(part, errorNameIn(node))
      return (
        catchesAll(node) &&
        calledName(partsOf(log)[0]) !== 'debug' &&
        !passedIn(partsOf(log)[0]).some((passed) => mayHold(passed, addsValue)) &&
        !saysWhy(node, node.parent) &&
        !isBoundary(node.parent)
      )
    },
  },
  {
    id: 'rewrapped-error',
    advice: true,
    reviewOnly: true,
    why: 'The new error says nothing more than the old one, and loses its type.',
    better: 'Let the error through, or raise a specific one that adds context.',
    flags: ['try:\n    run()\nexcept OSError as error:\n    raise Exception(str(error))'],
    allows: ['try:\n    run()\nexcept OSError as error:\n    raise UsageError(str(error)) from error'],
    on: ['except_clause'],
    matches(node) {
      const statement = soleStatement(node)
      const [raised] = is(statement, 'raise_statement') ? partsOf(statement) : []
      return isCall(raised, 'Exception') && equal(quotedBy(only(passedIn(raised))), errorNameIn(node))
    },
  },
  {
    id: 'handler-repeating-previous',
    advice: true,
    reviewOnly: true,
    why: 'Two handlers in a row do the very same thing.',
    better: 'Name both errors in one handler: `except (KeyError, ValueError):`.',
    flags: ['try:\n    run()\nexcept KeyError:\n    undo()\nexcept ValueError:\n    undo()'],
    allows: [
      'try:\n    run()\nexcept KeyError:\n    say("key\\n")\nexcept ValueError:\n    say("value\\n")',
      'try:\n    run()\nexcept KeyError:\n    pass  # Not there yet.\nexcept ValueError:\n    pass  # An old format.',
    ],
    on: ['except_clause'],
    matches(node) {
      const earlier = statementBefore(node)
      return (
        is(earlier, 'except_clause') &&
        equalBodies(earlier, node) &&
        !hasComment(earlier) &&
        !hasComment(node)
      )
    },
  },
  {
    id: 'error-listed-beside-exception',
    advice: true,
    reviewOnly: true,
    why: '`Exception` already covers the others, so the handler looks narrow and catches everything.',
    better: 'Drop `Exception` if the others are all that you expect, and otherwise drop them.',
    flags: ['try:\n    run()\nexcept (ValueError, Exception):\n    undo()'],
    allows: ['try:\n    run()\nexcept (asyncio.CancelledError, Exception):\n    undo()'],
    on: ['except_clause'],
    matches: (node) =>
      caughtBy(node).some(isAnyError) && caughtBy(node).some(({ text }) => /(?<!Cancelled)Error$/.test(text)),
    focus: headerOf,
  },
  {
    id: 'try-around-safe-code',
    advice: true,
    reviewOnly: true,
    why: 'Nothing in the `try` can raise, so the handler never runs.',
    better: 'Keep the body, and remove the `try` and its handlers.',
    flags: ['try:\n    total = 0\n    rows = []\nexcept ValueError:\n    stop()'],
    allows: [
      'try:\n    text = unicode\nexcept NameError:\n    text = str',
      'try:\n    total = row.total\nexcept AttributeError:\n    stop()',
    ],
    on: ['except_clause'],
    matches(node) {
      const body = bodyOf(node.parent)
      const probesName = /NameError|UnboundLocalError/.test(node.child('value')?.text ?? 'NameError')
      return !probesName && body.length > 0 && body.every(cannotRaise)
    },
  },
  {
    id: 'empty-finally',
    advice: true,
    reviewOnly: true,
    why: 'There is nothing to clean up.',
    better: 'Remove the `finally`.',
    flags: ['try:\n    run()\nfinally:\n    pass'],
    allows: ['try:\n    run()\nfinally:\n    close()'],
    on: ['finally_clause'],
    matches: (node) => doesNothing(soleStatement(node)),
  },
]
