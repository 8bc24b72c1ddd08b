import { sumBy } from '../../../../model/collections.ts'
import { is, ofKind, type MaybeNode, type SyntaxNode } from '../../../syntax/node.ts'
import type { Rule } from '../../rule.ts'
import {
  between,
  bodyOf,
  equal,
  equalBodies,
  EXITS,
  exits,
  hasComment,
  hasEffect,
  hasOneBranch,
  isPath,
  isPure,
  isText,
  mayHold,
  onlyElseOf,
  soleStatement,
  statementAfter,
  statementBefore,
  testOf,
} from '../exact/code.ts'
import {
  areOppositeBooleans,
  assignedByBranching,
  runFrom,
  soleAssigned,
  soleReturned,
} from '../exact/shapes.ts'
import { itemParts, operands } from '../match/expressions.ts'
import { returnedBy } from '../match/statements.ts'

/** Tests that are longer than this together read better apart. */
const MAX_JOINED_LENGTH = 80

const joinsWell = (...tests: MaybeNode[]): boolean =>
  sumBy(tests, (test) => (test ? test.end - test.start : Infinity)) <= MAX_JOINED_LENGTH &&
  tests.every((test) => !mayHold(test, (part) => is(part, 'named_expression', 'or')))

/** A comment between the header and the body, or above the statement, gives it a reason of its own. */
const isExplained = (clause: SyntaxNode): boolean =>
  clause.children.some(({ isComment }) => isComment) || (clause.previous?.isComment ?? false)

const isGuard = (statement: MaybeNode): boolean =>
  is(statement, 'if_statement') && hasOneBranch(statement) && is(soleStatement(statement), ...EXITS)

/** The if or elif just before this elif or else. */
const branchBefore = (clause: SyntaxNode): MaybeNode =>
  ofKind(statementBefore(clause), 'elif_clause') ?? ofKind(clause.parent, 'if_statement')

const MIN_COPIED_VALUES = 4

/** The dict of `if x is not None: table["x"] = x`. */
function tableGivenOptionalValue(statement: MaybeNode): MaybeNode {
  const [tested, none] = hasOneBranch(statement) ? operands(testOf(statement), 'is not') : []
  const [target, value] = soleAssigned(tested && statement)
  const [table, key] = itemParts(target)
  return is(none, 'none') && isText(key) && isPath(value) && equal(tested, value) ? table : undefined
}

