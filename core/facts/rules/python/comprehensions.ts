import { is, ofKind, only, same, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { isSpelled, type Rule } from '../rule.ts'
import { firstLineOf, isPure, partsOf, passedIn } from './exact/code.ts'
import { awaits } from './exact/shapes.ts'
import { argumentsOf, generatorIn, hasArgument, isCall, isMethodCall, passedTo } from './match/calls.ts'
import { hasChild, simpleComprehension, type Comprehension } from './match/expressions.ts'
import { assignedIn, returnedBy } from './match/statements.ts'

const simpleList = (node: MaybeNode): Comprehension | undefined =>
  simpleComprehension(node, 'list_comprehension')

const simpleGeneratorIn = (call: SyntaxNode, name: string): Comprehension | undefined =>
  simpleComprehension(generatorIn(call, name), 'generator_expression')

/** The parts of a list comprehension that yields its items unchanged. */
function passThrough(node: SyntaxNode): Comprehension | undefined {
  const parts = simpleList(node)
  return parts && same(parts.element, parts.target) ? parts : undefined
}

/** `any` and `all` stop early in a generator, and would then skip what the later calls do. */
function mayBeLazy(call: SyntaxNode): boolean {
  const list = ofKind(only(passedIn(call)), 'list_comprehension')
  return list !== undefined && !awaits(list) && (!isCall(call, 'any', 'all') || isPure(list))
}

export const comprehensions: Rule[] = [
  {
    id: 'filter-only-list-comprehension',
    advice: false,
    why: 'The item is named three times just to be filtered. This is still the idiomatic way to filter a list.',
    better: 'Keep it, unless the test is a named function: then `filter(test, items)` is shorter.',
    flags: ['active = [user for user in users if user.active]'],
    allows: [
      'names = [user.name for user in users if user.active]',
      'filled = [line for line in lines if line]',
    ],
    on: ['list_comprehension'],
    matches: (node) => {
      const parts = passThrough(node)
      return (
        parts?.filter !== undefined && !(is(parts.filter, 'identifier') && same(parts.filter, parts.target))
      )
    },
  },
  {
    id: 'identity-list-comprehension',
    advice: false,
    why: 'The comprehension neither changes nor filters anything. It is usually an `async for`, which has no shorter form.',
    better: 'Without `async`, write `list(items)`.',
    flags: ['rows = [row for row in reader]'],
    allows: ['rows = [row[0] for row in reader]'],
    on: ['list_comprehension'],
    matches: (node) => {
      const parts = passThrough(node)
      return parts !== undefined && !parts.filter
    },
  },
  {
    id: 'join-of-list-comprehension',
    advice: false,
    why: 'The brackets can go. They do no harm, since `join` makes a list of its argument in any case.',
    better: 'Pass a generator: `", ".join(user.name for user in users)`.',
    flags: ['names = ", ".join([user.name for user in users])'],
    allows: ['names = ", ".join(user.name for user in users)'],
    on: ['call'],
    matches: (node) => isMethodCall(node, 'join') && hasArgument(node, 'list_comprehension'),
  },
  {
    id: 'sorted-of-list-comprehension',
    advice: true,
    why: '`sorted` builds its own list, so the inner one is thrown away.',
    better: 'Drop the brackets: `sorted(user.name for user in users)`.',
    flags: ['names = sorted([user.name for user in users])'],
    allows: ['names = sorted(user.name for user in users)'],
    spares: ['names = sorted([await name(user) for user in users])'],
    on: ['call'],
    matches: (node) => simpleList(passedTo(node, 'sorted')) !== undefined,
    advises: mayBeLazy,
    focus: firstLineOf,
  },
  {
    id: 'return-sorted-temporary',
    advice: false,
    why: 'The list gets a name only to be sorted on the next line. With a long comprehension, that name helps the reader.',
    better: 'When it fits on a line, write `return sorted(user.name for user in users)`.',
    flags: ['def names(users):\n    found = [user.name for user in users]\n    return sorted(found)'],
    allows: [
      'def names(users):\n    found = [user.name for user in users]\n    log(found)\n    return sorted(found)',
    ],
    on: ['return_statement'],
    matches: (node) => {
      const [name, value] = assignedIn(node.previous)
      return simpleList(value) !== undefined && same(name, passedTo(returnedBy(node), 'sorted'))
    },
  },
  {
    id: 'list-comprehension-fed-to-reducer',
    advice: true,
    why: 'A whole list is built to be read once, and `any` and `all` lose their chance to stop early.',
    better: 'Drop the brackets, or use a set or dict comprehension.',
    flags: ['failed = any([job.failed for job in jobs])'],
    allows: ['failed = any(job.failed for job in jobs)'],
    spares: [
      'passed = all([check(job) for job in jobs])',
      'total = sum([size async for size in sizes])',
      'rows = sum(pages, [row for row in first])',
    ],
    on: ['call'],
    matches: (node) =>
      isCall(node, 'all', 'any', 'sum', 'set', 'dict') && hasArgument(node, 'list_comprehension'),
    advises: mayBeLazy,
    focus: firstLineOf,
  },
  {
    id: 'set-of-generator',
    advice: true,
    why: 'Python has a comprehension for sets.',
    better: 'Write `{user.name for user in users}`.',
    flags: ['names = set(user.name for user in users)'],
    allows: ['names = frozenset(user.name for user in users)'],
    on: ['call'],
    matches: (node) => simpleGeneratorIn(node, 'set') !== undefined,
    focus: firstLineOf,
  },
  {
    id: 'count-by-summing-ones',
    advice: false,
    why: 'The tests could be summed directly. Summing ones is a well-known way to count, and many find it clearer.',
    better: 'When the test gives a boolean, `sum(job.failed for job in jobs)` is shorter.',
    flags: ['failures = sum(1 for job in jobs if job.failed)'],
    allows: ['count = sum(1 for job in jobs)'],
    on: ['call'],
    matches: (node) => {
      const parts = simpleGeneratorIn(node, 'sum')
      return parts?.filter !== undefined && isSpelled(parts.element, '1')
    },
  },
  {
    id: 'comprehension-as-statement',
    advice: true,
    why: 'The result is thrown away, so the comprehension is a loop in disguise. A bare generator does not even run.',
    better: 'Write a `for` loop.',
    flags: ['[print(row) for row in rows]'],
    allows: ['lines = [str(row) for row in rows]'],
    spares: ['[a for a in b], c'],
    on: ['expression_statement'],
    matches: (node) =>
      hasChild(
        node,
        'list_comprehension',
        'set_comprehension',
        'dictionary_comprehension',
        'generator_expression',
      ),
    advises: (node) => only(partsOf(node)) !== undefined,
  },
  {
    id: 'list-of-map-or-filter',
    advice: false,
    why: 'A comprehension says the same with one construct. With a named function, `map` is as short and as clear.',
    better: 'Use a comprehension where `map` or `filter` would need a lambda.',
    flags: ['names = list(map(lambda user: user.name, users))'],
    allows: ['pairs = list(zip(names, users))'],
    on: ['call'],
    matches: (node) =>
      isCall(node, 'list') && argumentsOf(node).some((argument) => isCall(argument, 'map', 'filter')),
  },
]
