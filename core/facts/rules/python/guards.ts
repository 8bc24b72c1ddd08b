import { is, ofKind, same, textMatches, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import type { Rule } from '../rule.ts'
import { argumentsOf, isDottedCall } from './match/calls.ts'
import { containing } from './match/search.ts'
import {
  comparisonOf,
  conditionOf,
  elseOf,
  expressionOf,
  holds,
  holdsReturn,
  previousIf,
  returnedFirst,
  returnsFalse,
  returnsTrue,
  statementsOf,
} from './match/statements.ts'

const mentionsError = containing(/error|Error|ERROR/)

const comparedNames = (statement: MaybeNode): SyntaxNode[] =>
  comparisonOf(statement)?.children.filter((operand) => operand.kind === 'identifier') ?? []

const isValidateCall = (statement: MaybeNode): boolean =>
  textMatches(ofKind(expressionOf(statement), 'call'), /^validate_/)

function searchedText(statement: MaybeNode): MaybeNode {
  const test = conditionOf(statement)
  const passed = isDottedCall(test, 're', 'search') ? argumentsOf(test) : []
  return passed.length === 2 ? passed[1] : undefined
}

export const guards: Rule[] = [
  {
    id: 'if-holding-else-less-if',
    advice: false,
    why: 'Two nested tests can sometimes be one. Most cannot, because the outer branch does other work too, and that work is flagged with them.',
    better: 'When the inner `if` is all that the outer one holds, join the conditions with `and`.',
    flags: ['if user:\n    if user.active:\n        greet(user)'],
    allows: ['if user:\n    if user.active:\n        greet(user)\n    else:\n        remind(user)'],
    on: ['if_statement'],
    matches: (node) => statementsOf(node).some((inner) => inner.kind === 'if_statement' && !elseOf(inner)),
  },
  {
    id: 'name-then-attribute-guard-nest',
    advice: false,
    why: 'Three levels of indentation go to checking that an object and its attribute are there. When each level has work of its own, they cannot be merged.',
    better:
      'Join the tests, as in `if user and user.address and ...`, or leave early when a part is missing.',
    flags: ['if user:\n    if user.address:\n        if user.address.city:\n            ship(user)'],
    allows: ['if user:\n    if order.address:\n        if order.paid:\n            ship(user)'],
    on: ['if_statement'],
    matches: (node) => {
      const name = ofKind(conditionOf(node), 'identifier')
      const testsAttribute = (inner: SyntaxNode): boolean =>
        ofKind(conditionOf(inner), 'attribute')?.children.some((part) => same(part, name)) ?? false
      return (
        name !== undefined &&
        statementsOf(node).some((inner) => testsAttribute(inner) && holds(inner, 'if_statement'))
      )
    },
  },
  {
    id: 'negated-guard-that-exits',
    advice: false,
    why: 'Many guards can be a sign of defending against cases that never occur. One guard is simply the usual way to leave early.',
    better: 'Keep the guard, unless the callers or the code below already deal with that case.',
    flags: ['def total(items):\n    if not items:\n        return 0\n    return sum(items)'],
    allows: ['if not items:\n    warn()', 'if key not in table:\n    raise KeyError(key)'],
    on: ['if_statement'],
    matches: (node) =>
      is(conditionOf(node), 'not_operator') && holds(node, 'return_statement', 'raise_statement'),
  },
  {
    id: 'guard-returning-true',
    advice: false,
    why: 'A row of such guards spells out one `or`. On its own, it is an ordinary early exit.',
    better: 'When only `return False` follows, return the condition itself, or use `any(...)`.',
    flags: ['def may_edit(user):\n    if user.admin:\n        return True\n    return user.owner'],
    allows: ['def role(user):\n    if user.admin:\n        return "admin"'],
    on: ['if_statement'],
    matches: (node) => returnsTrue(node) && !elseOf(node),
  },
  {
    id: 'negated-guard-returning-false',
    advice: false,
    why: 'A row of such guards spells out one `and`. With long conditions, the guards are often the clearer form.',
    better: 'When the tests are short, return them joined by `and`, or use `all(...)`.',
    flags: ['def ready(job):\n    if not job.paid:\n        return False\n    return job.packed'],
    allows: ['def ready(job):\n    if job.cancelled:\n        return False\n    return job.packed'],
    on: ['if_statement'],
    matches: (node) => is(conditionOf(node), 'not_operator') && returnsFalse(node) && !elseOf(node),
  },
  {
    id: 'return-the-tested-value',
    advice: false,
    why: 'Testing a value in order to return it can be said with `or`. When several steps follow, or inside a loop, the early return is ordinary.',
    better: 'When one more return is all that follows, write `return value or fallback`.',
    flags: ['def title(page):\n    if page.title:\n        return page.title\n    return page.path'],
    allows: ['def title(page):\n    if page.title:\n        return page.title.strip()'],
    on: ['if_statement'],
    matches: (node) => same(returnedFirst(node), conditionOf(node)),
  },
  {
    id: 'repeat-test-after-returning-if',
    advice: false,
    why: 'One name is compared again and again. A few early returns in a row read well, and the `elif` form is flagged too.',
    better: 'When the row grows long and only maps values to results, look them up in a dict.',
    flags: ['def sign(n):\n    if n < 0:\n        return -1\n    if n > 0:\n        return 1'],
    allows: ['def pick(a, b):\n    if a < 0:\n        return b\n    if b > 0:\n        return a'],
    on: ['if_statement'],
    matches: (node) => {
      const earlier = previousIf(node)
      if (!holds(earlier, 'return_statement')) return false
      const [name] = comparedNames(node)
      return comparedNames(earlier).some((other) => same(other, name))
    },
  },
  {
    id: 'adjacent-ifs-returning-errors',
    advice: false,
    why: 'Checks that each return an error pile up. Each usually has its own message, so they seldom merge.',
    better:
      'Move a long row into a validator that raises, and turn the exception into a result in one place.',
    flags: [
      'def save(form):\n    if form.empty:\n        return error("empty")\n    if form.stale:\n        return error("stale")',
    ],
    allows: [
      'def save(form):\n    if form.empty:\n        return error("empty")\n    if form.valid:\n        return store(form)',
    ],
    on: ['if_statement'],
    matches: (node) => holdsReturn(previousIf(node), mentionsError) && holdsReturn(node, mentionsError),
  },
  {
    id: 'adjacent-regex-tests-same-result',
    advice: false,
    why: 'Two searches of the same text lead to the same result. Joined, their groups and flags would interfere, and two short patterns often read better.',
    better: 'For many patterns, loop over them with `any(...)`.',
    flags: [
      'def kind(line):\n    if re.search("fail", line):\n        return "bad"\n    if re.search("abort", line):\n        return "bad"',
    ],
    allows: [
      'def kind(line):\n    if re.search("fail", line):\n        return "bad"\n    if re.search("done", line):\n        return "good"',
    ],
    on: ['if_statement'],
    matches: (node) =>
      same(searchedText(node), searchedText(previousIf(node))) &&
      same(returnedFirst(node), returnedFirst(node.previous)),
  },
  {
    id: 'back-to-back-validate-calls',
    advice: false,
    why: 'A list of validation calls may be repeated wherever the data arrives. Written once, it is plain and clear.',
    better: 'If the same list stands in several places, give it one function or a schema.',
    flags: ['validate_name(form)\nvalidate_email(form)'],
    allows: ['validate_name(form)\nsave(form)'],
    on: ['expression_statement'],
    matches: (node) => isValidateCall(node) && isValidateCall(node.previous),
  },
]
