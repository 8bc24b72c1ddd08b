import { is, ofKind, same, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import type { Rule } from '../rule.ts'
import { hasNoComment, narrowsType } from './match/cautions.ts'
import {
  comparedWithNullish,
  EQUAL,
  isFreeOf,
  isPure,
  operandOf,
  operands,
  receiverOf,
  sameLists,
  soleArgument,
} from './match/expressions.ts'
import {
  after,
  assigned,
  conditionOf,
  elseOf,
  expressionOf,
  isBlank,
  isElseIf,
  plainIf,
  returned,
  soleStatement,
  statementsOf,
  thenOf,
} from './match/statements.ts'

export const branchRules: Rule[] = [
  {
    id: 'collapsible-nested-ifs',
    advice: true,
    why: 'Two levels of nesting make one decision.',
    better: 'Join the conditions with `&&`.',
    flags: ['if (user) { if (user.active) { greet() } }'],
    allows: [
      'if (user) { if (user.active) greet(); count() }',
      'if (user) { if (user.active) greet() } else { ask() }',
    ],
    spares: [
      'if (user) { /* Guests have no plan. */ if (user.plan) bill() }',
      'if (a || b) { if (c) run() }',
      "if (process.env.NODE_ENV !== 'production') { if (!key) warn() }",
      'if (stale) { if (await reload()) show() }',
    ],
    on: ['if_statement'],
    matches: (node) => innerIfOf(node) !== undefined,
    advises: joinsWell,
    focus: (node) => ({ startLine: node.startLine, endLine: (innerIfOf(node) ?? node).startLine }),
  },
  {
    id: 'else-holding-only-if',
    advice: false,
    why: 'The braces add a level of nesting to what is one more branch.',
    better: 'Write `else if`.',
    flags: ['if (a) { one() } else { if (b) { two() } }'],
    allows: ['if (a) { one() } else if (b) { two() }', 'if (a) { one() } else { if (b) two(); three() }'],
    on: ['else_clause'],
    matches: (node) => is(soleStatement(ofKind(elseOf(node.parent), 'statement_block')), 'if_statement'),
  },
  {
    id: 'identical-branches',
    advice: true,
    why: 'Two neighbouring branches do the same thing.',
    better: 'Keep one, and join their conditions with `||` if a test is still needed.',
    flags: ['if (fast) { run() } else { run() }', 'if (a) { run(1) } else if (b) { run(1) } else { run(2) }'],
    allows: ['if (fast) { run(1) } else { run(2) }'],
    spares: [
      'if (a) { /* Old clients. */ run() } else if (b) { /* New ones. */ run() }',
      "if (typeof id === 'string') { find(id) } else { find(id) }",
      'if (save()) { close() } else { close() }',
    ],
    on: ['statement_block', 'expression_statement', 'return_statement'],
    matches(node) {
      const owner = ofKind(node.parent, 'if_statement', 'else_clause')
      if (!owner) return false
      const clause = owner.kind === 'else_clause' ? owner : ofKind(owner.parent, 'else_clause')
      return sameStatements(node, thenOf(clause?.parent))
    },
    advises: repeatsNeedlessly,
  },
  {
    id: 'branches-ending-alike',
    advice: false,
    why: 'Both branches end with the same statement.',
    better: 'Write it once, after the `if`.',
    flags: ['if (fast) { skip(); save() } else { check(); save() }'],
    allows: ['if (fast) { skip(); save(1) } else { check(); save(2) }'],
    on: ['expression_statement', 'return_statement'],
    matches(node) {
      const branching = ofKind(ofKind(node.parent, 'statement_block')?.parent, 'else_clause')?.parent
      if (branching?.kind !== 'if_statement' || isElseIf(branching) || after(node)) return false
      return (
        same(node, statementsOf(thenOf(branching)).at(-1)) && !sameStatements(node.parent, thenOf(branching))
      )
    },
  },
  {
    id: 'empty-branch',
    advice: true,
    why: 'This branch does nothing, and does not say why.',
    better: 'Remove it, and turn the condition around if the other branch does the work.',
    flags: ['if (done) {} else { run() }', 'if (ready) { run() } else {}'],
    allows: ['if (done) { /* Reported above. */ } else { run() }'],
    spares: ['if (done) {} else if (ready) { run() }', 'if (save()) {}'],
    on: ['statement_block'],
    matches: (node) => is(node.parent, 'if_statement', 'else_clause') && isBlank(node),
    advises: ({ parent }) =>
      is(parent, 'else_clause') || (!is(elseOf(parent), 'if_statement') && isPure(conditionOf(parent))),
  },
  {
    id: 'else-if-repeating-condition',
    advice: true,
    why: 'The branch before took every case that this test accepts, so this branch never runs.',
    better: 'Remove the branch, or mend its condition.',
    flags: ['if (size > 9) { big() } else if (size > 9) { small() }'],
    allows: [
      'if (size > 9) { big() } else if (size > 3) { small() }',
      'if (read()) { one() } else if (read()) { two() }',
    ],
    on: ['if_statement'],
    matches: (node) =>
      isElseIf(node) &&
      same(conditionOf(node), conditionOf(node.parent?.parent)) &&
      isPure(conditionOf(node)),
  },
  {
    id: 'branches-assigning-one-target',
    advice: false,
    why: 'Two statements and a branch choose one value.',
    better: 'Assign once: `const gap = wide ? 8 : 2`.',
    flags: ['if (wide) { gap = 8 } else { gap = 2 }'],
    allows: [
      'if (wide) { gap = 8 } else { margin = 2 }',
      'if (wide) { gap = 8 } else if (narrow) { gap = 2 } else { gap = 4 }',
    ],
    on: ['if_statement'],
    matches(node) {
      const { target } = assigned(soleStatement(elseOf(node)))
      return (
        target !== undefined && !isElseIf(node) && same(target, assigned(soleStatement(thenOf(node))).target)
      )
    },
  },
  {
    id: 'equality-ladder-of-values',
    advice: false,
    why: 'Three or more branches only map a key to a value.',
    better: 'Look the value up in an object or a `Map`.',
    flags: ["if (unit === 's') ms = 1e3; else if (unit === 'm') ms = 6e4; else if (unit === 'h') ms = 36e5"],
    allows: [
      "if (unit === 's') ms = 1e3; else if (unit === 'm') ms = 6e4",
      "if (key === 'a') left(); else if (key === 'd') right(); else if (key === 'w') up()",
    ],
    on: ['if_statement'],
    matches(node) {
      const third = elseOf(elseOf(node))
      if (!third || isElseIf(node)) return false
      return [node, elseOf(node), third].every(
        (rung) => same(keyOf(rung), keyOf(node)) && yieldsLike(rung, node),
      )
    },
  },
  {
    id: 'fill-in-when-missing',
    advice: false,
    why: 'A test and an assignment do the work of one operator.',
    better: 'Write `cache ??= load()`, or `||=`.',
    flags: ['if (cache === undefined) { cache = load() }', 'if (!groups[key]) groups[key] = []'],
    allows: ['if (!cache) { cache = load(); report() }', 'if (!cache) stale = true'],
    on: ['if_statement'],
    matches(node) {
      const test = conditionOf(plainIf(node))
      const missing = operandOf(test, '!') ?? comparedWithNullish(test, ...EQUAL)
      return missing !== undefined && same(missing, assigned(soleStatement(thenOf(node))).target)
    },
  },
  {
    id: 'membership-test-before-change',
    advice: true,
    why: 'Deleting an absent key, or adding a member twice, is harmless.',
    better: 'Call `delete` or `add` without asking first.',
    flags: ['if (seen.has(id)) { seen.delete(id) }', 'if (!seen.has(id)) seen.add(id)'],
    allows: ['if (!seen.has(id)) { seen.add(id); visit(id) }', 'if (!names.has(id)) names.set(id, name)'],
    on: ['if_statement'],
    matches(node) {
      const condition = conditionOf(plainIf(node))
      const test = operandOf(condition, '!') ?? condition
      const collection = receiverOf(test, 'has')
      const change = collection && expressionOf(soleStatement(thenOf(node)))
      return (
        same(collection, receiverOf(change, test === condition ? 'delete' : 'add')) &&
        same(soleArgument(test), soleArgument(change))
      )
    },
  },
]

const innerIfOf = (outer: SyntaxNode): MaybeNode => plainIf(soleStatement(thenOf(plainIf(outer))))

const MAX_JOINED_LENGTH = 80
// Bundlers and lint rules look for these tests by themselves.
const BUILD_FLAG = /NODE_ENV|__[A-Z]+__|import\.meta\.env/

/** Whether the joined condition would be one short line of plain tests, and no comment would lose its place. */
function joinsWell(outer: SyntaxNode): boolean {
  const conditions = [conditionOf(outer), conditionOf(innerIfOf(outer))]
  const isPlain = (condition: MaybeNode): boolean =>
    isFreeOf(condition, (part) => is(part, '||', '??', '=', 'await', 'update_expression'))
  if (!conditions.every(isPlain) || thenOf(outer)?.children.some((child) => child.isComment)) return false
  const joined = conditions
    .map((condition) => condition?.text)
    .join('&&')
    .replace(/\s/g, '')
  return joined.length <= MAX_JOINED_LENGTH && !BUILD_FLAG.test(joined)
}

/** A test with an effect must still run, and it does when the two conditions are joined. */
function repeatsNeedlessly(branch: SyntaxNode): boolean {
  const isLast = is(branch.parent, 'else_clause')
  const first = (isLast ? branch.parent : branch.parent?.parent)?.parent
  const condition = conditionOf(first)
  return (
    hasNoComment(branch) &&
    hasNoComment(thenOf(first)) &&
    !narrowsType(condition) &&
    (!isLast || isPure(condition))
  )
}

const sameStatements = (a: MaybeNode, b: MaybeNode): boolean => sameLists(statementsOf(a), statementsOf(b))

const keyOf = (rung: MaybeNode): MaybeNode => operands(conditionOf(rung), ...EQUAL)[0]

/** Whether both branches only return a value, or only assign to the same target. */
function yieldsLike(rung: MaybeNode, first: SyntaxNode): boolean {
  const [ours, theirs] = [soleStatement(thenOf(rung)), soleStatement(thenOf(first))]
  return returned(ours)
    ? returned(theirs) !== undefined
    : same(assigned(ours).target, assigned(theirs).target)
}
