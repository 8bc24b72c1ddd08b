import { ofKind, same, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { isSpelled, type Rule } from '../rule.ts'
import { between, equal, hasOneBranch, soleStatement, statementBefore, testOf } from './exact/code.ts'
import { isAsync } from './exact/definitions.ts'
import { countUses } from './exact/names.ts'
import { awaits } from './exact/shapes.ts'
import { typeOf } from './exact/values.ts'
import { isMethodCall, passedTo, passedToMethod, receiverOf, viewedBy } from './match/calls.ts'
import { looksLikeEmptyDict, looksLikeEmptyList, operands } from './match/expressions.ts'
import { precededBy } from './match/search.ts'
import {
  assignedIn,
  assignmentOf,
  assignsWithSubscript,
  conditionOf,
  expressionOf,
  incrementedIn,
  iterableOf,
  openingOf,
  statementsOf,
} from './match/statements.ts'

const nameOf = (node: MaybeNode): string | undefined => ofKind(node, 'identifier')?.text

/** Tests whether a name was set to an empty container, and then filled by the next loop, before this one. */
function filledEarlier(
  looksEmpty: (value: MaybeNode) => boolean,
  containerFilledBy: (node: SyntaxNode) => MaybeNode,
): (loop: SyntaxNode, container: MaybeNode) => boolean {
  const wasFilled = precededBy(function* (statements) {
    const emptied = new Set<string | undefined>()
    for (const statement of statements) {
      const assignment = assignmentOf(statement)
      if (assignment && looksEmpty(assignment.child('right'))) emptied.add(nameOf(assignment.child('left')))
      if (statement.kind !== 'for_statement' || emptied.size === 0) continue
      for (const name of statement.subtree.map(containerFilledBy).map(nameOf)) {
        if (name && emptied.has(name)) yield [name, statement]
      }
      emptied.clear()
    }
  })
  return (loop, container) => container?.kind === 'identifier' && wasFilled(loop, container.text)
}

const isFilledDict = filledEarlier(looksLikeEmptyDict, (node) =>
  ofKind(ofKind(node, 'assignment')?.child('left'), 'subscript')?.child('value'),
)

const isFilledList = filledEarlier(looksLikeEmptyList, (node) =>
  isMethodCall(node, 'append') ? receiverOf(node) : undefined,
)

const copyKey = (copy: SyntaxNode, original: SyntaxNode): string =>
  `${copy.text}=${original.text}`.replace(/\s/g, '')

const wasCopied = precededBy(function* (statements) {
  for (const statement of statements) {
    const [copy, value] = assignedIn(statement)
    const original = passedTo(value, 'list')
    if (copy && original) yield [copyKey(copy, original), statement]
  }
})

function removesFromCopy(loop: SyntaxNode): boolean {
  const test = openingOf(loop)
  const target = loop.child('left')
  if (!same(operands(conditionOf(test), 'in')[0], target)) return false
  const removal = expressionOf(openingOf(test))
  const copy = receiverOf(removal)
  const original = iterableOf(loop)
  return (
    !!copy &&
    !!original &&
    same(passedToMethod(removal, 'remove'), target) &&
    wasCopied(loop, copyKey(copy, original))
  )
}

/** What a loop first adds to a total that the statement before it set to 0. */
function addedFromZero(loop: SyntaxNode): MaybeNode {
  const [total, start] = assignedIn(loop.previous)
  const [target, amount] = incrementedIn(openingOf(loop))
  return isSpelled(start, '0') && same(total, target) ? amount : undefined
}

function onlyFillsSet(loop: SyntaxNode): boolean {
  const call = expressionOf(soleStatement(loop))
  const set = receiverOf(call)
  return (
    set !== undefined &&
    typeOf(set)?.name === 'set' &&
    countUses(set, loop) === 1 &&
    hasOneBranch(loop) &&
    !awaits(loop)
  )
}

export const accumulation: Rule[] = [
  {
    id: 'loop-that-appends',
    advice: false,
    why: 'A loop that only builds a list can be a comprehension. Most of these do several things for each item, and would read worse as one.',
    better: 'When the append is all that the body does, write `[f(x) for x in items]`.',
    flags: ['for user in users:\n    names.append(user.name)'],
    allows: ['for user in users:\n    if user.active:\n        names.append(user.name)'],
    on: ['for_statement'],
    matches: (node) => statementsOf(node).some((inner) => isMethodCall(expressionOf(inner), 'append')),
  },
  {
    id: 'loop-appending-its-own-item',
    advice: false,
    why: 'The loop may only be copying items. Most of these go on to use the growing list, as a window or a buffer.',
    better: 'When the append is all that the body does, write `result.extend(items)`.',
    flags: ['for row in rows:\n    result.append(row)'],
    allows: ['for row in rows:\n    result.append(row.id)'],
    on: ['for_statement'],
    matches: (node) => same(passedToMethod(expressionOf(openingOf(node)), 'append'), node.child('left')),
  },
  {
    id: 'loop-opening-with-add',
    advice: true,
    why: 'The loop fills a set one item at a time.',
    better: 'Use a set comprehension, or `seen.update(...)`.',
    flags: ['def names(users):\n    seen = set()\n    for user in users:\n        seen.add(user.name)'],
    allows: ['for user in users:\n    table.add(user.name, user.age)'],
    spares: [
      'for user in users:\n    session.add(user)',
      'def names(users):\n    seen = set()\n    for user in users:\n        seen.add(user.name)\n        greet(user)',
    ],
    on: ['for_statement'],
    matches: (node) => passedToMethod(expressionOf(openingOf(node)), 'add') !== undefined,
    advises: onlyFillsSet,
  },
  {
    id: 'loop-with-subscript-assignment',
    advice: false,
    why: 'A loop that only fills a dict can be a comprehension. This also flags any loop that merely reads an item into a name.',
    better: 'When the store is all that the body does, write `{key(x): x for x in items}`.',
    flags: [
      'for user in users:\n    by_id[user.id] = user',
      'for row in rows:\n    name = row[0]\n    greet(name)',
    ],
    allows: ['for word in words:\n    counts[word] += 1'],
    on: ['for_statement'],
    matches: assignsWithSubscript,
  },
  {
    id: 'loop-with-plus-equals',
    advice: false,
    why: 'Text built up with `+=` can be joined in one step. This also flags every counter and offset, which are ordinary.',
    better: 'Use `"".join(...)` for text and `sum(...)` for a plain total.',
    flags: ['for word in words:\n    text += word'],
    allows: ['for price in prices:\n    budget -= price'],
    on: ['for_statement'],
    matches: (node) => statementsOf(node).some((inner) => incrementedIn(inner).length > 0),
  },
  {
    id: 'zero-then-accumulate-loop',
    advice: false,
    why: 'A variable and a loop may only be working out a sum. Often the body also uses the running total, which `sum` cannot give.',
    better: 'When only the final total matters, write `sum(item.price for item in items)`.',
    flags: ['total = 0\nfor item in items:\n    total += item.price'],
    allows: ['total = 0\nfor item in items:\n    total = max(total, item.price)'],
    on: ['for_statement'],
    matches: (node) => addedFromZero(node) !== undefined,
  },
  {
    id: 'zero-then-count-loop',
    advice: true,
    why: 'The loop keeps its own count of the items.',
    better: 'Use `len(items)`, or `sum(1 for _ in items)` for an iterator.',
    flags: ['count = 0\nfor item in items:\n    count += 1'],
    allows: ['count = 0\nfor item in items:\n    count += item.quantity'],
    spares: [
      'count = 0\nfor item in items:\n    count += 1\n    if item.last:\n        count = 0',
      'count = 0\nasync for item in items:\n    count += 1',
    ],
    on: ['for_statement'],
    matches: (node) => isSpelled(addedFromZero(node), '1'),
    advises: (node) => soleStatement(node) !== undefined && hasOneBranch(node) && !isAsync(node),
    focus: (node) => between(node.previous, node),
  },
  {
    id: 'loop-over-just-filled-dict',
    advice: false,
    why: 'One loop fills a dict and another goes through it. Grouping works this way: no group is complete until the first loop ends.',
    better: 'If each entry is final as soon as it is stored, do the work in the first loop.',
    flags: [
      'sizes = {}\nfor path in paths:\n    sizes[path] = size(path)\nfor path, n in sizes.items():\n    print(path, n)',
    ],
    allows: [
      'sizes = load()\nfor path in paths:\n    sizes[path] = size(path)\nfor path, n in sizes.items():\n    print(path, n)',
    ],
    on: ['for_statement'],
    matches: (node) => isFilledDict(node, viewedBy(iterableOf(node), 'items', 'keys', 'values')),
  },
  {
    id: 'loop-over-just-filled-list',
    advice: false,
    why: 'One loop fills a list and another goes through it. The list is often sorted or checked in between, which takes two passes.',
    better: 'If nothing needs the whole list, merge the loops or make the first a generator.',
    flags: [
      'late = []\nfor job in jobs:\n    if job.late:\n        late.append(job)\nfor job in late:\n    warn(job)',
    ],
    allows: [
      'late = []\nfor job in jobs:\n    if job.late:\n        late.append(job)\nfor job in jobs:\n    run(job)',
    ],
    on: ['for_statement'],
    matches: (node) => isFilledList(node, iterableOf(node)),
  },
  {
    id: 'remove-found-items-from-copy',
    advice: true,
    why: 'Copying a list and removing items one by one is a slow and roundabout filter.',
    better: 'Write `[item for item in items if item not in done]`.',
    flags: ['left = list(jobs)\nfor job in jobs:\n    if job in done:\n        left.remove(job)'],
    allows: ['left = list(queue)\nfor job in jobs:\n    if job in done:\n        left.remove(job)'],
    spares: [
      'left = list(jobs)\nfor job in jobs:\n    if job in done:\n        left.remove(job)\n        archive(job)',
    ],
    on: ['for_statement'],
    matches: removesFromCopy,
    advises: (node) => {
      const test = soleStatement(node)
      const copy = receiverOf(expressionOf(soleStatement(test)))
      const isFresh = equal(assignedIn(statementBefore(node))[0], copy)
      return (
        isFresh && hasOneBranch(node) && hasOneBranch(test) && !equal(operands(testOf(test), 'in')[1], copy)
      )
    },
  },
]
