import { is, only, same, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { isSpelled, type Rule } from '../rule.ts'
import { lastNameOf } from './exact/code.ts'
import { functionAround, nameOf } from './exact/definitions.ts'
import { argumentsOf, isDottedCall, isMethodCall, passedTo } from './match/calls.ts'
import { operands } from './match/expressions.ts'
import { assignedFirst, conditionOf, firstBranches } from './match/statements.ts'

const nests = (call: SyntaxNode, outer: string, inner: string): boolean =>
  passedTo(passedTo(call, outer), inner) !== undefined

const nestsEitherWay = (call: SyntaxNode, a: string, b: string): boolean =>
  nests(call, a, b) || nests(call, b, a)

const passedToJson = (call: MaybeNode, name: string): MaybeNode =>
  isDottedCall(call, 'json', name) ? only(argumentsOf(call)) : undefined

/** The text and the target of a branch such as `if text == 'true': target = True`. */
function parsedIn(branch: MaybeNode, word: 'true' | 'false'): MaybeNode[] {
  const [text, literal] = operands(conditionOf(branch), '==')
  if (!isSpelled(literal, `'${word}'`)) return []
  const [target, value] = assignedFirst(branch)
  return is(value, word) ? [text, target] : []
}

/** Unless a name says that it is a copy, the round trip may be there to leave only plain JSON values. */
const COPY = /copy|copied|clone|backup|snapshot/i

export const conversions: Rule[] = [
  {
    id: 'stacked-conversions',
    advice: false,
    why: 'One of two conversions may be idle. Usually both matter: `str(int(x))` drops the fraction before printing.',
    better: 'Remove the inner call if the result is the same without it.',
    flags: ['items = list(tuple(rows))', 'label = str(int(ratio))'],
    allows: ['items = list(set(rows))'],
    on: ['call'],
    matches: (node) =>
      nestsEitherWay(node, 'str', 'int') ||
      nestsEitherWay(node, 'str', 'float') ||
      nestsEitherWay(node, 'list', 'tuple'),
  },
  {
    id: 'int-of-float',
    advice: false,
    why: 'For whole numbers the detour is idle and can lose digits. It is the usual way to read text such as "3.0".',
    better: 'Write `int(text)` when the text never has a fraction.',
    flags: ['count = int(float(text))'],
    allows: ['count = int(float(text) * 100)'],
    on: ['call'],
    matches: (node) => nests(node, 'int', 'float'),
  },
  {
    id: 'int-float-either-way',
    advice: false,
    why: 'A number goes through two types. That is ordinarily done on purpose, to drop its fraction.',
    better: 'Say the rounding by name, with `math.trunc` or `round`.',
    flags: ['whole = float(int(price))', 'count = int(float(text))'],
    allows: ['whole = float(round(price))'],
    on: ['call'],
    matches: (node) => nestsEitherWay(node, 'int', 'float'),
  },
  {
    id: 'hand-parsed-true-false',
    advice: false,
    why: 'Two branches spell out a table of two words. They leave any other word alone, which a lookup would not.',
    better: 'Where several places read such words, share one function.',
    flags: ["if text == 'true':\n    value = True\nelif text == 'false':\n    value = False"],
    allows: ["if text == 'true':\n    value = True\nelif text == 'null':\n    value = None"],
    on: ['if_statement'],
    matches: (node) => {
      const [text, target] = parsedIn(node, 'true')
      const [otherText, otherTarget] = text ? parsedIn(firstBranches(node, 2)?.[1], 'false') : []
      return same(text, otherText) && same(target, otherTarget)
    },
  },
  {
    id: 'dot-test-then-float',
    advice: false,
    why: 'Looking for a full stop is a guess at the type of a number. It is often meant to keep out `1e3`, `inf` and `nan`, which `float` accepts.',
    better: 'When every form of number should pass, try `int(text)`, and fall back to `float(text)`.',
    flags: ["if '.' in text:\n    number = float(text)"],
    allows: ["if '.' in text:\n    parts = text.split('.')"],
    on: ['if_statement'],
    matches: (node) => {
      const [dot, text] = operands(conditionOf(node), 'in')
      return isSpelled(dot, "'.'") && same(passedTo(assignedFirst(node)[1], 'float'), text)
    },
  },
  {
    id: 'json-round-trip-copy',
    advice: true,
    why: 'Copying through JSON hides the intent, and quietly turns tuples into lists and keys into strings.',
    better: 'Write `copy.deepcopy(value)`.',
    flags: ['backup = json.loads(json.dumps(config))'],
    allows: ['plain = json.loads(json.dumps(config, default=str))'],
    spares: ['plain = json.loads(json.dumps(model))'],
    on: ['call'],
    matches: (node) => passedToJson(passedToJson(node, 'loads'), 'dumps') !== undefined,
    advises: (node) => COPY.test(`${lastNameOf(node.parent?.child('left'))} ${nameOf(functionAround(node))}`),
  },
  {
    id: 'read-result-passed-to-call',
    advice: false,
    why: 'Handing on what was read is ordinary code. SlopCodeBench aimed this rule at `json.loads(file.read())` but flags any callee.',
    better: 'For JSON, write `json.load(file)`. Leave other calls as they are.',
    flags: ['config = json.loads(file.read())', 'digest.update(file.read())'],
    allows: ['config = json.load(file)'],
    on: ['call'],
    matches: (node) => argumentsOf(node).some((argument) => isMethodCall(argument, 'read')),
  },
]
