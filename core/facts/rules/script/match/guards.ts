/** Follows what each condition tells the code that it guards. */
import { remembered } from '../../../../model/collections.ts'
import { is, type MaybeNode, type SyntaxNode } from '../../../syntax/node.ts'
import { enclosing } from '../../rule.ts'
import { constantOf } from './bindings.ts'
import { hasOperator, isFreeOf, isPure, operandOf, operands } from './expressions.ts'
import { FUNCTIONS } from './functions.ts'
import { perTree } from './per-tree.ts'
import { conditionOf, endsInJump, LOOPS, thenOf } from './statements.ts'
import { conditionTest, negated, settles, TESTING_KINDS, testsBy, type Test } from './value-sets.ts'

/** A test that has passed, wherever the nodes from one position up to another run. */
interface Fact extends Test {
  from: number
  to: number
}

const MAX_CONDITION_PARTS = 16
const MAX_SUBJECT_LENGTH = 80
const MAX_FACTS_PER_SUBJECT = 8
const EFFECTS = /^(call|new|await|yield|update|assignment|augmented_assignment)_expression$|^delete$/
const TESTING = new Set(TESTING_KINDS)

/** The tests that have passed when a condition has this outcome. */
function implied(condition: MaybeNode, outcome: boolean): Test[] {
  const tests: Test[] = []
  const waiting: [MaybeNode, boolean][] = [[condition, outcome]]
  for (const [node, holds] of waiting) {
    if (!node || waiting.length > MAX_CONDITION_PARTS) break
    const opposite = operandOf(node, '!')
    const sides = operands(node, holds ? '&&' : '||')
    if (opposite) waiting.push([opposite, !holds])
    else if (sides.length > 0) waiting.push(...sides.map((side): [MaybeNode, boolean] => [side, holds]))
    else tests.push(holds ? conditionTest(node) : negated(conditionTest(node)))
  }
  return tests
}

const within = (region: MaybeNode, condition: MaybeNode, outcome: boolean): Fact[] =>
  region
    ? implied(condition, outcome).map((test) => ({ ...test, from: region.index, to: region.endIndex }))
    : []

function factsFrom(node: SyntaxNode): Fact[] {
  const [left, right] = operands(node, '&&', '||')
  if (right) return within(right, left, hasOperator(node, '&&'))
  if (!is(node, 'if_statement', 'ternary_expression')) return []
  const condition = conditionOf(node)
  const isGuard = endsInJump(thenOf(node)) && is(node.parent, 'statement_block')
  const rest = isGuard ? within(node.parent, condition, false) : []
  return [
    ...within(thenOf(node), condition, true),
    ...within(node.child('alternative'), condition, false),
    ...rest.map((fact) => ({ ...fact, from: node.endIndex })),
  ]
}

/** `a !== b` is read as the opposite of `a === b`, so that the two share a key. */
function keyed<Asked extends Test>(test: Asked): [key: string, test: Asked] | undefined {
  const { subject } = test
  if (subject.end - subject.start > MAX_SUBJECT_LENGTH) return undefined
  const [left, right] = operands(subject, '!==')
  return right ? [`${left?.text} === ${right.text}`, { ...test, ...negated(test) }] : [subject.text, test]
}

const namesOf = (node: SyntaxNode): SyntaxNode[] => node.subtree.filter((part) => part.kind === 'identifier')

/** Whether the subject is still what it was when the fact was learned. */
function isUnchanged(fact: Fact, subject: SyntaxNode, lastEffect: number): boolean {
  const repeater = enclosing(subject, ...FUNCTIONS, ...LOOPS)
  const isSamePass = repeater === undefined || repeater.contains(fact.subject)
  const earlier = namesOf(fact.subject).map(constantOf)
  const isSameConstants = namesOf(subject).every(
    (name, at) => earlier[at] && earlier[at] === constantOf(name),
  )
  if (!isSameConstants || !isPure(subject)) return false
  const readsObject = !isFreeOf(subject, (part) =>
    is(part, 'member_expression', 'subscript_expression', 'in'),
  )
  // A variable at the top level can be a component's state, or be set by the module that exports it.
  const isShared = earlier.some((name) => name && !enclosing(name, ...FUNCTIONS))
  if (readsObject || isShared) return isSamePass && lastEffect <= fact.subject.index
  // The type checker may forget a guard inside a callback, and ask for the test again.
  return enclosing(subject, ...FUNCTIONS) === enclosing(fact.subject, ...FUNCTIONS)
}

const settledIn = perTree(({ nodes }) => {
  const settled = new Map<SyntaxNode, SyntaxNode>()
  const known = new Map<string, Fact[]>()
  let lastEffect = 0
  const isSettled = (asked: Test): boolean => {
    const [key = '', test = asked] = keyed(asked) ?? []
    const { index } = test.subject
    const holds = (fact: Fact): boolean => fact.from <= index && index < fact.to && settles(fact.passes, test)
    return known.get(key)?.some((fact) => holds(fact) && isUnchanged(fact, test.subject, lastEffect)) === true
  }
  for (const node of nodes) {
    if (EFFECTS.test(node.kind)) lastEffect = node.index
    if (!TESTING.has(node.kind)) continue
    for (const [key, fact] of factsFrom(node)
      .map(keyed)
      .filter((entry) => entry !== undefined)) {
      const facts = remembered(known, key, () => [])
      if (facts.push(fact) > MAX_FACTS_PER_SUBJECT) facts.shift()
    }
    const test = testsBy(node).find(isSettled)
    if (test) settled.set(node, test.subject)
  }
  return settled
})

/** The value that a node tests, if an earlier condition has given the answer. */
export const settledByGuard = (node: SyntaxNode): MaybeNode => settledIn(node).get(node)
