import { is, same, type SyntaxNode } from '../../syntax/node.ts'
import type { Rule } from '../rule.ts'
import { safeFallbackOf } from './exact/shapes.ts'
import { isMethodCall } from './match/calls.ts'
import { fallbackOf, ternaryParts, testedForNone } from './match/expressions.ts'
import { containing } from './match/search.ts'
import {
  assignedFirst,
  assignmentOf,
  comparisonOf,
  conditionOf,
  holds,
  returnedBy,
  returnedFirst,
} from './match/statements.ts'

const saysIsNone = containing(/is None/)
const saysNoneOrNot = containing(/is (?:not )?None/)

const followsResultOf = (statement: SyntaxNode, method: string): boolean =>
  isMethodCall(assignmentOf(statement.previous)?.child('right'), method)

export const none: Rule[] = [
  {
    id: 'fill-in-when-none',
    advice: false,
    why: 'It takes two lines to supply a default. This is the standard way to do it, and `or` would also replace `0` and empty values.',
    better: 'Put an immutable default in the signature; otherwise keep the test.',
    flags: ['if timeout is None:\n    timeout = 30'],
    allows: ['if timeout is None:\n    blocking = True'],
    on: ['if_statement'],
    matches: (node) => {
      const subject = testedForNone(conditionOf(node))
      return subject !== undefined && same(subject, assignedFirst(node)[0])
    },
  },
  {
    id: 'none-test-after-get',
    advice: false,
    why: 'A lookup and its test take two statements. That is the ordinary way to handle a missing key.',
    better: 'Pass a default to `get`, or index directly when the key must be there.',
    flags: ['user = users.get(name)\nif user is None:\n    register(name)'],
    allows: ['user = users.get(name)\nif user == guest:\n    register(name)'],
    on: ['if_statement'],
    matches: (node) => followsResultOf(node, 'get') && saysNoneOrNot(comparisonOf(node)),
  },
  {
    id: 'none-test-after-fetchone',
    advice: false,
    why: 'The same test tends to follow every query. A query can find nothing, so the test is usually right.',
    better: 'If many queries treat a missing row alike, share one function that fetches or raises.',
    flags: ['row = cursor.fetchone()\nif row is None:\n    create()'],
    allows: ['rows = cursor.fetchall()\nif rows is None:\n    create()'],
    on: ['if_statement'],
    matches: (node) => followsResultOf(node, 'fetchone') && saysIsNone(comparisonOf(node)),
  },
  {
    id: 'explicit-return-none',
    advice: false,
    why: 'A function returns `None` without being told to. PEP 8 still asks for the words where other paths return a value.',
    better: 'In a function that never returns a value, write a bare `return` or nothing.',
    flags: ['def close(file):\n    file.close()\n    return None'],
    allows: ['def empty():\n    return None, 0'],
    on: ['return_statement'],
    matches: (node) => node.text === 'return None',
  },
  {
    id: 'raise-when-none',
    advice: false,
    why: 'Such checks multiply when optional values travel far. Each one alone is ordinary validation.',
    better: 'Check once where the value comes in, and make it required from there on.',
    flags: ['if path is None:\n    raise ValueError("no path")'],
    allows: ['if path is not None:\n    raise ValueError("path given twice")'],
    on: ['if_statement'],
    matches: (node) => holds(node, 'raise_statement') && saysIsNone(comparisonOf(node)),
  },
  {
    id: 'ternary-on-is-none',
    advice: false,
    why: 'It is a longer form of `value or default`. It is also the correct one when `0` or an empty value must be kept.',
    better: 'Use `or` only when every false value should get the default.',
    flags: ['limit = 10 if given is None else given'],
    allows: ['limit = given if given is not None else 10'],
    on: ['conditional_expression'],
    matches: (node) => testedForNone(ternaryParts(node)[1]) !== undefined,
  },
  {
    id: 'none-in-none-out-guard',
    advice: false,
    why: 'Passing `None` along makes every caller test for it too. For a value that really is optional, it is ordinary.',
    better: 'Deal with the missing value where it first appears.',
    flags: ['def upper(text):\n    if text is None:\n        return None\n    return text.upper()'],
    allows: ['def upper(text):\n    if text is None:\n        return ""\n    return text.upper()'],
    on: ['if_statement'],
    matches: (node) => testedForNone(conditionOf(node)) !== undefined && is(returnedFirst(node), 'none'),
  },
  {
    id: 'two-not-none-tests-joined',
    advice: false,
    why: 'Values that are always tested together may belong in one object. Two such tests are ordinary, and type checkers follow them.',
    better: 'Group values that come and go together into one optional value.',
    flags: ['bounded = low is not None and high is not None'],
    allows: ['bounded = low is not None and high is None'],
    on: ['boolean_operator'],
    matches: containing(/is not None\s+(?:and|or)\s+[\p{L}\p{N}_]+\s+is not None/u),
  },
  {
    id: 'not-none-then-emptiness-test',
    advice: false,
    why: 'One truth test covers both `None` and empty. Often, though, the length is held against a limit, or `0` must pass, and both tests are needed.',
    better: 'When the question is only whether anything is there, write `if items:`.',
    flags: ['filled = items is not None and len(items) > 0', 'named = name is not None and name != ""'],
    allows: ['positive = count is not None and count > 0'],
    on: ['boolean_operator'],
    matches: containing(/is not None(?:(?!is not None).)*?(?:len\(|[!=]=\s*(?:""|''))/),
  },
  {
    id: 'return-value-or-none-ternary',
    advice: true,
    why: 'The value is named twice to turn an empty result into `None`.',
    better: 'Write `return value or None`.',
    flags: ['def label(text):\n    return text if text else None'],
    allows: ['def label(text):\n    return text.strip() if text else None'],
    spares: ['def line(file):\n    return file.readline() if file.readline() else None'],
    on: ['return_statement'],
    matches: (node) => is(fallbackOf(returnedBy(node)), 'none'),
    advises: (node) => is(safeFallbackOf(returnedBy(node)), 'none'),
  },
]
