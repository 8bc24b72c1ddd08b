import type { Span } from '../../../../model/span.ts'
import { is, ofKind, only, type MaybeNode, type SyntaxNode } from '../../../syntax/node.ts'
import { enclosing, isSpelled, type Rule } from '../../rule.ts'
import {
  between,
  bodyOf,
  equal,
  hasComment,
  hasOneBranch,
  isLiteral,
  mayHold,
  partsOf,
  passedIn,
  statementBefore,
  testOf,
  unwrapped,
} from '../exact/code.ts'
import { classOf, functionAround, nameOf } from '../exact/definitions.ts'
import { comparedWithNone, isBranchTest, isDecided, typeTestedBy } from '../exact/outcomes.ts'
import { typeOf, type KnownType } from '../exact/values.ts'
import { calleeOf, isCall, passedTo, receiverOf } from '../match/calls.ts'
import { isName, negated, operands } from '../match/expressions.ts'
import { containing, oncePer } from '../match/search.ts'
import { assignmentOf } from '../match/statements.ts'

/** The type that makes a test for `None` or an `isinstance` come out the same every time. */
function settlingType(test: SyntaxNode): KnownType | undefined {
  const subject = comparedWithNone(test) ?? typeTestedBy(test)
  const type = subject && !isInAssertion(test) ? typeOf(subject) : undefined
  if (!type || comparedWithNone(test)) return type
  // An annotation of `float` lets an `int` in too.
  const isWidened = type.isDeclared && type.name === 'float'
  return isSpelled(passedIn(test)[1], type.name) && !isWidened ? type : undefined
}

/** An assertion is meant never to fail. */
const isInAssertion = (test: SyntaxNode): boolean =>
  is(enclosing(test, 'assert_statement', 'block'), 'assert_statement')

/** A function may rightly refuse what an unchecked caller gives it, and an operator must. */
function validatesInput(test: SyntaxNode): boolean {
  const guard = enclosing(test, 'if_statement', 'elif_clause', 'block')
  const refuses = [guard, guard?.child('alternative')].some((branch) =>
    is(bodyOf(branch).at(-1), 'raise_statement'),
  )
  // Data from outside comes as lists and dicts.
  const checksShape = isSpelled(passedIn(test)[1], 'list', 'dict') && is(test.parent, 'not_operator')
  return refuses || checksShape || /^__(?!init__)\w+__$/.test(nameOf(functionAround(test)))
}

/** The whole of a guard that never fires, and otherwise the test alone. */
function deadCodeAt(test: SyntaxNode): Span {
  const guard = ofKind(enclosing(test, 'if_statement', 'block'), 'if_statement')
  const neverHolds = typeTestedBy(test)
    ? negated(testOf(guard)) === test
    : testOf(guard) === test && operands(test, 'is').length > 0
  return guard && neverHolds && hasOneBranch(guard) && typeOf(comparedWithNone(test))?.name !== 'None'
    ? guard
    : test
}

const attributeSetBy = (statement: MaybeNode): MaybeNode => {
  const assignment = assignmentOf(statement)
  return assignment?.child('right') && ofKind(assignment.child('left'), 'attribute')
}

const handsOnSelf = (node: SyntaxNode): boolean =>
  isName(receiverOf(node), 'self') ||
  isName(calleeOf(node), 'super') ||
  (isName(node, 'self') && !is(node.parent, 'attribute'))

