/** Which tests have already been decided on the way to a node. */
import { is, type MaybeNode, type SyntaxNode } from '../../../syntax/node.ts'
import { isCall } from '../match/calls.ts'
import { negated, operands } from '../match/expressions.ts'
import {
  equal,
  exits,
  hasEffect,
  hasOneBranch,
  isPure,
  partsOf,
  passedIn,
  statementBefore,
  unwrapped,
} from './code.ts'
import { functionAround } from './definitions.ts'
import { countUses, isBoundWithin, isShared, namesIn, type Range } from './names.ts'
import { loopSince } from './values.ts'

/** A test and how it came out. */
interface Outcome {
  test: SyntaxNode
  holds: boolean
  /** What runs after it starts at this position in `tree.nodes`. */
  from: number
}

// Searches stop at these, so that long and deep functions cost linear time.
const MAX_STEPS = 25
const MAX_NODES_BETWEEN = 300
const MAX_PARTS = 12

/** What each part of a test must have been, given how the whole came out. */
function partsDecided(whole: MaybeNode, holds: boolean, from: number): Outcome[] {
  const outcomes: Outcome[] = []
  const waiting: [MaybeNode, boolean][] = [[whole, holds]]
  for (const [part, value] of waiting) {
    const test = unwrapped(part)
    if (!test || waiting.length > MAX_PARTS) break
    const sides = operands(test, value ? 'and' : 'or')
    if (negated(test)) waiting.push([negated(test), !value])
    else if (sides.length > 0) waiting.push([sides[0], value], [sides[1], value])
    else outcomes.push({ test, holds: value, from })
  }
  return outcomes
}

/** What is known in this part of an if, an elif, a conditional expression or an and/or, by being in it. */
function decidedByPlace(node: SyntaxNode): Outcome[] {
  const { parent, field, index } = node
  if (field === 'consequence') return partsDecided(parent?.child('condition'), true, index)
  if (field === 'alternative' && is(parent, 'if_statement')) {
    const earlier = [parent, statementBefore(node)]
    return earlier.flatMap((branch) => partsDecided(branch?.child('condition'), false, index))
  }
  if (field !== 'right' || !is(parent, 'boolean_operator')) return []
  return partsDecided(parent?.child('left'), is(node.previous, 'and'), index)
}

const decidedByGuard = (statement: SyntaxNode): Outcome[] =>
  is(statement, 'if_statement') && hasOneBranch(statement) && exits(statement)
    ? partsDecided(statement.child('condition'), false, statement.endIndex)
    : []

function outcomesBefore(test: SyntaxNode, scope: SyntaxNode): Outcome[] {
  const outcomes: Outcome[] = []
  let node: MaybeNode = test
  for (let step = 0; node && node !== scope && step < MAX_STEPS; step++) {
    const earlier: MaybeNode = is(node.parent, 'block') ? statementBefore(node) : undefined
    outcomes.push(...(earlier ? decidedByGuard(earlier) : decidedByPlace(node)))
    node = earlier ?? node.parent
  }
  return outcomes
}

const OPPOSITES = [
  ['is', 'is not'],
  ['==', '!='],
  ['in', 'not in'],
]

const areOpposite = (a: SyntaxNode, b: SyntaxNode): boolean =>
  a.children[1]?.kind !== b.children[1]?.kind &&
  OPPOSITES.some((pair) => {
    const [these, those] = [operands(a, ...pair), operands(b, ...pair)]
    return equal(these[0], those[0]) && equal(these[1], those[1])
  })

/** The `x` of `x is None` or `x is not None`. */
export function comparedWithNone(test: MaybeNode): MaybeNode {
  const [subject, value] = operands(test, 'is', 'is not', '==', '!=')
  return is(value, 'none') ? subject : undefined
}

export const typeTestedBy = (test: MaybeNode): MaybeNode =>
  isCall(test, 'isinstance') ? passedIn(test)[0] : undefined

/** A value that was found to be true, or to be an instance of one class, is not `None`. */
function rulesOutNone({ test, holds }: Outcome, subject: MaybeNode): boolean {
  const isOfClass =
    equal(typeTestedBy(test), subject) && /^(?!object)\w+$/.test(passedIn(test)[1]?.text ?? '')
  return holds && (equal(test, subject) || isOfClass)
}

const decides = (outcome: Outcome, test: SyntaxNode): boolean =>
  equal(outcome.test, test) ||
  areOpposite(outcome.test, test) ||
  rulesOutNone(outcome, comparedWithNone(test))

const mayChangeState = (node: SyntaxNode): boolean =>
  hasEffect(node) ||
  is(node, 'with_statement', 'delete_statement', 'augmented_assignment', 'for_statement') ||
  (node.field === 'left' && is(node.parent, 'assignment') && !is(node, 'identifier'))

function isQuiet({ tree }: SyntaxNode, { index, endIndex }: Range): boolean {
  return endIndex - index < MAX_NODES_BETWEEN && !tree.nodes.slice(index, endIndex).some(mayChangeState)
}

function stillHolds({ test: earlier, from }: Outcome, test: SyntaxNode, scope: SyntaxNode): boolean {
  const loop = loopSince(earlier, test)
  const since = { index: from, endIndex: loop?.endIndex ?? test.index }
  const names = namesIn(test)
  if (
    names.some((name) => isShared(name, scope) || isBoundWithin(name, { ...since, index: earlier.endIndex }))
  )
    return false
  return isOfUntouchedLocal(test, scope, since) || (isQuiet(test, since) && isPure(conditionAround(earlier)))
}

/** Only a new binding changes which object a local name stands for. Its truth may change wherever it is used. */
function isOfUntouchedLocal(test: SyntaxNode, scope: SyntaxNode, since: Range): boolean {
  const subject = comparedWithNone(test) ?? typeTestedBy(test) ?? test
  const isLocal = is(subject, 'identifier') && isBoundWithin(subject, scope)
  return isLocal && (subject !== test || countUses(test, since) === 0)
}

function conditionAround(part: SyntaxNode): SyntaxNode {
  let whole = part
  for (let step = 0; step < MAX_STEPS && whole.parent && isJoiner(whole.parent); step++) whole = whole.parent
  return whole
}

const isJoiner = (node: SyntaxNode): boolean =>
  is(node, 'boolean_operator', 'not_operator', 'parenthesized_expression')

/** Whether only the truth of the node is used, as a part of the condition of an if or a conditional expression. */
export function isBranchTest(node: SyntaxNode): boolean {
  const whole = conditionAround(node)
  const { parent } = whole
  if (is(parent, 'conditional_expression')) return partsOf(parent)[1] === whole
  return whole.field === 'condition' && !is(parent, 'while_statement')
}

/** Whether an enclosing branch or an earlier guard has decided the test, and nothing since can have changed it. */
export function isDecided(test: SyntaxNode): boolean {
  const scope = functionAround(test)
  if (!scope || !isPure(test)) return false
  return outcomesBefore(test, scope).some(
    (outcome) => decides(outcome, test) && stillHolds(outcome, test, scope),
  )
}
