import { is, ofKind, same, textMatches, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { isSpelled, type Rule } from '../rule.ts'
import { equal, headerOf, isPath, isPure, lastNameOf, onlyElseOf, partsOf } from './exact/code.ts'
import { isBranchTest } from './exact/outcomes.ts'
import { areOppositeBooleans, soleReturned } from './exact/shapes.ts'
import { mayBeArray, typeOf } from './exact/values.ts'
import { calleeOf, isCall, passedTo } from './match/calls.ts'
import { allSame, operands } from './match/expressions.ts'
import { containing } from './match/search.ts'
import {
  conditionOf,
  directElseOf,
  elseOf,
  returnedFirst,
  returnsFalse,
  returnsTrue,
} from './match/statements.ts'

const testsForSome = containing(/>\s*0|!=\s*0|>=\s*1/)
const yieldsTrueOrFalse = containing(/True\s+if(?:(?!True\s+if).)*?else\s+False/)
const yieldsFalseOrTrue = containing(/False\s+if(?:(?!False\s+if).)*?else\s+True/)

function orsOneCalleeFourTimes(node: SyntaxNode): boolean {
  const [firstThree, fourth] = operands(node, 'or')
  const [firstTwo, third] = operands(firstThree, 'or')
  const [first, second] = operands(firstTwo, 'or')
  return allSame([first, second, third, fourth].map(calleeOf))
}

/** The fourth comma of a list is its ninth child, unless a comment comes first. */
const hasFourCommas = (list: MaybeNode): boolean =>
  list?.kind === 'list' && [2, 4, 6, 8].every((position) => is(list.children[position], ','))

const BOOLEAN_NAME = /^_?(?:is|has|can|should)_/

/** Outside a condition the result may be an array or a query. `None == False` fails where `not None` holds. */
function comparesBooleanNeedlessly(node: SyntaxNode): boolean {
  const [subject, literal] = operands(node, '==')
  if (!is(literal, 'true', 'false')) return false
  if (typeOf(subject)?.name === 'bool') return true
  const isNamedAsBoolean = BOOLEAN_NAME.test(lastNameOf(calleeOf(subject) ?? subject))
  return isBranchTest(node) && (isNamedAsBoolean || (is(literal, 'true') && isPath(subject)))
}

/** Whether the test is `len(x)` against the bound, where the truth of `x` would do. */
function testsTruthByLength(node: SyntaxNode, bound: string, ...operators: string[]): boolean {
  const [length, number] = operands(node, ...operators)
  const items = passedTo(length, 'len')
  return (
    items !== undefined &&
    isSpelled(number, bound) &&
    !mayBeArray(items) &&
    (isBranchTest(node) || node.field === 'condition')
  )
}

const returnsByBranching = (statement: SyntaxNode, first: string, second: string): boolean =>
  is(soleReturned(statement), first) && is(soleReturned(onlyElseOf(statement)), second)

export const conditions: Rule[] = [
  {
    id: 'any-bool-call',
    advice: false,
    why: 'A test needs no `bool()`. Most calls stand where a real boolean is stored or returned, and there it is needed.',
    better: 'Drop the call only where the value is used as a condition.',
    flags: ['has_items = bool(items)'],
    allows: ['has_items: bool = check(items)'],
    on: ['call'],
    matches: (node) => isCall(node, 'bool'),
  },
  {
    id: 'if-on-bool-call',
    advice: true,
    why: '`if` already takes the truth of its condition.',
    better: 'Write `if items:`.',
    flags: ['if bool(items):\n    show(items)'],
    allows: ['if any(items):\n    show(items)'],
    on: ['if_statement'],
    matches: (node) => passedTo(conditionOf(node), 'bool') !== undefined,
    focus: headerOf,
  },
  {
    id: 'bool-call-inside-and-or-condition',
    advice: true,
    why: 'In a condition, `and` and `or` already take the truth of each side.',
    better: 'Write `if ready and items:`.',
    flags: ['if ready and bool(items):\n    show(items)'],
    allows: ['if ready and bool(items) != wanted:\n    show(items)'],
    on: ['if_statement'],
    matches: (node) =>
      ofKind(conditionOf(node), 'boolean_operator')?.children.some((side) => passedTo(side, 'bool')) ?? false,
    focus: headerOf,
  },
  {
    id: 'equals-boolean-literal',
    advice: true,
    why: 'A boolean is already its own test.',
    better: 'Write `if done:` or `if not done:`.',
    flags: ['if done == True:\n    stop()'],
    allows: ['if done is True:\n    stop()'],
    spares: [
      'rows = query.filter(User.active == True)',
      'paid = orders[orders["paid"] == True]',
      'if answer == False:\n    stop()',
      'if options.get("tls") == True:\n    start()',
      'found = "== True" in line',
    ],
    on: ['comparison_operator'],
    matches: containing(/==\s*(?:True|False)/),
    advises: comparesBooleanNeedlessly,
  },
  {
    id: 'ternary-yielding-booleans',
    advice: true,
    why: 'The expression turns a condition into the boolean that it already is.',
    better: 'Use the condition itself, with `not` or `bool()` where needed.',
    flags: ['adult = True if age >= 18 else False', 'minor = False if age >= 18 else True'],
    allows: ['adult = True if age >= 18 else None'],
    spares: ['state = True if on else False if off else None'],
    on: ['conditional_expression'],
    matches: (node) => yieldsTrueOrFalse(node) || yieldsFalseOrTrue(node),
    advises: (node) => {
      const [chosen, , otherwise] = partsOf(node)
      return areOppositeBooleans(chosen, otherwise)
    },
  },
  {
    id: 'true-in-if-false-in-else',
    advice: true,
    why: 'The branches only hand back the outcome of the test.',
    better: 'Return the condition, in `bool()` if it may be another kind of value.',
    flags: ['def adult(age):\n    if age >= 18:\n        return True\n    else:\n        return False'],
    allows: ['def adult(age):\n    if age >= 18:\n        return True\n    else:\n        return ask(age)'],
    spares: [
      'def save(row):\n    if row:\n        write(row)\n        return True\n    else:\n        return False',
      'def save(row):\n    if row:\n        return True, row\n    else:\n        return False, None',
      'def ok(n):\n    if n > 9:\n        return True\n    elif n:\n        return ask(n)\n    else:\n        return False',
    ],
    on: ['if_statement'],
    matches: (node) => returnsFalse(elseOf(node)) && returnsTrue(node),
    advises: (node) => returnsByBranching(node, 'true', 'false'),
  },
  {
    id: 'if-else-returning-opposite-booleans',
    advice: true,
    why: 'Four lines return a condition or its opposite.',
    better: 'Write `return not condition`.',
    flags: ['def minor(age):\n    if age >= 18:\n        return False\n    else:\n        return True'],
    allows: ['def minor(age):\n    if age >= 18:\n        return False\n    else:\n        return None'],
    spares: ['def adult(age):\n    if age >= 18:\n        return True\n    else:\n        return False'],
    on: ['if_statement'],
    matches: (node) => {
      const results = [returnedFirst(node), returnedFirst(directElseOf(node))]
      return results.some((result) => is(result, 'true')) && results.some((result) => is(result, 'false'))
    },
    advises: (node) => returnsByBranching(node, 'false', 'true'),
  },
  {
    id: 'length-compared-with-zero',
    advice: true,
    why: 'An empty collection is already false, so counting it adds nothing.',
    better: 'Write `if not items:`. Arrays and data frames are the exception.',
    flags: ['if len(items) == 0:\n    stop()'],
    allows: ['if len(items) == 1:\n    stop()'],
    spares: [
      'import numpy\nif len(points) == 0:\n    stop()',
      'if len(df) == 0:\n    stop()',
      'empty = len(items) == 0',
      'if len(items) > 0:\n    show(items)',
    ],
    on: ['comparison_operator'],
    matches: ({ children }) =>
      children.some((side) => isCall(side, 'len')) && children.some((side) => isSpelled(side, '0')),
    advises: (node) => testsTruthByLength(node, '0', '=='),
  },
  {
    id: 'length-tested-for-nonempty',
    advice: true,
    why: 'A collection with anything in it is already true.',
    better: 'Write `if items:`. Arrays and data frames are the exception.',
    flags: ['if len(items) > 0:\n    show(items)', 'if len(items) >= 1:\n    show(items)'],
    allows: ['if len(items) > 1:\n    show(items)'],
    spares: [
      'if len(items) >= 10:\n    show(items)',
      'if len(items) > 0.5 * size:\n    show(items)',
      'filled = len(items) > 0',
      'import pandas\nif len(rows) > 0:\n    show(rows)',
    ],
    on: ['comparison_operator'],
    matches: (node) =>
      node.children.some((side) => textMatches(ofKind(side, 'call'), /^len\(/)) && testsForSome(node),
    advises: (node) => testsTruthByLength(node, '0', '>', '!=') || testsTruthByLength(node, '1', '>='),
  },
  {
    id: 'empty-string-test-then-and-or',
    advice: false,
    why: 'A test for the empty string can often be a plain truth test. It is needed where `0` or `None` must be told apart from it.',
    better: 'When any false value will do, write `not text`.',
    flags: ['missing = name == "" or name is None'],
    allows: ['missing = name == "-" or name is None'],
    on: ['boolean_operator'],
    matches: containing(/==\s*(?:""|'')\s+(?:or|and)/),
  },
  {
    id: 'same-call-ored-four-times',
    advice: true,
    why: 'One call is written four times over, and only its arguments change.',
    better: 'Loop over the arguments with `any(...)`, or pass a tuple where the function takes one.',
    flags: ['if has("a") or has("b") or has("c") or has("d"):\n    stop()'],
    allows: ['found = has("a") or has("b") or has("c") or lacks("d")'],
    spares: ['home = env("A") or env("B") or env("C") or env("D")'],
    on: ['boolean_operator'],
    matches: orsOneCalleeFourTimes,
    advises: isBranchTest,
  },
  {
    id: 'unchained-range-comparison',
    advice: true,
    why: 'The middle value is named twice, which hides that this is a test for a range.',
    better: 'Chain the comparisons: `low <= x < high`.',
    flags: ['inside = low <= x and x < high', 'inside = high > x and x >= low'],
    allows: ['ahead = low <= x and y < high', 'peak = before < x and x > after'],
    spares: ['inside = low <= roll() and roll() < high'],
    on: ['boolean_operator'],
    matches: (node) => {
      const [left, right] = operands(node, 'and')
      const chains = (...operators: string[]): boolean =>
        same(operands(left, ...operators)[1], operands(right, ...operators)[0])
      return chains('<', '<=') || chains('>', '>=')
    },
    advises: (node) => {
      const [left, right] = operands(node, 'and')
      const middle = partsOf(left)[1]
      return equal(middle, partsOf(right)[0]) && isPure(middle)
    },
  },
  {
    id: 'membership-in-long-list',
    advice: false,
    why: 'A long list of choices inside a test may deserve a name. A handful of literals reads well and costs nothing.',
    better: 'Keep the choices in a named set when they are many or used twice.',
    flags: ['vowel = letter in ["a", "e", "i", "o", "u"]'],
    allows: ['vowel = letter in {"a", "e", "i", "o", "u"}', 'bit = digit in [0, 1]'],
    on: ['comparison_operator'],
    matches: (node) => hasFourCommas(operands(node, 'in')[1]),
  },
]
