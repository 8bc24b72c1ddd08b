import { same, textMatches, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { isSpelled, type Rule } from '../rule.ts'
import { hasOneBranch, onlyElseOf, soleStatement } from './exact/code.ts'
import { assignedByBranching, isCheap, isItemTestedBy, soleAssigned } from './exact/shapes.ts'
import {
  argumentsOf,
  calleeOf,
  hasArgument,
  hasArgumentList,
  isMethodCall,
  receiverOf,
} from './match/calls.ts'
import { isItemOf, itemParts, looksLikeEmptyDict, looksLikeEmptyList, operands } from './match/expressions.ts'
import { containing } from './match/search.ts'
import {
  assignedEitherWay,
  assignedFirst,
  assignedIn,
  assignsWithSubscript,
  comparisonOf,
  conditionOf,
  directElseOf,
  incrementedIn,
  openingOf,
} from './match/statements.ts'

const saysNotIn = containing(/not in/)

const defaultOf = (call: SyntaxNode): MaybeNode =>
  isMethodCall(call, 'get') ? argumentsOf(call)[1] : undefined

/** Whether the node is the `table[key]` of a statement that opens with `if key in table`. */
function isTestedItem(node: MaybeNode, statement: SyntaxNode): boolean {
  const [key, container] = operands(conditionOf(statement), 'in')
  return isItemOf(node, container, key)
}

/** The container and the callee of `container[key] = callee(...)`. */
function keyedCallParts(statement: MaybeNode): MaybeNode[] {
  const [target, value] = assignedIn(statement)
  return hasArgumentList(value) ? [itemParts(target)[0], calleeOf(value)] : []
}

const innerSubscripts = (node: SyntaxNode): SyntaxNode[] =>
  node.children.filter((child) => child.kind === 'subscript')

export const lookups: Rule[] = [
  {
    id: 'get-defaulting-to-empty-dict',
    advice: false,
    why: 'A default can hide a key that ought to be there. For an optional section, this is the usual way to read it.',
    better: 'Index directly when the key is required, or fill in defaults once when the data is loaded.',
    flags: ['server = config.get("server", {})'],
    allows: ['server = config.get("server", {"port": 80})'],
    on: ['call'],
    matches: (node) => looksLikeEmptyDict(defaultOf(node)),
  },
  {
    id: 'get-defaulting-to-empty-list',
    advice: false,
    why: 'A missing key and an empty list become the same thing. That is usually just what is wanted.',
    better: 'If the same default is given in many places, use a `defaultdict(list)` or a dataclass field.',
    flags: ['tags = post.get("tags", [])'],
    allows: ['tags = post.get("tags", ["misc"])'],
    on: ['call'],
    matches: (node) => looksLikeEmptyList(defaultOf(node)),
  },
  {
    id: 'get-defaulting-to-zero',
    advice: false,
    why: 'It often marks counting by hand. Reading an optional number this way is ordinary.',
    better: 'To count things, use `collections.Counter`.',
    flags: ['seen = counts.get(word, 0)'],
    allows: ['weight = weights.get(word, 1)'],
    on: ['call'],
    matches: (node) => isSpelled(defaultOf(node), '0'),
  },
  {
    id: 'get-defaulting-to-empty-string',
    advice: false,
    why: 'Missing text turns into empty text without a word. For an optional field, that is ordinary.',
    better: 'Index directly when the field is required, so that its absence is noticed.',
    flags: ['note = row.get("note", "")'],
    allows: ['note = row.get("note", "none")'],
    on: ['call'],
    matches: (node) => isSpelled(defaultOf(node), '""', "''"),
  },
  {
    id: 'get-with-none-argument',
    advice: false,
    why: 'A dict gives `None` for a missing key anyway. On other objects, such as a `ContextVar`, the argument is needed.',
    better: 'On a dict, write `table.get(key)`.',
    flags: ['user = users.get(name, None)'],
    allows: ['user = users.pop(name, None)'],
    on: ['call'],
    matches: (node) => isMethodCall(node, 'get') && hasArgument(node, 'none'),
  },
  {
    id: 'get-on-result-of-get',
    advice: false,
    why: 'Chained lookups spread knowledge of a nested layout. For loose data such as JSON, this is the short way to read it.',
    better: 'When the same paths are read all over, parse the data into a dataclass once.',
    flags: ['port = config.get("server", {}).get("port")'],
    allows: ['port = config["server"].get("port")'],
    on: ['call'],
    matches: (node) => isMethodCall(node, 'get') && isMethodCall(receiverOf(node), 'get'),
  },
  {
    id: 'literal-key-test-then-lookup',
    advice: false,
    why: 'The key is spelled twice. But the branch often goes on to check the value, or must leave the target alone when the key is missing, and `get` does neither.',
    better: 'When a default will do, write `port = config.get("port", port)`.',
    flags: ['if "port" in config:\n    port = config["port"]'],
    allows: ['if "port" in config:\n    host = config["host"]'],
    on: ['if_statement'],
    matches: (node) =>
      textMatches(operands(conditionOf(node), 'in')[0], /^"[^"]/) &&
      isTestedItem(assignedFirst(node)[1], node),
  },
  {
    id: 'not-in-test-then-subscript-assignment',
    advice: true,
    why: 'The test and the store set up a missing entry by hand, which a dict can do itself.',
    better: 'Use `setdefault`, or a `defaultdict`.',
    flags: ['if key not in groups:\n    groups[key] = []'],
    allows: ['if key not in groups:\n    missing.add(key)'],
    spares: [
      'if "=" not in item:\n    result[item] = None',
      'if key not in seen:\n    groups[key] = []',
      'if key not in cache:\n    cache[key] = load(key)',
      'if key not in groups:\n    groups[key] = []\n    order.append(key)',
      'if key not in groups:\n    groups[key] = []\nelse:\n    warn(key)',
      'if "a\\n" not in ends:\n    ends["b\\n"] = 0',
    ],
    on: ['if_statement'],
    matches: (node) => saysNotIn(comparisonOf(node)) && assignsWithSubscript(node),
    advises: (node) => {
      const [target, value] = soleAssigned(node)
      return hasOneBranch(node) && isItemTestedBy(target, node, 'not in') && isCheap(value)
    },
  },
  {
    id: 'lookup-or-default-by-branching',
    advice: true,
    why: 'Four lines and two lookups read one value with a default.',
    better: 'Write `value = table.get(key, default)`.',
    flags: ['if key in prices:\n    price = prices[key]\nelse:\n    price = 0'],
    allows: ['if key in prices:\n    price = prices[key]\nelse:\n    missing = key'],
    spares: [
      'if key in prices:\n    price = prices[key]\nelse:\n    price = fetch(key)',
      'if key in prices:\n    price = prices[key]\n    hits += 1\nelse:\n    price = 0',
    ],
    on: ['if_statement'],
    matches: (node) => directElseOf(node) !== undefined && isTestedItem(assignedEitherWay(node)[0], node),
    advises: (node) => {
      const [item, fallback] = assignedByBranching(node)
      return isItemTestedBy(item, node, 'in') && isCheap(fallback)
    },
  },
  {
    id: 'tally-by-branching',
    advice: true,
    why: 'The branches exist only to start a count that is not there yet.',
    better: 'Use `collections.Counter`, where a missing count is 0.',
    flags: ['if word in counts:\n    counts[word] += 1\nelse:\n    counts[word] = 1'],
    allows: ['if word in counts:\n    counts[word] += 1\nelse:\n    unknown[word] = 1'],
    spares: [
      'if word in counts:\n    counts[word] += 1\nelse:\n    counts[word] = 1\n    order.append(word)',
    ],
    on: ['if_statement'],
    matches: (node) => {
      const [started, start] = assignedFirst(directElseOf(node))
      if (!isSpelled(start, '1')) return false
      const [raised, step] = incrementedIn(openingOf(node))
      return isSpelled(step, '1') && same(started, raised) && isTestedItem(raised, node)
    },
    advises: (node) =>
      soleStatement(node) !== undefined && isItemTestedBy(soleAssigned(onlyElseOf(node))[0], node, 'in'),
  },
  {
    id: 'back-to-back-keyed-call-assignments',
    advice: false,
    why: 'The lines differ only in key and arguments. Two or three of them are clearer than a loop.',
    better: 'For a long run, loop over the keys.',
    flags: ['row["low"] = parse(low)\nrow["high"] = parse(high)'],
    allows: ['row["low"] = floor(low)\nrow["high"] = ceil(high)'],
    on: ['expression_statement'],
    matches: (node) => {
      const [container, callee] = keyedCallParts(node)
      const [earlierContainer, earlierCallee] = container ? keyedCallParts(node.previous) : []
      return same(container, earlierContainer) && same(callee, earlierCallee)
    },
  },
  {
    id: 'four-nested-subscripts',
    advice: false,
    why: 'The line depends on four levels of layout. In tests of JSON and in nested types, where most hits lie, that is the point.',
    better: 'Name the inner value when it is used more than once.',
    flags: ['city = reply["users"][0]["address"]["city"]'],
    allows: ['name = reply["users"][0]["name"]'],
    on: ['subscript'],
    matches: (node) => innerSubscripts(node).flatMap(innerSubscripts).flatMap(innerSubscripts).length > 0,
  },
]