const canLackAttributes = containing(
  /\bdel self\.|\bdelattr\(|__(?:new|setstate|getstate|getattr|setattr|getattribute)__/,
)

/** The attributes that `__init__` sets before it can return, or let any other method run. */
const alwaysSetIn = oncePer((owner: SyntaxNode) => {
  const names = new Set<string | undefined>()
  const init = canLackAttributes(owner)
    ? undefined
    : bodyOf(owner).find((member) => nameOf(member) === '__init__')
  for (const statement of bodyOf(init)) {
    if (mayHold(statement, (part) => handsOnSelf(part) || is(part, 'return_statement'))) break
    const target = attributeSetBy(statement)
    if (isName(target?.child('object'), 'self')) names.add(target?.child('attribute')?.text)
  }
  return names
})

function isAlwaysSet(probe: SyntaxNode, owner: MaybeNode, attribute: string): boolean {
  const statement = enclosing(probe, 'if_statement', 'expression_statement', 'return_statement')
  const justSet = statement && attributeSetBy(statementBefore(statement))
  if (equal(justSet?.child('object'), owner) && isName(justSet?.child('attribute'), attribute)) return true
  const method = functionAround(probe)
  const definition = classOf(method)
  // `__del__` also runs on an object whose `__init__` failed.
  if (!definition || !isName(owner, 'self') || /^__(?:init|del)__$/.test(nameOf(method))) return false
  return alwaysSetIn(definition).has(attribute)
}

export const settledChecks: Rule[] = [
  {
    id: 'check-settled-by-value',
    advice: true,
    reviewOnly: true,
    why: 'The value was just made by a literal or a constructor, so the test always comes out the same.',
    better: 'Remove the test, and the branch that cannot run.',
    flags: [
      'def names(users):\n    found = [user.name for user in users]\n    if found is None:\n        return []',
      'def start():\n    client = Client()\n    if client is not None:\n        client.open()',
      'def size(value):\n    text = str(value)\n    return len(text) if isinstance(text, str) else 0',
    ],
    allows: [
      'def find(rows):\n    best = None\n    for row in rows:\n        if best is None:\n            best = row',
      'def start(client):\n    if fresh:\n        client = Client()\n    if client is None:\n        stop()',
      'def start():\n    state = None\n    def set():\n        nonlocal state\n        state = 1\n    set()\n    return state is None',
      'def start():\n    client = connect()\n    if client is None:\n        stop()',
      'PROXY = None\nif PROXY is None:\n    connect()',
    ],
    on: ['comparison_operator', 'call'],
    matches: (node) => settlingType(node)?.isDeclared === false,
    focus: deadCodeAt,
  },
  {
    id: 'check-settled-by-type',
    advice: true,
    reviewOnly: true,
    why: 'The annotation already rules this case out, so either the test is dead or the annotation is wrong.',
    better: 'Remove the test. If the case can really arise, put it in the annotation.',
    flags: [
      'def total(prices: list[int]):\n    if prices is None:\n        return 0\n    return sum(prices)',
      'def greet(name: str):\n    if isinstance(name, str):\n        wave(name)',
      'def load() -> dict: ...\ndef port():\n    config = load()\n    if config is None:\n        return 80',
    ],
    allows: [
      'def total(prices: list[int] | None):\n    if prices is None:\n        return 0',
      'def total(prices: list = None):\n    if prices is None:\n        return 0',
      'def total(prices: MaybePrices):\n    if prices is None:\n        return 0',
      'def greet(name: str):\n    if not isinstance(name, str):\n        raise TypeError(name)',
      'def greet(name: str):\n    name = find(name)\n    if name is None:\n        return',
      'def show(size: float):\n    if isinstance(size, float):\n        round(size)',
    ],
    on: ['comparison_operator', 'call'],
    matches: (node) => settlingType(node)?.isDeclared === true && !validatesInput(node),
    focus: deadCodeAt,
  },
  {
    id: 'condition-tested-again',
    advice: true,
    reviewOnly: true,
    why: 'An earlier guard or an enclosing branch has decided this, and nothing since has changed it.',
    better: 'Remove the second test.',
    flags: [
      'def greet(user):\n    if user is None:\n        return\n    log(user)\n    if user is not None:\n        wave(user)',
      'def greet(user):\n    if user.active:\n        if user.active and ready:\n            wave(user)',
      'def first(rows):\n    if not rows:\n        return None\n    return rows[0] if rows else None',
      'def sign(n):\n    if n == 0:\n        zero()\n    elif n != 0:\n        other()',
    ],
    allows: [
      'def get(self):\n    if self.pool is None:\n        with self.lock:\n            if self.pool is None:\n                self.open()',
      'def drain(rows):\n    if not rows:\n        return\n    rows.pop()\n    if rows:\n        again()',
      'def walk(node):\n    if node is None:\n        return\n    for step in steps:\n        if node is None:\n            break\n        node = node.next',
      'def greet(user):\n    if user is None:\n        warn()\n    if user is not None:\n        wave(user)',
      'def read(line):\n    if line == "a\\n":\n        return\n    if line == "b\\n":\n        stop()',
    ],
    on: ['comparison_operator', 'call', 'identifier', 'attribute'],
    matches: (node) => isBranchTest(node) && isDecided(node) && !settlingType(node),
  },
  {
    id: 'constant-condition',
    advice: true,
    reviewOnly: true,
    why: 'The test comes out the same whatever the value.',
    better: 'Remove it, or write the test that was meant.',
    flags: [
      'if len(rows) >= 0:\n    show(rows)',
      'if len(rows) < 0:\n    stop()',
      'if isinstance(value, object):\n    show(value)',
      'if True:\n    show(value)',
      'if mode == "r" or "w":\n    start()',
    ],
    allows: ['if len(rows) - used >= 0:\n    show(rows)', 'while True:\n    poll()', 'mode = given or "w"'],
    on: ['comparison_operator', 'call', 'if_statement'],
    matches(node) {
      if (is(node, 'call')) return isCall(node, 'isinstance') && isName(passedIn(node)[1], 'object')
      const [length, bound] = operands(node, '>=', '<')
      if (passedTo(length, 'len')) return isSpelled(bound, '0')
      const last = unwrapped(operands(testOf(node), 'or')[1]) ?? testOf(node)
      return is(last, 'true', 'string') && isLiteral(last)
    },
    focus: (node) => between(node, testOf(node) ?? node),
  },
  {
    id: 'probe-for-attribute-always-set',
    advice: true,
    reviewOnly: true,
    why: 'The attribute has always been set by this point, so it cannot be missing.',
    better: 'Read the attribute directly.',
    flags: [
      'class Job:\n    def __init__(self):\n        self.log = []\n    def size(self):\n        if hasattr(self, "log"):\n            return len(self.log)',
      'class Job:\n    def __init__(self):\n        self.log = []\n    def lines(self):\n        return getattr(self, "log", [])',
      'job.log = []\nif hasattr(job, "log"):\n    show(job.log)',
    ],
    allows: [
      'class Job:\n    def __init__(self):\n        self.reset()\n        self.log = []\n    def reset(self):\n        return hasattr(self, "log")',
      'class Job:\n    def __init__(self):\n        self.log = open(path)\n    def __del__(self):\n        if hasattr(self, "log"):\n            self.log.close()',
    ],
    on: ['call'],
    matches(node) {
      const [owner, name] = isCall(node, 'hasattr', 'getattr') ? passedIn(node) : []
      const attribute = only(partsOf(ofKind(name, 'string')).slice(1, -1))
      return attribute !== undefined && isAlwaysSet(node, owner, attribute.text)
    },
  },
  {
    id: 'presence-test-before-type-test',
    advice: true,
    reviewOnly: true,
    why: '`None` fails the `isinstance` anyway.',
    better: 'Keep only the `isinstance`.',
    flags: [
      'named = name is not None and isinstance(name, str)',
      'odd = name is None or not isinstance(name, str)',
    ],
    allows: [
      'odd = name is not None and not isinstance(name, str)',
      'named = name and isinstance(name, str)',
    ],
    on: ['boolean_operator'],
    matches(node) {
      const [present, tested] = operands(node, 'and')
      const [absent, refused] = operands(node, 'or')
      const presence = present ? operands(present, 'is not') : operands(absent, 'is')
      const typeTest = tested ?? negated(refused)
      return is(presence[1], 'none') && equal(presence[0], typeTestedBy(typeTest)) && !hasComment(node)
    },
  },
]
