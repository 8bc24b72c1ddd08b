import { ofKind, same, textMatches, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { isSpelled, type Rule } from '../rule.ts'
import { argumentsOf, isCall } from './match/calls.ts'
import { negated } from './match/expressions.ts'
import { containing } from './match/search.ts'
import {
  conditionOf,
  firstBranches,
  holds,
  previousIf,
  returnedFirst,
  statementsOf,
} from './match/statements.ts'

const saysIsinstance = containing(/isinstance/)
const callsIsinstance = containing(/isinstance\(/)
const saysExit = containing(/exit/)

/** The `x` of `isinstance(x, kind)`. */
function typeTested(call: MaybeNode): MaybeNode {
  const passed = isCall(call, 'isinstance') ? argumentsOf(call) : []
  return passed.length === 2 ? passed[0] : undefined
}

const negatedCallOf = (statement: MaybeNode): MaybeNode => ofKind(negated(conditionOf(statement)), 'call')

const rejectsType = (statement: SyntaxNode): boolean => typeTested(negatedCallOf(statement)) !== undefined

const subjectOfReturningTest = (branch: MaybeNode): MaybeNode =>
  returnedFirst(branch) && typeTested(conditionOf(branch))

export const types: Rule[] = [
  {
    id: 'typing-dict-of-any',
    advice: false,
    why: 'The type says nothing about the keys or values. For JSON and keyword arguments it is the honest one, and the lower-case spelling is not flagged.',
    better: 'When the keys are known, use a `TypedDict` or a dataclass.',
    flags: ['def load(path) -> Dict[str, Any]: ...'],
    allows: ['def load(path) -> Dict[str, int]: ...'],
    on: ['type'],
    matches: (node) => textMatches(node, /^Dict\[str,\s*Any\]$/),
  },
  {
    id: 'typing-list-of-any',
    advice: false,
    why: 'The type says nothing about the items. Where they can really be anything, it is correct.',
    better: 'Name the type of the items, or use a type variable.',
    flags: ['def first(items: List[Any]): ...'],
    allows: ['def first(items: List[str]): ...'],
    on: ['type'],
    matches: (node) => isSpelled(node, 'List[Any]'),
  },
  {
    id: 'annotated-as-object',
    advice: false,
    why: '`object` can stand in for a type that nobody worked out. It is the correct type for a value that may be anything, such as the operand of `__eq__`.',
    better: 'If the code relies on any attribute of the value, name its type or a protocol.',
    flags: ['def show(value: object): ...'],
    allows: ['class Point(object): ...'],
    on: ['type'],
    matches: (node) => isSpelled(node, 'object', '"object"', "'object'"),
  },
  {
    id: 'union-including-any',
    advice: false,
    why: 'A union with `Any` accepts everything. Its other members still tell readers and type checkers of a case that must be handled.',
    better: 'List the real types where they are known.',
    flags: ['def show(value: Union[str, Any]): ...'],
    allows: ['def show(value: Union[str, int]): ...'],
    on: ['type'],
    matches: containing(/Union\[(?:(?!Union\[)[^\]])*?Any/),
  },
  {
    id: 'type-call-compared',
    advice: false,
    why: 'Comparing types shuts out subclasses. Most such tests mean to, or check that two values have one type.',
    better: 'When subclasses should pass, use `isinstance(value, kind)`.',
    flags: ['is_text = type(value) == str'],
    allows: ['is_text = type(value).__name__ == "str"'],
    on: ['comparison_operator'],
    matches: (node) => node.children.some((side) => textMatches(ofKind(side, 'call'), /^type\(/)),
  },
  {
    id: 'isinstance-of-bool',
    advice: false,
    why: 'It often comes with checks that trust no input. Since `bool` is a kind of `int`, it is the only way to tell `True` from `1`.',
    better: 'Check types once, where the data comes in.',
    flags: ['is_flag = isinstance(value, bool)'],
    allows: ['is_number = isinstance(value, (bool, int))'],
    on: ['call'],
    matches: containing(/isinstance\((?:(?!isinstance\()[^,])+?,\s*bool\)/),
  },
  {
    id: 'two-isinstance-with-or-between',
    advice: false,
    why: 'Two tests of one value can be a single call. Most hits test two values, or negate one test, and cannot be merged.',
    better: 'For one value, write `isinstance(value, (int, float))`.',
    flags: ['is_number = isinstance(value, int) or isinstance(value, float)'],
    allows: ['both = isinstance(a, int) and isinstance(b, int)'],
    on: ['boolean_operator'],
    matches: containing(/isinstance(?:(?!isinstance|or).)*?or.*?isinstance/),
  },
  {
    id: 'wrong-type-returns-value',
    advice: false,
    why: 'Answering a wrong type with a value can hide a mistake. In `__eq__` and in validators, it is just what is required.',
    better: 'Raise `TypeError` when a wrong type can only be a bug.',
    flags: ['def size(items):\n    if not isinstance(items, list):\n        return 0\n    return len(items)'],
    allows: ['if not isinstance(items, list):\n    items = [items]'],
    on: ['if_statement'],
    matches: (node) => rejectsType(node) && returnedFirst(node) !== undefined,
  },
  {
    id: 'wrong-type-calls-exit',
    advice: false,
    why: 'A type check that ends the program cannot be caught or reused. In a command that checks its own input, that is what is wanted.',
    better: 'In code that others call, raise an exception, and turn it into an exit code in one place.',
    flags: ['if not isinstance(config, dict):\n    sys.exit(1)'],
    allows: ['if not isinstance(config, dict):\n    raise TypeError(config)'],
    on: ['if_statement'],
    matches: (node) =>
      callsIsinstance(negatedCallOf(node)) &&
      statementsOf(node).some(({ children }) => children.some((part) => saysExit(ofKind(part, 'call')))),
  },
  {
    id: 'isinstance-branches-that-return',
    advice: false,
    why: 'The ladder must grow with each new type. For a few built-in types, it is the plainest way to tell them apart.',
    better: 'For your own classes use a method; for many types, `match` or `functools.singledispatch`.',
    flags: [
      'def text(x):\n    if isinstance(x, str):\n        return x\n    elif isinstance(x, bytes):\n        return x.decode()',
    ],
    allows: [
      'def text(x, y):\n    if isinstance(x, str):\n        return x\n    elif isinstance(y, str):\n        return y',
    ],
    on: ['if_statement'],
    matches: (node) =>
      same(subjectOfReturningTest(firstBranches(node, 2)?.[1]), subjectOfReturningTest(node)),
  },
  {
    id: 'adjacent-type-checks-that-raise',
    advice: false,
    why: 'Each field gets its own check and message. A few read well, and type checkers follow them, as they would not follow a helper.',
    better: 'For many fields, validate against a schema.',
    flags: [
      'if not isinstance(name, str):\n    raise TypeError(name)\nif not isinstance(age, int):\n    raise TypeError(age)',
    ],
    allows: [
      'if not isinstance(age, int):\n    raise TypeError(age)\nif age < 0:\n    raise ValueError(age)',
    ],
    on: ['if_statement'],
    matches: (node) => {
      const earlier = previousIf(node)
      return (
        rejectsType(node) &&
        saysIsinstance(negatedCallOf(earlier)) &&
        [node, earlier].every((check) => holds(check, 'raise_statement'))
      )
    },
  },
]
