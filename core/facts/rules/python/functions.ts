import { is, ofKind, only, same, type SyntaxNode } from '../../syntax/node.ts'
import type { Rule } from '../rule.ts'
import { doesNothing, isPath, mayHold, partsOf, passedIn, unwrapped } from './exact/code.ts'
import { basesOf, classOf, decoratorsOf, parametersOf, workOf } from './exact/definitions.ts'
import { countUses } from './exact/names.ts'
import { argumentsOf, calleeOf, isCall } from './match/calls.ts'
import { isName } from './match/expressions.ts'
import { holds } from './match/statements.ts'

/** Kept for later, a lambda looks its function up afresh at each call, and fixes how many arguments it takes. */
const isUsedAtOnce = ({ parent }: SyntaxNode): boolean =>
  isCall(parent?.parent, 'map', 'filter') ||
  (is(parent, 'keyword_argument') && isName(parent?.child('name'), 'key'))

export const functions: Rule[] = [
  {
    id: 'lambda-that-only-forwards',
    advice: true,
    why: 'The lambda passes its argument to a function that could be given directly.',
    better: 'Pass the function itself: `key=len`.',
    flags: ['words.sort(key=lambda word: len(word))'],
    allows: ['words.sort(key=lambda word: len(word.strip()))'],
    spares: [
      'words.sort(key=lambda word: word.count(word))',
      'button.connect(lambda event: self.handler(event))',
      'rows = map(lambda row: parser()(row), lines)',
    ],
    on: ['lambda'],
    matches: (node) =>
      same(
        ofKind(only(node.child('parameters')?.named), 'identifier'),
        only(argumentsOf(node.child('body'))),
      ),
    advises: (node) => {
      const callee = calleeOf(node.child('body'))
      const [parameter] = passedIn(node.child('body'))
      return (
        isPath(callee) && parameter !== undefined && countUses(parameter, node) === 2 && isUsedAtOnce(node)
      )
    },
  },
  {
    id: 'lambda-called-at-once',
    advice: true,
    why: 'A function is made only to be called on the spot.',
    better: 'Write the expression itself, with a variable for any value that it uses twice.',
    flags: ['area = (lambda side: side * side)(width)'],
    allows: ['areas = map(lambda side: side * side, widths)'],
    spares: ['getter = (lambda n: lambda: n)(index)'],
    on: ['call'],
    matches: (node) => is(only(ofKind(calleeOf(node), 'parenthesized_expression')?.named), 'lambda'),
    advises: (node) =>
      !mayHold(partsOf(unwrapped(calleeOf(node))).at(-1), (part) => is(part, 'lambda', 'yield')),
  },
  {
    id: 'init-with-pass',
    advice: true,
    why: 'A class needs no constructor that does nothing.',
    better: 'Delete it.',
    flags: ['class Parser:\n    def __init__(self):\n        pass'],
    allows: ['class Parser:\n    def close(self):\n        pass'],
    spares: [
      'class Fake(Parser):\n    def __init__(self):\n        pass',
      'class Parser:\n    def __init__(self, *options):\n        pass',
      'class Parser:\n    def __init__(self):\n        self.depth = 0\n        pass',
    ],
    on: ['function_definition'],
    matches: (node) => isName(node.child('name'), '__init__') && holds(node, 'pass_statement'),
    advises: (node) => {
      const owner = classOf(node)
      const takesNothing = parametersOf(node).length === 1 && decoratorsOf(node).length === 0
      return (
        owner !== undefined && basesOf(owner).length === 0 && takesNothing && doesNothing(only(workOf(node)))
      )
    },
  },
]
