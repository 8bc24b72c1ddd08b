import type { Span } from '../../../../model/span.ts'
import { is, ofKind, type MaybeNode, type SyntaxNode } from '../../../syntax/node.ts'
import { isSpelled, type Rule } from '../../rule.ts'
import {
  between,
  equal,
  hasComment,
  hasOneBranch,
  headerOf,
  mayHold,
  soleStatement,
  statementAfter,
  statementBefore,
  testOf,
} from '../exact/code.ts'
import { functionAround, isAsync } from '../exact/definitions.ts'
import { countUses, isBinding, isBoundByComprehension, namesIn, nextUseAfter } from '../exact/names.ts'
import { areOppositeBooleans } from '../exact/shapes.ts'
import { isCollection } from '../exact/values.ts'
import { passedTo, passedToMethod, receiverOf, viewedBy } from '../match/calls.ts'
import { itemParts, operands } from '../match/expressions.ts'
import {
  assignedIn,
  assignmentOf,
  expressionOf,
  incrementedIn,
  iterableOf,
  returnedBy,
} from '../match/statements.ts'

/** A comprehension with longer parts than these reads no better than its loop. */
const MAX_HEAD_LENGTH = 110

/** The one statement that a loop runs for each item, or for each that passes one test. */
function stepOf(loop: SyntaxNode): MaybeNode {
  const first = hasOneBranch(loop) && !isAsync(loop) && !hasComment(loop) ? soleStatement(loop) : undefined
  const step = is(first, 'if_statement') && hasOneBranch(first) ? soleStatement(first) : first
  if (!step || mayHold(loop, (part) => is(part, 'await', 'yield', 'named_expression'))) return undefined
  const head = loop.tree.source.slice(loop.start, step.start).replace(/\s+/g, ' ')
  return head.length <= MAX_HEAD_LENGTH && !leaksItem(loop) ? step : undefined
}

/** Whether later code reads the loop's variable before setting it. A comprehension would keep it to itself. */
function leaksItem(loop: SyntaxNode): boolean {
  const scope = functionAround(loop) ?? loop.tree.nodes[0]
  return namesIn(loop.child('left')).some((name) => {
    const next = nextUseAfter(name, loop)
    return next !== undefined && scope?.contains(next) && !isBinding(next) && !isBoundByComprehension(next)
  })
}

/** What the statement just before the loop sets the variable to, if the loop names it only here. */
function startOf(variable: MaybeNode, loop: SyntaxNode): MaybeNode {
  const start = assignmentOf(statementBefore(loop))
  const isAlone = variable?.kind === 'identifier' && countUses(variable, loop) === 1
  return isAlone && equal(start?.child('left'), variable) ? start?.child('right') : undefined
}

const withStatementBefore = (loop: SyntaxNode): Span => between(statementBefore(loop), loop)

/** The lines that a comprehension saves. A long item stays as long in it. */
const scaffoldOf = (loop: SyntaxNode): Span => ({
  ...withStatementBefore(loop),
  endLine: stepOf(loop)?.startLine ?? loop.endLine,
})