export const needlessBranches: Rule[] = [
  {
    id: 'collapsible-nested-ifs',
    advice: true,
    reviewOnly: true,
    why: 'The outer `if` holds only the inner one, so two levels say one condition.',
    better: 'Join the conditions with `and`.',
    flags: ['if user:\n    if user.active:\n        greet(user)'],
    allows: [
      'if user:\n    log(user)\n    if user.active:\n        greet(user)',
      'if user:\n    if user.active:\n        greet(user)\nelse:\n    stop()',
      'if user:\n    # Guests have no name.\n    if user.name:\n        greet(user)',
      'if user or guest:\n    if ready:\n        greet(user)',
    ],
    on: ['if_statement'],
    matches: (node) => {
      const inner = ofKind(soleStatement(node), 'if_statement')
      return (
        inner !== undefined &&
        hasOneBranch(node) &&
        hasOneBranch(inner) &&
        !node.children.some(({ isComment }) => isComment) &&
        joinsWell(testOf(node), testOf(inner))
      )
    },
    focus: (node) => between(node, testOf(soleStatement(node)) ?? node),
  },
  {
    id: 'identical-branches',
    advice: true,
    reviewOnly: true,
    why: 'This branch does exactly what the one before it does.',
    better: 'Join the conditions with `or`, or drop the test that decides nothing.',
    flags: ['if a:\n    run()\nelse:\n    run()', 'if a:\n    run()\nelif b:\n    run()\nelse:\n    stop()'],
    allows: [
      'if a:\n    say("a\\n")\nelse:\n    say("b\\n")',
      'if a:\n    run()\nelif b:\n    stop()\nelse:\n    run()',
      'if a:\n    run()\nelif b:\n    # Until b has its own.\n    run()',
    ],
    on: ['elif_clause', 'else_clause'],
    matches: (node) => {
      const earlier = branchBefore(node)
      if (
        !earlier ||
        !equalBodies(earlier, node) ||
        hasComment(node) ||
        hasComment(earlier.child('consequence'))
      )
        return false
      return (
        !isExplained(earlier) &&
        !isExplained(node) &&
        (is(node, 'else_clause') || joinsWell(testOf(earlier), testOf(node)))
      )
    },
  },
  {
    id: 'guard-with-same-result',
    advice: true,
    reviewOnly: true,
    why: 'The guard leaves with the same result as the line after it, so its test decides nothing.',
    better: 'Remove the guard, or correct the result that should differ.',
    flags: ['def size(rows):\n    if not rows:\n        return 0\n    return 0'],
    allows: [
      'def size(rows):\n    if not rows:\n        return 0\n    return len(rows)',
      'def save(row):\n    if write(row):\n        return None\n    return None',
    ],
    on: ['if_statement'],
    matches: (node) =>
      isGuard(node) && equal(soleStatement(node), statementAfter(node)) && isPure(testOf(node)),
  },
  {
    id: 'empty-branch',
    advice: true,
    reviewOnly: true,
    why: 'The branch does nothing.',
    better: 'Remove it.',
    flags: ['if ready:\n    start()\nelse:\n    pass', 'if ready:\n    pass'],
    allows: [
      'if ready:\n    start()\nelse:\n    pass  # The timer starts it.',
      'if ready:\n    pass\nelif late:\n    warn()',
      'if start():\n    pass',
    ],
    on: ['if_statement', 'elif_clause', 'else_clause'],
    matches: (node) => {
      const isLast = is(node, 'if_statement') ? hasOneBranch(node) : !statementAfter(node)
      return (
        isLast &&
        is(soleStatement(node), 'pass_statement') &&
        !hasComment(node) &&
        !isExplained(node) &&
        !mayHold(node, hasEffect)
      )
    },
  },
  {
    id: 'last-guard-returning-booleans',
    advice: true,
    reviewOnly: true,
    why: 'Three lines return a condition or its opposite.',
    better: 'Return the condition, with `not` or `bool()` where needed.',
    flags: ['def adult(age):\n    if age >= 18:\n        return True\n    return False'],
    allows: [
      'def ready(job):\n    if job.held:\n        return False\n    if job.late:\n        return False\n    return True',
      'def save(row):\n    if row:\n        write(row)\n        return True\n    return False',
    ],
    on: ['if_statement'],
    matches: (node) => {
      const last = statementAfter(node)
      // The last of a row of checks reads best in the form of the others.
      const endsRow = is(statementBefore(node), 'if_statement', 'for_statement')
      return (
        isGuard(node) &&
        !endsRow &&
        areOppositeBooleans(soleReturned(node), returnedBy(last)) &&
        node.next === last &&
        !hasComment(node)
      )
    },
    focus: (node) => between(node, statementAfter(node) ?? node),
  },
  {
    id: 'if-assigning-booleans',
    advice: true,
    reviewOnly: true,
    why: 'Four lines store a condition or its opposite.',
    better: 'Assign the condition, with `not` or `bool()` where needed.',
    flags: ['if age >= 18:\n    adult = True\nelse:\n    adult = False'],
    allows: ['if age >= 18:\n    adult = True\nelse:\n    minor = False'],
    on: ['if_statement'],
    matches: (node) => areOppositeBooleans(...assignedByBranching(node)),
  },
  {
    id: 'branches-ending-alike',
    advice: true,
    reviewOnly: true,
    why: 'Both branches end with the same statement.',
    better: 'Write it once, after the `if`.',
    flags: ['if late:\n    warn()\n    save(job)\nelse:\n    start()\n    save(job)'],
    allows: [
      'if late:\n    warn()\n    save(job)\nelif held:\n    wait()\nelse:\n    start()\n    save(job)',
      'if late:\n    warn()\n    save(job)\nelse:\n    start()\n    save(copy)',
    ],
    on: ['if_statement'],
    matches: (node) => {
      const otherwise = onlyElseOf(node)
      return (
        equal(bodyOf(node).at(-1), bodyOf(otherwise).at(-1)) && !equalBodies(node, otherwise) && !exits(node)
      )
    },
    focus: (node) => bodyOf(onlyElseOf(node)).at(-1) ?? node,
  },
  {
    id: 'optional-values-copied-one-by-one',
    advice: true,
    reviewOnly: true,
    why: 'One test and one store are written out again for each value.',
    better: 'Put the values in a dict, and keep those that are not `None` in one comprehension.',
    flags: [
      'if a is not None:\n    query["a"] = a\nif b is not None:\n    query["b"] = b\nif c is not None:\n    query["c"] = c\nif d is not None:\n    query["d"] = d',
    ],
    allows: [
      'if a is not None:\n    query["a"] = a\nif b is not None:\n    query["b"] = b\nif c is not None:\n    query["c"] = c',
      'if a is not None:\n    query["a"] = str(a)\nif b is not None:\n    query["b"] = str(b)\nif c is not None:\n    query["c"] = str(c)\nif d is not None:\n    query["d"] = str(d)',
    ],
    on: ['if_statement'],
    matches: (node) => runFrom(node, tableGivenOptionalValue).length >= MIN_COPIED_VALUES,
    focus: (node) => between(node, runFrom(node, tableGivenOptionalValue).at(-1) ?? node),
  },
]
