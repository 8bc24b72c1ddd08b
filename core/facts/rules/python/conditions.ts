import { is, ofKind, same, textMatches, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { isSpelled, type Rule } from '../rule.ts'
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
  },
  {
    id: 'equals-boolean-literal',
    advice: true,
    why: 'A boolean is already its own test.',
    better: 'Write `if done:` or `if not done:`. Use `is True` when only the boolean itself will do.',
    flags: ['if done == True:\n    stop()'],
    allows: ['if done is True:\n    stop()'],
    on: ['comparison_operator'],
    matches: containing(/==\s*(?:True|False)/),
  },
  {
    id: 'ternary-yielding-booleans',
    advice: true,
    why: 'The expression turns a condition into the boolean that it already is.',
    better: 'Use the condition itself, with `not` or `bool()` where needed.',
    flags: ['adult = True if age >= 18 else False', 'minor = False if age >= 18 else True'],
    allows: ['adult = True if age >= 18 else None'],
    on: ['conditional_expression'],
    matches: (node) => yieldsTrueOrFalse(node) || yieldsFalseOrTrue(node),
  },
  {
    id: 'true-in-if-false-in-else',
    advice: true,
    why: 'The branches only hand back the outcome of the test.',
    better: 'Return the condition.',
    flags: ['def adult(age):\n    if age >= 18:\n        return True\n    else:\n        return False'],
    allows: ['def adult(age):\n    if age >= 18:\n        return True\n    else:\n        return ask(age)'],
    on: ['if_statement'],
    matches: (node) => returnsFalse(elseOf(node)) && returnsTrue(node),
  },
  {
    id: 'if-else-returning-opposite-booleans',
    advice: true,
    why: 'Four lines return a condition or its opposite.',
    better: 'Write `return condition` or `return not condition`.',
    flags: ['def minor(age):\n    if age >= 18:\n        return False\n    else:\n        return True'],
    allows: ['def minor(age):\n    if age >= 18:\n        return False\n    else:\n        return None'],
    on: ['if_statement'],
    matches: (node) => {
      const results = [returnedFirst(node), returnedFirst(directElseOf(node))]
      return results.some((result) => is(result, 'true')) && results.some((result) => is(result, 'false'))
    },
  },
  {
    id: 'length-compared-with-zero',
    advice: true,
    why: 'An empty collection is already false, so counting it adds nothing.',
    better: 'Write `if not items:` or `if items:`. Arrays and data frames are the exception.',
    flags: ['if len(items) == 0:\n    stop()'],
    allows: ['if len(items) == 1:\n    stop()'],
    on: ['comparison_operator'],
    matches: ({ children }) =>
      children.some((side) => isCall(side, 'len')) && children.some((side) => isSpelled(side, '0')),
  },
  {
    id: 'length-tested-for-nonempty',
    advice: true,
    why: 'A collection with anything in it is already true.',
    better: 'Write `if items:`.',
    flags: ['if len(items) > 0:\n    show(items)', 'if len(items) >= 1:\n    show(items)'],
    allows: ['if len(items) > 1:\n    show(items)'],
    on: ['comparison_operator'],
    matches: (node) =>
      node.children.some((side) => textMatches(ofKind(side, 'call'), /^len\(/)) && testsForSome(node),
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
    flags: ['found = has("a") or has("b") or has("c") or has("d")'],
    allows: ['found = has("a") or has("b") or has("c") or lacks("d")'],
    on: ['boolean_operator'],
    matches: orsOneCalleeFourTimes,
  },
  {
    id: 'unchained-range-comparison',
    advice: true,
    why: 'The middle value is named twice, which hides that this is a test for a range.',
    better: 'Chain the comparisons: `low <= x < high`.',
    flags: ['inside = low <= x and x < high', 'inside = high > x and x >= low'],
    allows: ['ahead = low <= x and y < high', 'peak = before < x and x > after'],
    on: ['boolean_operator'],
    matches: (node) => {
      const [left, right] = operands(node, 'and')
      const chains = (...operators: string[]): boolean =>
        same(operands(left, ...operators)[1], operands(right, ...operators)[0])
      return chains('<', '<=') || chains('>', '>=')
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
