/** Pieces that are too small to be reported as copies, and that a reviewer would still ask to write once. */
import { is, type SyntaxNode } from '../../../syntax/node.ts'
import type { Rule } from '../../rule.ts'
import { hashCode, hasWords } from '../../shared/repetition.ts'
import { bodyOf, calledName } from '../exact/code.ts'
import { errorNameIn } from '../exact/handlers.ts'
import { expressionOf } from '../match/statements.ts'

const LEAST_HANDLER_WORDS = 9
const LEAST_LOOP_WORDS = 16

const TALLY =
  'for row in sheet.rows:\n    if row.is_open:\n        totals[row.owner.id] = totals.get(row.owner.id, 0) + row.size\n'
const failing = (name: string): string =>
  `try:\n    ${name}()\nexcept StoreError as error:\n    log.error("No ${name}: %s", error)\n    session.rollback()\n    raise HttpError(500, detail=str(error))\n`

export const repeats: Rule[] = [
  {
    id: 'handler-written-again',
    advice: true,
    reviewOnly: true,
    why: 'The project has this `except` three times or more, with at most its messages changed.',
    better: 'Handle the error in one place: a decorator, a context manager or the framework’s error handler.',
    flags: [['load', 'show', 'save'].map(failing).join('')],
    allows: [
      ['load', 'show'].map(failing).join(''),
      'try:\n    run()\nexcept KeyError as error:\n    raise Missing(name) from error\n'.repeat(3),
    ],
    on: ['except_clause'],
    matches: (handler) => hasWords(handler, LEAST_HANDLER_WORDS) && endsTheWork(handler),
    ifRepeated(handler) {
      const error = errorNameIn(handler)?.text
      const mayDiffer = (token: SyntaxNode): boolean => is(token, 'string_content') || token.text === error
      return { key: hashCode(handler, mayDiffer), times: 3 }
    },
  },
  {
    id: 'loop-written-again',
    advice: true,
    reviewOnly: true,
    why: 'The project has this loop twice or more, word for word.',
    better: 'Make it a function, and call that.',
    flags: [TALLY.repeat(2)],
    allows: [TALLY, 'for row in rows:\n    draw(row)\n'.repeat(2)],
    on: ['for_statement', 'while_statement'],
    matches: (loop) => hasWords(loop, LEAST_LOOP_WORDS),
    ifRepeated: (loop) => ({ key: hashCode(loop), times: 2 }),
  },
]

/** One that only reports and goes on has nothing to share but its message. */
function endsTheWork(handler: SyntaxNode): boolean {
  const last = bodyOf(handler).at(-1)
  return is(last, 'raise_statement', 'return_statement') || calledName(expressionOf(last)) === 'exit'
}
