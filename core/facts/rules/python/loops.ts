import { is, type MaybeNode } from '../../syntax/node.ts'
import { isSpelled, type Rule } from '../rule.ts'
import { passedIn } from './exact/code.ts'
import { argumentsOf, hasArgument, isCall, passedTo } from './match/calls.ts'
import { holds, iterableOf, statementsOf } from './match/statements.ts'

const isContinueGuard = (statement: MaybeNode): boolean =>
  is(statement, 'if_statement') && holds(statement, 'continue_statement')

const isRangeOfLength = (node: MaybeNode): boolean => passedTo(passedTo(node, 'range'), 'len') !== undefined

export const loops: Rule[] = [
  {
    id: 'loop-body-ending-in-continue',
    advice: false,
    why: 'The loop would go on without its last `continue`. That usually closes an `except` or an `if`, where it states the intent, yet the whole body is flagged.',
    better: 'Remove a `continue` that is the last statement of the body itself.',
    flags: ['for job in jobs:\n    run(job)\n    continue'],
    allows: ['for job in jobs:\n    if job.done:\n        continue\n    run(job)'],
    on: ['block'],
    matches: ({ parent, tree, end }) =>
      is(parent, 'for_statement', 'while_statement') &&
      /\bcontinue$/.test(tree.source.slice(end - ' continue'.length, end)),
  },
  {
    id: 'loop-with-adjacent-continue-guards',
    advice: false,
    why: 'Two skips in a row could be one test. Kept apart, they are ordinary guards that each give one reason.',
    better: 'Join short tests with `or`, or filter the items before the loop.',
    flags: [
      'for job in jobs:\n    if job.done:\n        continue\n    if job.held:\n        continue\n    run(job)',
    ],
    allows: [
      'for job in jobs:\n    if job.done:\n        continue\n    if job.last:\n        break\n    run(job)',
    ],
    on: ['for_statement'],
    matches: (node) =>
      statementsOf(node).some((inner) => isContinueGuard(inner) && isContinueGuard(inner.next)),
  },
  {
    id: 'loop-over-range-with-length',
    advice: false,
    why: 'The loop goes by position. With a start or a step, as in chunking or comparing neighbours, positions are what it needs.',
    better: 'Where only the items are used, loop over them, with `enumerate`, `zip` or `itertools.pairwise`.',
    flags: ['for i in range(1, len(rows)):\n    print(rows[i])'],
    allows: ['for i in range(count):\n    print(i)'],
    on: ['for_statement'],
    matches: (node) =>
      isCall(iterableOf(node), 'range') &&
      argumentsOf(iterableOf(node)).some((bound) => isCall(bound, 'len')),
  },
  {
    id: 'index-loop-over-length',
    advice: false,
    why: 'The loop may count through positions only to get at the items. Often it slices or uses the position itself.',
    better: 'Write `for row in rows:`, or use `enumerate(rows)` when the position matters too.',
    flags: ['for i in range(len(rows)):\n    print(rows[i])'],
    allows: ['for i in range(len(rows) - 1):\n    print(rows[i], rows[i + 1])'],
    on: ['for_statement'],
    matches: (node) => isRangeOfLength(iterableOf(node)),
  },
  {
    id: 'range-of-length',
    advice: false,
    why: 'It often stands in for the items themselves. Outside the head of a loop, the positions are usually what is wanted.',
    better: 'When each position only fetches an item, use the items or `enumerate`.',
    flags: ['cells = [row[i] for i in range(len(row))]'],
    allows: ['cells = [row[i] for i in range(width)]'],
    on: ['call'],
    matches: isRangeOfLength,
  },
  {
    id: 'range-from-zero',
    advice: true,
    why: 'A range starts at 0 by default.',
    better: 'Write `range(n)`.',
    flags: ['steps = range(0, n)'],
    allows: ['steps = range(0, n, 2)'],
    spares: ['steps = range(0, *bounds)'],
    on: ['call'],
    matches: (node) =>
      isCall(node, 'range') && argumentsOf(node).length === 2 && isSpelled(argumentsOf(node)[0], '0'),
    advises: (node) => passedIn(node).length === 2 && !hasArgument(node, 'list_splat'),
  },
  {
    id: 'loop-over-list-copy',
    advice: false,
    why: 'A loop needs no list to go through. The copy is required, though, when the body changes the collection.',
    better: 'Drop `list()` if the collection stays as it is during the loop.',
    flags: ['for name in list(names):\n    print(name)'],
    allows: ['for name in sorted(names):\n    print(name)'],
    on: ['for_statement'],
    matches: (node) => isCall(iterableOf(node), 'list'),
  },
]
