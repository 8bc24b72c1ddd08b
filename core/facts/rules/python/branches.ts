import { is, same, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import type { Rule } from '../rule.ts'
import {
  between,
  equal,
  hasComment,
  isEmptyContainer,
  isLiteral,
  isPath,
  isPure,
  onlyElseOf,
  partsOf,
  soleStatement,
  testOf,
} from './exact/code.ts'
import { assignedByBranching, isCheap, safeFallbackOf, soleReturned } from './exact/shapes.ts'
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

function isTableOfValues(ladder: SyntaxNode): boolean {
  const [subject] = operands(testOf(ladder), '==')
  return [ladder, ...elifsOf(ladder)].every((branch) => {
    const [tested, key] = operands(testOf(branch), '==')
    return (
      equal(tested, subject) &&
      isPure(tested) &&
      (isLiteral(key) || isPath(key)) &&
      isCheap(soleReturned(branch))
    )
  })
}

const repeatingElifOf = (statement: SyntaxNode): MaybeNode =>
  elifsOf(statement).find((elif) => equal(testOf(elif), testOf(statement)))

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
    spares: [
      'if cached:\n    pass\nelif stale:\n    refresh()\nelse:\n    load()',
      'if cached:\n    pass  # Another worker fills it.\nelse:\n    load()',
      'if cached:\n    pass\n    return\nelse:\n    load()',
    ],
    on: ['if_statement'],
    matches: (node) =>
      elseOf(node) !== undefined && holds(node, 'pass_statement') && !holds(node, 'expression_statement'),
    advises: (node) =>
      is(soleStatement(node), 'pass_statement') &&
      onlyElseOf(node) !== undefined &&
      !hasComment(node.child('consequence')) &&
      !node.children.some(({ isComment }) => isComment),
    focus: (node) => between(node, soleStatement(node) ?? node),
  },
  {
    id: 'elif-repeats-if-condition',
    advice: true,
    why: 'The `if` has already taken every case that this `elif` tests for, so its branch cannot run.',
    better: 'Delete the dead branch, or correct its condition.',
    flags: ['if mode == "r":\n    read()\nelif mode == "r":\n    write()'],
    allows: ['if mode == "r":\n    read()\nelif mode == "w":\n    write()'],
    spares: [
      'if end == "a\\n":\n    one()\nelif end == "b\\n":\n    two()',
      'if accept(","):\n    one()\nelif accept(","):\n    two()',
    ],
    on: ['if_statement'],
    matches: (node) => elifsOf(node).some((elif) => same(conditionOf(elif), conditionOf(node))),
    advises: (node) => repeatingElifOf(node) !== undefined && isPure(testOf(node)),
    focus: (node) => repeatingElifOf(node) ?? node,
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
    spares: [
      'def act(verb):\n    if verb == "a":\n        return add()\n    elif verb == "d":\n        return drop()\n    elif verb == "l":\n        return show()',
    ],
    on: ['if_statement'],
    matches: (node) => {
      const subjects = firstBranches(node, 3)?.map(
        (branch) => returnedFirst(branch) && operands(conditionOf(branch), '==')[0],
      )
      return subjects !== undefined && allSame(subjects) && !elseOf(node)
    },
    advises: isTableOfValues,
  },
  {
    id: 'hand-rolled-min-or-max',
    advice: true,
    why: 'Four lines pick the smaller or larger of two values, and the reader has to work out which.',
    better: 'Write `min(a, b)` or `max(a, b)`.',
    flags: ['if a < b:\n    low = a\nelse:\n    low = b'],
    allows: ['if a < b:\n    low = a\nelse:\n    low = 0'],
    spares: [
      'if a < b:\n    low = a\n    swapped = False\nelse:\n    low = b',
      'if roll() < b:\n    low = roll()\nelse:\n    low = b',
    ],
    on: ['if_statement'],
    matches: (node) => {
      const [left, right] = operands(conditionOf(node), '<', '<=', '>', '>=')
      const [chosen, otherwise] = left ? assignedEitherWay(node) : []
      return same(left, chosen) && same(right, otherwise)
    },
    advises: (node) => {
      const sides = operands(testOf(node), '<', '<=', '>', '>=')
      const values = assignedByBranching(node)
      return sides.every((side, position) => isPure(side) && equal(side, values[position]))
    },
  },
  {
    id: 'ternary-with-equal-arms',
    advice: true,
    why: 'Both results are the same, so the condition decides nothing. One of them may be a slip.',
    better: 'Use the value alone, or correct the result that should differ.',
    flags: ['width = size if wide else size'],
    allows: ['width = size * 2 if wide else size'],
    spares: [
      "x = 'yes\\n' if a else 'no\\n'",
      'x = f"{n:.1f}" if a else f"{n:.3f}"',
      'x = size if advance() else size',
    ],
    on: ['conditional_expression'],
    matches: (node) => {
      const [chosen, , otherwise] = ternaryParts(node)
      return same(chosen, otherwise)
    },
    advises: (node) => {
      const [chosen, condition, otherwise] = partsOf(node)
      return equal(chosen, otherwise) && isPure(condition)
    },
  },
  {
    id: 'value-or-empty-container-ternary',
    advice: true,
    why: 'The value is named twice to say what `or` says.',
    better: 'Write `items or []`.',
    flags: ['rows = items if items else []', 'options = given if given else {}'],
    allows: ['rows = items if loaded else []', 'rows = items if items else [0]'],
    spares: ['rows = queue.pop() if queue.pop() else []'],
    on: ['conditional_expression'],
    matches: (node) => {
      const fallback = fallbackOf(node)
      return is(fallback, 'list', 'dictionary') && fallback?.named.length === 0
    },
    advises: (node) => isEmptyContainer(safeFallbackOf(node)),
  },
]
