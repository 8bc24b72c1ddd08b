import { is, same, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import type { Rule } from '../rule.ts'
import { passedToMethod, receiverOf } from './match/calls.ts'
import { allSame, fallbackOf, itemParts, operands, ternaryParts } from './match/expressions.ts'
import {
  assignedEitherWay,
  assignedIn,
  conditionOf,
  elifsOf,
  elseOf,
  expressionOf,
  firstBranches,
  holds,
  openingOf,
  returnedFirst,
  statementsOf,
} from './match/statements.ts'

function listAppendedFirst(branch: SyntaxNode): MaybeNode {
  const call = expressionOf(openingOf(branch))
  return passedToMethod(call, 'append') && receiverOf(call)
}

const containerStoredInto = (statement: MaybeNode): MaybeNode => itemParts(assignedIn(statement)[0])[0]

function storesIntoOneContainer(statement: SyntaxNode): boolean {
  const elif = firstBranches(statement, 2)?.[1]
  if (!openingOf(elif) || !openingOf(statement)) return false
  const store = statementsOf(statement).find(containerStoredInto)
  const container = containerStoredInto(store)
  const again = statementsOf(elif).find((other) => same(containerStoredInto(other), container))
  return store?.next !== undefined && again?.next !== undefined
}

export const branches: Rule[] = [
  {
    id: 'elif-after-exiting-branch',
    advice: false,
    why: 'After a branch that returns or raises, `elif` says no more than `if`. That is a matter of taste, yet the whole ladder is flagged.',
    better: 'Start a new `if` after the branch that leaves.',
    flags: ['def sign(n):\n    if n < 0:\n        return -1\n    elif n > 0:\n        return 1'],
    allows: ['if n < 0:\n    sign = -1\nelif n > 0:\n    sign = 1'],
    on: ['if_statement'],
    matches: (node) => elifsOf(node).length > 0 && holds(node, 'return_statement', 'raise_statement'),
  },
  {
    id: 'else-after-raising-branch',
    advice: false,
    why: 'Nothing runs after a `raise`, so the `else` only adds indentation. Many teams keep it for symmetry.',
    better: 'Drop the `else` and move its body out one level.',
    flags: ['if size < 0:\n    raise ValueError(size)\nelse:\n    grow(size)'],
    allows: ['if size < 0:\n    raise ValueError(size)\ngrow(size)'],
    on: ['if_statement'],
    matches: (node) => elseOf(node) !== undefined && holds(node, 'raise_statement'),
  },
  {
    id: 'pass-branch-with-else',
    advice: true,
    why: 'The first branch does nothing, so the reader must negate its test to learn when something happens.',
    better: 'Turn the condition around and drop the empty branch.',
    flags: ['if cached:\n    pass\nelse:\n    load()'],
    allows: ['if cached:\n    touch()\nelse:\n    pass'],
    on: ['if_statement'],
    matches: (node) =>
      elseOf(node) !== undefined && holds(node, 'pass_statement') && !holds(node, 'expression_statement'),
  },
  {
    id: 'elif-repeats-if-condition',
    advice: true,
    why: 'The `if` has already taken every case that this `elif` tests for, so its branch cannot run.',
    better: 'Delete the dead branch, or correct its condition.',
    flags: ['if mode == "r":\n    read()\nelif mode == "r":\n    write()'],
    allows: ['if mode == "r":\n    read()\nelif mode == "w":\n    write()'],
    on: ['if_statement'],
    matches: (node) => elifsOf(node).some((elif) => same(conditionOf(elif), conditionOf(node))),
  },
  {
    id: 'three-branches-append-to-one-list',
    advice: false,
    why: 'Each branch repeats the append. Most such ladders collect validation errors, with a test and a message for each, and are hard to shorten.',
    better: 'When the branches differ only in a value, choose it in a function or a table, and append once.',
    flags: [
      'if n == 1:\n    out.append("one")\nelif n == 2:\n    out.append("two")\nelif n == 3:\n    out.append("three")',
    ],
    allows: [
      'if n < 0:\n    low.append(n)\nelif n == 0:\n    zero.append(n)\nelif n > 0:\n    high.append(n)',
    ],
    on: ['if_statement'],
    matches: (node) => {
      const lists = firstBranches(node, 3)?.map(listAppendedFirst)
      return lists !== undefined && allSame(lists)
    },
  },
  {
    id: 'if-and-elif-store-into-one-container',
    advice: false,
    why: 'Two branches fill the same container. They often set different keys and go on to different work, so little can be shared.',
    better: 'When the key is the same, choose the value in the branches and store it once.',
    flags: [
      'if ok:\n    row["state"] = "done"\n    close()\nelif late:\n    row["state"] = "late"\n    warn()',
    ],
    allows: [
      'if ok:\n    row["state"] = "done"\n    close()\nelif late:\n    log["state"] = "late"\n    warn()',
    ],
    on: ['if_statement'],
    matches: storesIntoOneContainer,
  },
  {
    id: 'equality-ladder-of-returns',
    advice: true,
    why: 'The ladder is a table from values to results, written as control flow.',
    better: 'Look the result up in a dict, or use `match`.',
    flags: [
      'def days(unit):\n    if unit == "d":\n        return 1\n    elif unit == "w":\n        return 7\n    elif unit == "y":\n        return 365',
    ],
    allows: [
      'def size(n):\n    if n == 0:\n        return "none"\n    elif n < 9:\n        return "few"\n    elif n < 99:\n        return "many"',
    ],
    on: ['if_statement'],
    matches: (node) => {
      const subjects = firstBranches(node, 3)?.map(
        (branch) => returnedFirst(branch) && operands(conditionOf(branch), '==')[0],
      )
      return subjects !== undefined && allSame(subjects) && !elseOf(node)
    },
  },
  {
    id: 'hand-rolled-min-or-max',
    advice: true,
    why: 'Four lines pick the smaller or larger of two values, and the reader has to work out which.',
    better: 'Write `min(a, b)` or `max(a, b)`.',
    flags: ['if a < b:\n    low = a\nelse:\n    low = b'],
    allows: ['if a < b:\n    low = a\nelse:\n    low = 0'],
    on: ['if_statement'],
    matches: (node) => {
      const [left, right] = operands(conditionOf(node), '<', '<=', '>', '>=')
      const [chosen, otherwise] = left ? assignedEitherWay(node) : []
      return same(left, chosen) && same(right, otherwise)
    },
  },
  {
    id: 'ternary-with-equal-arms',
    advice: true,
    why: 'Both results are the same, so the condition decides nothing. One of them may be a slip.',
    better: 'Use the value alone, or correct the result that should differ.',
    flags: ['width = size if wide else size'],
    allows: ['width = size * 2 if wide else size'],
    on: ['conditional_expression'],
    matches: (node) => {
      const [chosen, , otherwise] = ternaryParts(node)
      return same(chosen, otherwise)
    },
  },
  {
    id: 'value-or-empty-container-ternary',
    advice: true,
    why: 'The value is named twice to say what `or` says.',
    better: 'Write `items or []`.',
    flags: ['rows = items if items else []', 'options = given if given else {}'],
    allows: ['rows = items if loaded else []', 'rows = items if items else [0]'],
    on: ['conditional_expression'],
    matches: (node) => {
      const fallback = fallbackOf(node)
      return is(fallback, 'list', 'dictionary') && fallback?.named.length === 0
    },
  },
]
