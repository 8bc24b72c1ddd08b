import { ofKind, only, same, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import type { Rule } from '../rule.ts'
import { headerOf, passedIn } from './exact/code.ts'
import { countUses } from './exact/names.ts'
import { isDictLike } from './exact/values.ts'
import { argumentsOf, isCall, isDottedCall, isMethodCall, passedTo, viewedBy } from './match/calls.ts'
import { isItemOf, isName, operands, simpleComprehension } from './match/expressions.ts'
import { containing } from './match/search.ts'
import { iterableOf } from './match/statements.ts'

const saysIn = containing(/\sin\s/)

/** The two targets of `for key, value in table.items()`. */
function itemTargets(loop: SyntaxNode): MaybeNode[] {
  const targets = viewedBy(iterableOf(loop), 'items') && ofKind(loop.child('left'), 'pattern_list')?.named
  return targets?.length === 2 ? targets : []
}

function rebuildsInKeyOrder(node: SyntaxNode): boolean {
  const parts = simpleComprehension(node, 'dictionary_comprehension')
  if (!parts || parts.filter) return false
  const { element, target, iterable } = parts
  const container = viewedBy(passedTo(iterable, 'sorted'), 'keys')
  const value = element.child('value')
  return same(element.child('key'), target) && isItemOf(only(argumentsOf(value)) ?? value, container, target)
}

const isKeysOfDict = (node: MaybeNode): boolean => isDictLike(viewedBy(node, 'keys'))

const neverReadsBlank = (loop: SyntaxNode): boolean =>
  itemTargets(loop).every((target) => !target || !isName(target, '_') || countUses(target, loop) === 1)

export const dictViews: Rule[] = [
  {
    id: 'list-of-keys-view',
    advice: true,
    why: 'A dict already yields its keys.',
    better: 'Write `list(table)`.',
    flags: ['names = list(users.keys())'],
    allows: ['people = list(users.values())'],
    spares: ['columns = list(row.keys())', 'names = list(shelf.keys("user:*"))'],
    on: ['call'],
    matches: (node) =>
      isCall(node, 'list') && argumentsOf(node).some((argument) => isMethodCall(argument, 'keys')),
    advises: (node) => isKeysOfDict(only(passedIn(node))),
  },
  {
    id: 'sorted-of-keys-view',
    advice: true,
    why: 'Sorting a dict sorts its keys, so `.keys()` adds nothing.',
    better: 'Write `sorted(table)`.',
    flags: ['names = sorted(users.keys())'],
    allows: ['pairs = sorted(users.items())'],
    spares: ['columns = sorted(row.keys())'],
    on: ['call'],
    matches: (node) => viewedBy(passedTo(node, 'sorted'), 'keys') !== undefined,
    advises: (node) => isKeysOfDict(only(passedIn(node))),
  },
  {
    id: 'membership-in-keys-view',
    advice: true,
    why: '`in` on a dict already looks at its keys.',
    better: 'Write `key in table`.',
    flags: ['known = name in users.keys()'],
    allows: ['alike = users.keys() == admins.keys()'],
    spares: ['known = "id" in row.keys()', 'seen = users.keys() in views'],
    on: ['comparison_operator'],
    matches: (node) => node.children.some((side) => isMethodCall(side, 'keys')) && saysIn(node),
    advises: (node) => isKeysOfDict(operands(node, 'in', 'not in')[1]),
  },
  {
    id: 'loop-over-keys-view',
    // Many objects have `keys()` and do not iterate over them.
    advice: false,
    why: 'A loop over a dict already goes through its keys.',
    better: 'Write `for key in table:`, or use `.items()` when the values are needed too.',
    flags: ['for name in users.keys():\n    print(name)'],
    allows: ['for user in users.values():\n    print(user)'],
    on: ['for_statement'],
    matches: (node) => viewedBy(iterableOf(node), 'keys') !== undefined,
  },
  {
    id: 'items-loop-ignoring-key',
    advice: true,
    why: 'The loop asks for keys and throws them away.',
    better: 'Loop over `.values()`.',
    flags: ['for _, user in users.items():\n    print(user)'],
    allows: ['for _, user in pairs:\n    print(user)'],
    spares: ['for _, user in users.items():\n    print(_, user)'],
    on: ['for_statement'],
    matches: (node) => isName(itemTargets(node)[0], '_'),
    advises: neverReadsBlank,
    focus: headerOf,
  },
  {
    id: 'items-loop-ignoring-value',
    advice: true,
    why: 'The loop asks for values and throws them away.',
    better: 'Loop over the dict itself.',
    flags: ['for name, _ in users.items():\n    print(name)'],
    allows: ['for name, user in users.items():\n    print(name, user)'],
    spares: ['for name, _ in users.items():\n    print(name, _)'],
    on: ['for_statement'],
    matches: (node) => isName(itemTargets(node)[1], '_'),
    advises: (node) => neverReadsBlank(node) && isDictLike(viewedBy(iterableOf(node), 'items')),
    focus: headerOf,
  },
  {
    id: 'fromkeys-with-value',
    advice: false,
    why: 'Every key gets the very same object, which surprises when it is a list. With a number or a string, this is the best form.',
    better: 'For a mutable value, write `{key: [] for key in keys}`.',
    flags: ['groups = dict.fromkeys(names, [])'],
    allows: ['ordered = dict.fromkeys(names)'],
    on: ['call'],
    matches: (node) => isDottedCall(node, 'dict', 'fromkeys') && argumentsOf(node).length === 2,
  },
  {
    id: 'dict-rebuilt-in-key-order',
    advice: true,
    why: 'The keys are listed, sorted and then each looked up again.',
    better: 'Go through `sorted(table.items())`, or pass `sort_keys=True` when the order is for JSON.',
    flags: [
      'ordered = {key: table[key] for key in sorted(table.keys())}',
      'ordered = {key: tidy(table[key]) for key in sorted(table.keys())}',
    ],
    allows: ['picked = {key: table[key] for key in sorted(wanted.keys())}'],
    on: ['dictionary_comprehension'],
    matches: rebuildsInKeyOrder,
  },
]
