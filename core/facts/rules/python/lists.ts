import { ofKind, same, type MaybeNode } from '../../syntax/node.ts'
import { isSpelled, type Rule } from '../rule.ts'
import { firstLineOf } from './exact/code.ts'
import { hasArgument, isCall, isMethodCall, passedTo, passedToMethod, receiverOf } from './match/calls.ts'
import { isName, operands } from './match/expressions.ts'
import { expressionOf, incrementedIn } from './match/statements.ts'

const isAppend = (statement: MaybeNode): boolean => isMethodCall(expressionOf(statement), 'append')

/** The `x` of `x.name`. */
const ownerOf = (node: MaybeNode, name: string): MaybeNode =>
  node?.kind === 'attribute' && isName(node.child('attribute'), name) ? node.child('object') : undefined

export const lists: Rule[] = [
  {
    id: 'list-literal-as-argument',
    advice: false,
    why: 'Passing a list is ordinary code. SlopCodeBench aimed this rule at `set([...])` but flags every such call, and its published means depend on that.',
    better: 'For `set([1, 2])`, write `{1, 2}`. Leave other calls as they are.',
    flags: ['primes = set([2, 3, 5])', 'run(["git", "status"])'],
    allows: ['run(args=["git", "status"])', 'run(("git", "status"))'],
    on: ['call'],
    matches: (node) => hasArgument(node, 'list'),
  },
  {
    id: 'frozenset-of-list',
    advice: false,
    why: 'The list exists only to be frozen. A frozenset has no literal, so some collection must be passed, and a list is as good as any.',
    better: 'Pass a set literal or a generator if you prefer.',
    flags: ['VOWELS = frozenset(["a", "e"])'],
    allows: ['VOWELS = frozenset({"a", "e"})'],
    on: ['call'],
    matches: (node) => isCall(node, 'frozenset') && hasArgument(node, 'list', 'list_comprehension'),
  },
  {
    id: 'sorted-of-list-call',
    advice: true,
    why: '`sorted` takes any iterable and makes its own list.',
    better: 'Write `sorted(names)`.',
    flags: ['ordered = sorted(list(names))'],
    allows: ['ordered = sorted(set(names))'],
    on: ['call'],
    matches: (node) => passedTo(passedTo(node, 'sorted'), 'list') !== undefined,
    focus: firstLineOf,
  },
  {
    id: 'back-to-back-appends',
    advice: false,
    why: 'Appends in a row can be one `extend`. They often go to different lists, or build text a line at a time, which reads well.',
    better: 'For a long run on one list, use `extend` or a list literal.',
    flags: ['lines.append(title)\nlines.append(rule)'],
    allows: ['lines.append(title)\nlines.extend(body)'],
    on: ['expression_statement'],
    matches: (node) => isAppend(node) && isAppend(node.previous),
  },
  {
    id: 'append-token-then-advance',
    advice: false,
    why: 'A tokenizer that records a token and steps forward by hand may repeat both lines in every branch. Written once, they are ordinary.',
    better: 'Where the pair recurs, give it one method, such as `self.emit(token)`.',
    flags: ['self.tokens.append(token)\nself.pos += 1'],
    allows: ['self.tokens.append(token)\nself.pos += len(token)'],
    on: ['expression_statement'],
    matches: (node) => {
      const call = expressionOf(node)
      if (!passedToMethod(call, 'append')) return false
      const [position, step] = incrementedIn(node.next)
      return isSpelled(step, '1') && same(ownerOf(receiverOf(call), 'tokens'), ownerOf(position, 'pos'))
    },
  },
  {
    id: 'list-rebuilt-to-add-one',
    advice: false,
    why: 'The whole list is copied to add one item. That is often deliberate, to leave a list that others hold unchanged.',
    better: 'When nothing else refers to the list, write `items.append(item)`.',
    flags: ['items = items + [item]'],
    allows: ['longer = items + [item]', 'items = items + [first, second]'],
    on: ['assignment'],
    matches: (node) => {
      const [list, added] = operands(node.child('right'), '+')
      return (
        ofKind(added, 'list')?.named.length === 1 && !node.child('type') && same(node.child('left'), list)
      )
    },
  },
  {
    id: 'unpack-five-or-more',
    advice: false,
    why: 'Five values by position are easy to mix up. Often the tuple comes from a library or a pattern match, and unpacking is how its parts get names.',
    better: 'If the tuple is your own, return a `NamedTuple` or a dataclass.',
    flags: ['year, month, day, hour, minute = parts'],
    allows: ['year, month, day, hour = parts'],
    on: ['assignment'],
    matches: (node) => (ofKind(node.child('left'), 'pattern_list')?.named.length ?? 0) >= 5,
  },
]
