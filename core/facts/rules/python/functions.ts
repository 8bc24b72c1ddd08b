import { is, ofKind, only, same } from '../../syntax/node.ts'
import type { Rule } from '../rule.ts'
import { argumentsOf, calleeOf } from './match/calls.ts'
import { isName } from './match/expressions.ts'
import { holds } from './match/statements.ts'

export const functions: Rule[] = [
  {
    id: 'lambda-that-only-forwards',
    advice: true,
    why: 'The lambda passes its argument to a function that could be given directly.',
    better: 'Pass the function itself: `key=len`.',
    flags: ['words.sort(key=lambda word: len(word))'],
    allows: ['words.sort(key=lambda word: len(word.strip()))'],
    on: ['lambda'],
    matches: (node) =>
      same(
        ofKind(only(node.child('parameters')?.named), 'identifier'),
        only(argumentsOf(node.child('body'))),
      ),
  },
  {
    id: 'lambda-called-at-once',
    advice: true,
    why: 'A function is made only to be called on the spot.',
    better: 'Write the expression itself, with a variable for any value that it uses twice.',
    flags: ['area = (lambda side: side * side)(width)'],
    allows: ['areas = map(lambda side: side * side, widths)'],
    on: ['call'],
    matches: (node) => is(only(ofKind(calleeOf(node), 'parenthesized_expression')?.named), 'lambda'),
  },
  {
    id: 'init-with-pass',
    advice: true,
    why: 'A class needs no constructor that does nothing.',
    better: 'Delete it, unless it is there to switch off the constructor of a parent.',
    flags: ['class Parser:\n    def __init__(self):\n        pass'],
    allows: ['class Parser:\n    def close(self):\n        pass'],
    on: ['function_definition'],
    matches: (node) => isName(node.child('name'), '__init__') && holds(node, 'pass_statement'),
  },
]
