import { is, only, type MaybeNode, type SyntaxNode } from '../../../syntax/node.ts'
import { isSpelled, type Rule } from '../../rule.ts'
import {
  calledName,
  equal,
  firstLineOf,
  isLiteral,
  isPure,
  isText,
  mayHold,
  passedIn,
} from '../exact/code.ts'
import { typeTestedBy } from '../exact/outcomes.ts'
import { isCheap, safeFallbackOf } from '../exact/shapes.ts'
import { isMethodCall, receiverOf } from '../match/calls.ts'
import { operands } from '../match/expressions.ts'

const hasField = (text: SyntaxNode): boolean =>
  mayHold(text, (part) => is(part, 'interpolation', 'escape_interpolation'))

/** What `x == "a"`, `isinstance(x, A)` or `x.startswith("a")` asks about, and how. */
function questionIn(test: MaybeNode): [subject: MaybeNode, kind: string] {
  const [compared, value] = operands(test, '==')
  if (isLiteral(value)) return [compared, '==']
  if (typeTestedBy(test)) return [typeTestedBy(test), 'isinstance']
  const isAffix = isMethodCall(test, 'startswith', 'endswith') && isText(only(passedIn(test)))
  return [isAffix ? receiverOf(test) : undefined, calledName(test)]
}

function asksOneQuestionTwice(node: SyntaxNode): boolean {
  const [left, right] = operands(node, 'or')
  const [subject, kind] = questionIn(right)
  const [earlierSubject, earlierKind] = questionIn(operands(left, 'or')[1] ?? left)
  return kind === earlierKind && equal(subject, earlierSubject) && isPure(subject)
}

export const needlessExpressions: Rule[] = [
  {
    id: 'f-string-without-fields',
    advice: true,
    reviewOnly: true,
    why: 'The `f` makes the reader look for a field, and there is none. Perhaps one was forgotten.',
    better: 'Drop the `f`.',
    flags: ['print(f"Done.")'],
    allows: ['print(f"{count} done.")', 'print(f"Done: " f"{count}")', 'print(f"{{}}")'],
    on: ['string', 'concatenated_string'],
    matches: (node) =>
      !is(node.parent, 'concatenated_string') &&
      /^r?f/i.test(node.tree.source.slice(node.start, node.start + 2)) &&
      !hasField(node),
    focus: firstLineOf,
  },
  {
    id: 'long-equality-chain',
    advice: true,
    reviewOnly: true,
    why: 'One value is named again for each thing that it is held against.',
    better: 'Ask once: `x in ("a", "b")`, `isinstance(x, (A, B))` or `x.startswith(("a", "b"))`.',
    flags: [
      'if mode == "r" or mode == "w":\n    start()',
      'number = isinstance(x, int) or isinstance(x, float)',
      'web = url.startswith("http:") or url.startswith("https:")',
    ],
    allows: [
      'if mode == "r" or kind == "w":\n    start()',
      'odd = url.startswith("/") or url.endswith("/")',
      'if read() == "a" or read() == "b":\n    stop()',
    ],
    on: ['boolean_operator'],
    matches: (node) =>
      asksOneQuestionTwice(node) && !(node.children[0] && asksOneQuestionTwice(node.children[0])),
    focus: (node) => node.children.at(-1) ?? node,
  },
  {
    id: 'ternary-repeating-its-test',
    advice: true,
    reviewOnly: true,
    why: 'The value is named twice to say what `or` says.',
    better: 'Write `name or "guest"`.',
    flags: ['label = name if name else "guest"'],
    allows: ['label = name if name is not None else "guest"', 'row = read() if read() else None'],
    on: ['conditional_expression'],
    matches: (node) => {
      const fallback = safeFallbackOf(node)
      // These two forms have rules of their own.
      const isTaken =
        isSpelled(fallback, '[]', '{}') || (is(fallback, 'none') && is(node.parent, 'return_statement'))
      return fallback !== undefined && !isTaken
    },
  },
  {
    id: 'fallback-given-twice',
    advice: true,
    reviewOnly: true,
    why: '`or` already covers a missing key, so the default in `get` adds nothing.',
    better: 'Write `config.get("tags") or []`.',
    flags: ['tags = config.get("tags", []) or []'],
    allows: ['tags = config.get("tags", ["misc"]) or []', 'tags = config.get("tags") or []'],
    on: ['boolean_operator'],
    matches: (node) => {
      const [lookup, fallback] = operands(node, 'or')
      return isMethodCall(lookup, 'get') && isCheap(fallback) && equal(passedIn(lookup)[1], fallback)
    },
  },
]