export const longhandLoops: Rule[] = [
  {
    id: 'loop-that-only-pushes',
    advice: true,
    reviewOnly: true,
    why: 'An empty list and a loop spell out a comprehension.',
    better: 'Write `[user.name for user in users if user.active]`.',
    flags: [
      'names = []\nfor user in users:\n    names.append(user.name)',
      'names: list[str] = []\nfor user in users:\n    if user.active:\n        names.append(user.name)',
    ],
    allows: [
      'names = []\nfor name in given:\n    if name not in names:\n        names.append(name)',
      'names = []\nfor user in users:\n    names.append(user.name)\n    greet(user)',
      'names = []\nfor user in users:\n    names.append(user.name)\nprint(user)',
      'names = []\nfor user in users:\n    names.append(user.name)\nelse:\n    done()',
    ],
    on: ['for_statement'],
    matches: (node) => {
      const call = expressionOf(stepOf(node))
      return (
        passedToMethod(call, 'append') !== undefined &&
        isSpelled(startOf(receiverOf(call), node), '[]', 'list()')
      )
    },
    focus: scaffoldOf,
  },
  {
    id: 'loop-that-only-fills-a-dict',
    advice: true,
    reviewOnly: true,
    why: 'An empty dict and a loop spell out a comprehension.',
    better: 'Write `{user.id: user for user in users}`.',
    flags: ['by_id = {}\nfor user in users:\n    by_id[user.id] = user'],
    allows: [
      'counts = {}\nfor word in words:\n    counts[word] = counts.get(word, 0) + 1',
      'by_id = load()\nfor user in users:\n    by_id[user.id] = user',
    ],
    on: ['for_statement'],
    matches: (node) => isSpelled(startOf(itemParts(assignedIn(stepOf(node))[0])[0], node), '{}', 'dict()'),
    focus: scaffoldOf,
  },
  {
    id: 'loop-that-only-sums',
    advice: true,
    reviewOnly: true,
    why: 'A variable and a loop spell out a sum.',
    better: 'Write `sum(item.price for item in items)`.',
    flags: [
      'total = 0\nfor item in items:\n    total += item.price',
      'late = 0\nfor job in jobs:\n    if job.late:\n        late += 1',
    ],
    allows: [
      'total = 0\nfor item in items:\n    if total < limit:\n        total += item.price',
      'count = 0\nfor item in items:\n    count += 1',
    ],
    on: ['for_statement'],
    matches: (node) => {
      const [total, amount] = incrementedIn(stepOf(node))
      // A plain count has a rule of its own.
      const isCount = isSpelled(amount, '1') && !is(soleStatement(node), 'if_statement')
      return isSpelled(startOf(total, node), '0') && !isCount
    },
    focus: scaffoldOf,
  },
  {
    id: 'loop-that-only-searches',
    advice: true,
    reviewOnly: true,
    why: 'A loop and two returns ask whether any item passes a test.',
    better: 'Return `any(...)` or `all(...)`.',
    flags: [
      'def has_admin(users):\n    for user in users:\n        if user.admin:\n            return True\n    return False',
    ],
    allows: [
      'def admin(users):\n    for user in users:\n        if user.admin:\n            return user\n    return None',
      'def has_admin(users):\n    for user in users:\n        if await user.admin():\n            return True\n    return False',
    ],
    on: ['for_statement'],
    matches: (node) =>
      is(soleStatement(node), 'if_statement') &&
      areOppositeBooleans(returnedBy(stepOf(node)), returnedBy(statementAfter(node))),
    focus: (node) => between(node, statementAfter(node) ?? node),
  },
  {
    id: 'length-guard-around-loop',
    advice: true,
    reviewOnly: true,
    why: 'A loop over nothing does nothing, so it needs no guard.',
    better: 'Remove the `if`.',
    flags: [
      'def show(rows: list):\n    if rows:\n        for row in rows:\n            print(row)',
      'if len(rows) > 0:\n    for row in rows:\n        print(row)',
    ],
    allows: [
      'def show(rows):\n    if rows:\n        for row in rows:\n            print(row)',
      'def show(rows: list):\n    if rows:\n        for row in rows:\n            print(row)\n    else:\n        warn()',
    ],
    on: ['if_statement'],
    matches: (node) => {
      const loop = ofKind(soleStatement(node), 'for_statement')
      if (!loop || !hasOneBranch(node) || !hasOneBranch(loop)) return false
      const items = viewedBy(iterableOf(loop), 'items', 'keys', 'values') ?? iterableOf(loop)
      const [length, bound] = operands(testOf(node), '>')
      // A bare truth test may be there for `None`.
      return length
        ? isSpelled(bound, '0') && equal(passedTo(length, 'len'), items)
        : equal(testOf(node), items) && isCollection(items)
    },
    focus: headerOf,
  },
]
