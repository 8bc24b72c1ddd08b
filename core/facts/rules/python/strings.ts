import { same, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { isSpelled, type Rule } from '../rule.ts'
import { isText } from './exact/code.ts'
import { hasArgument, isCall, isMethodCall, passedTo, passedToMethod, receiverOf } from './match/calls.ts'
import { allSame, itemParts, operands } from './match/expressions.ts'
import { finder } from './match/search.ts'
import { assignedFirst, conditionOf, incrementParts } from './match/statements.ts'

const findQuotePlusStr = finder(/["']\s*\+\s*str\(/)

const isStrCall = (node: MaybeNode): boolean => passedTo(node, 'str') !== undefined

function addsStrCallToLiteral(node: SyntaxNode): boolean {
  const { source } = node.tree
  const quote = /["']/.test(source.charAt(node.start)) ? findQuotePlusStr(node, node.start + 1) : undefined
  return quote !== undefined && !source.slice(node.start, quote).includes('\n')
}

function stripsBothEnds(statement: SyntaxNode): boolean {
  const [starts, ends] = operands(conditionOf(statement), 'and')
  if (!same(passedToMethod(starts, 'startswith'), passedToMethod(ends, 'endswith'))) return false
  const [sliced, slice] = itemParts(assignedFirst(statement)[1])
  return slice?.text.replace(/\s/g, '') === '1:-1' && allSame([sliced, receiverOf(starts), receiverOf(ends)])
}

export const strings: Rule[] = [
  {
    id: 'str-call-in-f-string',
    advice: true,
    why: 'An f-string already turns its fields into text.',
    better: 'Write `f"{error}"`, or `f"{error!s}"` to insist on `str`.',
    flags: ['message = f"failed: {str(error)}"'],
    allows: ['message = f"failed: {str(error).lower()}"'],
    spares: ['cell = f"{str(path):>20}"', 'cell = f"{str(path)!r}"'],
    on: ['interpolation'],
    matches: (node) => isStrCall(node.child('expression')),
    advises: (node) => node.children.length === 3,
  },
  {
    id: 'literal-plus-str-call',
    advice: true,
    why: 'Quotes, plus signs and conversions break up the text being built.',
    better: 'Use an f-string: `f"line {number}"`.',
    flags: ['label = "line " + str(number)'],
    allows: ['label = "line " + name'],
    spares: ['label = "%s" % join(name + "a" + str(n), b).upper()', 'code = "x = \'a\' + str(n)" + end'],
    on: ['binary_operator'],
    matches: addsStrCallToLiteral,
    advises: (node) => {
      const [text, value] = operands(node, '+')
      return isText(text) && isStrCall(value)
    },
  },
  {
    id: 'two-str-calls-added',
    advice: true,
    why: 'Two conversions and a sum do the work of one f-string.',
    better: 'Write `f"{row}{column}"`.',
    flags: ['cell = str(row) + str(column)'],
    allows: ['cell = str(row + column)'],
    on: ['binary_operator'],
    matches: (node) => operands(node, '+').filter(isStrCall).length === 2,
  },
  {
    id: 'str-of-string-literal',
    advice: false,
    why: 'A text literal needs no conversion. The literal is usually bytes, though, and the call gives its printed form on purpose.',
    better: 'Use a text literal alone. To read bytes as text, call `.decode()`.',
    flags: ['name = str("guest")'],
    allows: ['name = str(data, encoding="utf-8")'],
    on: ['call'],
    matches: (node) => isCall(node, 'str') && hasArgument(node, 'string'),
  },
  {
    id: 'append-space-and-text',
    advice: false,
    why: 'Words added one at a time can be joined in one step. For a single optional suffix, this is ordinary.',
    better: 'In a loop, collect the words and write `" ".join(words)`.',
    flags: ['line += " " + word'],
    allows: ['line += word'],
    on: ['augmented_assignment'],
    matches: (node) => isSpelled(operands(incrementParts(node)[1], '+')[0], '" "'),
  },
  {
    id: 'join-of-list-literal',
    advice: false,
    why: 'A few fixed parts fit in an f-string. A list with one line of text per item, the usual hit, is easier to read as it is.',
    better: 'For two or three short parts, write `f"{host}:{port}"`.',
    flags: ['address = ":".join([host, port])'],
    allows: ['address = ":".join(parts)'],
    on: ['call'],
    matches: (node) => isMethodCall(node, 'join') && hasArgument(node, 'list'),
  },
  {
    id: 'hand-stripped-quotes',
    advice: false,
    why: 'Unquoting by hand ignores escapes. It is the right way to take off exactly one pair, which `strip` cannot do.',
    better: 'For a real quoted format, use its parser, such as `shlex` or `json`.',
    flags: ['if text.startswith("|") and text.endswith("|"):\n    text = text[1:-1]'],
    allows: ['if text.startswith("(") and text.endswith(")"):\n    text = text[1:-1]'],
    on: ['if_statement'],
    matches: stripsBothEnds,
  },
  {
    id: 'split-result-indexed-deep',
    advice: false,
    why: 'A bare position says nothing about what the field is. Unpacking would name it, but fails when the number of parts varies.',
    better: 'Use a parser for the format, where there is one.',
    flags: ['host = url.split("/")[2]'],
    allows: ['scheme = url.split(":")[0]', 'name = url.split("/")[-2]'],
    on: ['subscript'],
    matches: ({ children }) =>
      children.some((part) => isMethodCall(part, 'split')) &&
      children.some((part) => part.kind === 'integer' && Number(part.text) >= 2),
  },
]
