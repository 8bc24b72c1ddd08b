import { sumBy } from '../../../../model/collections.ts'
import { is, ofKind, textMatches, type MaybeNode, type SyntaxNode } from '../../../syntax/node.ts'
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
  isPure,
  mayHold,
  onlyElseOf,
  soleStatement,
  statementAfter,
  statementBefore,
  testOf,
} from '../exact/code.ts'
import { areOppositeBooleans, assignedByBranching, soleReturned } from '../exact/shapes.ts'
import { receiverOf } from '../match/calls.ts'
import { expressionOf, returnedBy } from '../match/statements.ts'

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

/** Cases of one value, or long bodies. Short branches under unrelated tests are separate reasons, and read best apart. */
const areCases = (earlier: SyntaxNode, branch: SyntaxNode): boolean =>
  bodyOf(branch).length > 1 ||
  [earlier, branch].every((one) => textMatches(testOf(one), /^(?:isinstance\(|[\w.]+ (?:==|in) )/))

/** Calls on one object, as in code that writes text or instructions, are read as a whole. */
function endsSequence(branch: SyntaxNode): boolean {
  const [before, last] = bodyOf(branch)
    .slice(-2)
    .map((step) => receiverOf(expressionOf(step)))
  return equal(before, last)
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
    flags: [
      'if a:\n    run()\nelse:\n    run()',
      'if a == 1:\n    run()\nelif a == 2:\n    run()\nelse:\n    stop()',
    ],
    allows: [
      'if a:\n    say("a\\n")\nelse:\n    say("b\\n")',
      'if a:\n    run()\nelif b:\n    stop()\nelse:\n    run()',
      'if is_entry(path):\n    keep(path)\nelif is_test(path):\n    keep(path)',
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
        (is(node, 'else_clause') || (areCases(earlier, node) && joinsWell(testOf(earlier), testOf(node))))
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
      isGuard(node) &&
      equal(soleStatement(node), statementAfter(node)) &&
      isPure(testOf(node)) &&
      // The last of several guards completes a list of cases.
      !is(statementBefore(node), 'if_statement'),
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
      'if late:\n    out.emit(DUP)\n    out.emit(POP)\nelse:\n    out.emit(ADD)\n    out.emit(POP)',
    ],
    on: ['if_statement'],
    matches: (node) => {
      const otherwise = onlyElseOf(node)
      return (
        equal(bodyOf(node).at(-1), bodyOf(otherwise).at(-1)) &&
        !equalBodies(node, otherwise) &&
        !exits(node) &&
        !endsSequence(node)
      )
    },
    focus: (node) => bodyOf(onlyElseOf(node)).at(-1) ?? node,
  },
]
