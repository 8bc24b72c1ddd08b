import { is, ofKind, only, type SyntaxNode, type SyntaxTree } from '../../../syntax/node.ts'
import { isSpelled, type Rule } from '../../rule.ts'
import {
  equal,
  hasOneBranch,
  mayHold,
  partsOf,
  soleStatement,
  statementAfter,
  statementBefore,
  testOf,
} from '../exact/code.ts'
import { functionAround, workOf } from '../exact/definitions.ts'
import { countUses } from '../exact/names.ts'
import { isItemTestedBy } from '../exact/shapes.ts'
import { typeOf } from '../exact/values.ts'
import { passedToMethod, receiverOf } from '../match/calls.ts'
import { operands } from '../match/expressions.ts'
import { oncePer } from '../match/search.ts'
import { assignedIn, expressionOf, returnedBy } from '../match/statements.ts'

/** Nearly every program has loaded these already, and none of them can close a cycle of imports. */
const EVERYDAY_MODULES = new Set(
  'base64 collections contextlib copy dataclasses datetime enum functools hashlib io itertools json logging math os pathlib re shutil string sys time traceback typing'.split(
    ' ',
  ),
)

const IMPORTS = ['import_statement', 'import_from_statement']

/** Each import that a statement makes, such as `os.path:join as glue`. */
function importsIn(statement: SyntaxNode): string[] {
  const source = statement.child('module_name')?.text ?? ''
  const names = is(statement, ...IMPORTS) ? statement.children.filter(({ field }) => field === 'name') : []
  return names.map(({ text }) => `${source}:${text}`)
}

const topImportsOf = oncePer(({ nodes: [root] }: SyntaxTree) => new Set(partsOf(root).flatMap(importsIn)))

/** Importing a name of the project's own again fetches its current value, which may be the point. */
function repeatsTopImport(statement: SyntaxNode): boolean {
  const imports = importsIn(statement)
  const isStable = is(statement, 'import_statement') || isEveryday(statement)
  return isStable && imports.length > 0 && imports.every((one) => topImportsOf(statement.tree).has(one))
}

function isEveryday(statement: SyntaxNode): boolean {
  const source = statement.child('module_name')
  const modules = source ? [source] : partsOf(statement)
  return modules.every(({ text }) => EVERYDAY_MODULES.has(/^\w*/.exec(text)?.[0] ?? ''))
}

function returnsNoValue(definition: SyntaxNode): boolean {
  const givesValue = (part: SyntaxNode): boolean =>
    is(part, 'yield') || (returnedBy(part) !== undefined && !is(returnedBy(part), 'none'))
  const declared = definition.child('return_type')
  return (!declared || isSpelled(declared, 'None')) && !mayHold(definition, givesValue)
}

export const needlessStatements: Rule[] = [
  {
    id: 'returned-temporary',
    advice: true,
    reviewOnly: true,
    why: 'The value gets a name only to be returned on the next line.',
    better: 'Return the expression itself.',
    flags: ['def total(rows):\n    result = sum(rows)\n    return result'],
    allows: [
      'def total(rows):\n    result: int = add(rows)\n    return result',
      'def total(rows):\n    global result\n    result = sum(rows)\n    return result',
      'def clean(text):\n    text = text.strip()\n    text = text.lower()\n    return text',
      'def total(rows):\n    try:\n        result = sum(rows)\n        return result\n    finally:\n        log(result)',
    ],
    on: ['return_statement'],
    matches: (node) => {
      const name = ofKind(returnedBy(node), 'identifier')
      const [target, value] = assignedIn(node.previous)
      const scope = name && equal(name, target) && !is(value, 'assignment') ? functionAround(node) : undefined
      return name !== undefined && scope !== undefined && countUses(name, scope) === 2
    },
  },
  {
    id: 'jump-at-the-end',
    advice: true,
    reviewOnly: true,
    why: 'Control goes the same way without it.',
    better: 'Remove it.',
    flags: [
      'def close(file):\n    file.close()\n    return',
      'def close(file) -> None:\n    file.close()\n    return None',
      'for job in jobs:\n    run(job)\n    continue',
    ],
    allows: [
      'def find(rows):\n    if rows:\n        return rows[0]\n    return None',
      'def hook():\n    return None',
      'def find() -> Row | None:\n    warn()\n    return None',
      'for job in jobs:\n    if job.done:\n        continue\n    run(job)',
    ],
    on: ['return_statement', 'continue_statement'],
    matches: (node) => {
      const owner = node.parent?.parent
      if (!owner || statementAfter(node) || workOf(owner).length < 2) return false
      if (is(node, 'continue_statement')) return is(owner, 'for_statement', 'while_statement')
      return (
        is(owner, 'function_definition') &&
        (!returnedBy(node) || owner.child('return_type') !== undefined) &&
        returnsNoValue(owner)
      )
    },
  },
  {
    id: 'needless-pass',
    advice: true,
    reviewOnly: true,
    why: 'The block has another statement, so it needs no `pass`.',
    better: 'Remove it.',
    flags: ['class Missing(Exception):\n    """No such row."""\n    pass', 'if late:\n    warn()\n    pass'],
    allows: ['class Missing(Exception):\n    # No such row.\n    pass'],
    on: ['pass_statement'],
    matches: (node) => (statementBefore(node) ?? statementAfter(node)) !== undefined && !node.next?.isComment,
  },
  {
    id: 'import-repeated',
    advice: true,
    reviewOnly: true,
    why: 'The top of the file already imports this.',
    better: 'Remove the inner import.',
    flags: ['import os\ndef home():\n    import os\n    return os.getcwd()'],
    allows: [
      'import os\ndef home():\n    import os.path',
      'from settings import mode\ndef show():\n    from settings import mode',
      'if TYPE_CHECKING:\n    import pandas\ndef load():\n    import pandas',
    ],
    on: ['import_statement', 'import_from_statement'],
    matches: (node) =>
      is(node.parent, 'block') && functionAround(node) !== undefined && repeatsTopImport(node),
  },
  {
    id: 'everyday-import-in-function',
    advice: true,
    reviewOnly: true,
    why: 'This standard module costs nothing to load, and importing it where it is used leads to a copy in each function.',
    better: 'Import it once, at the top of the file.',
    flags: [
      'def load(text):\n    import json\n    return json.loads(text)',
      'def home():\n    from pathlib import Path\n    return Path.home()',
    ],
    allows: [
      'def load(path):\n    import pandas\n    return pandas.read_csv(path)',
      'def load(text):\n    import json  # This runs in another process.',
      'def load():\n    from .json import read',
      'def load():\n    try:\n        from typing import Self\n    except ImportError:\n        pass',
    ],
    on: ['import_statement', 'import_from_statement'],
    matches: (node) =>
      is(node.parent?.parent, 'function_definition') &&
      isEveryday(node) &&
      !repeatsTopImport(node) &&
      !(node.next?.isComment && node.next.startLine === node.endLine),
  },
  {
    id: 'membership-test-before-change',
    advice: true,
    reviewOnly: true,
    why: 'The test only saves a call that would do no harm.',
    better: 'Write `seen.add(item)` or `seen.discard(item)` alone, or `table.pop(key, None)`.',
    flags: [
      'def forget(users: dict, name):\n    if name in users:\n        del users[name]',
      'def note(seen: set, name):\n    if name not in seen:\n        seen.add(name)',
    ],
    allows: [
      'def forget(users: list, name):\n    if name in users:\n        users.remove(name)',
      'if user not in session:\n    session.add(user)',
    ],
    on: ['if_statement'],
    matches: (node) => {
      const step = hasOneBranch(node) ? soleStatement(node) : undefined
      const [item, container] = operands(testOf(node), 'in', 'not in')
      if (is(step, 'delete_statement'))
        return isItemTestedBy(only(partsOf(step)), node, 'in') && typeOf(container)?.name === 'dict'
      const call = expressionOf(step)
      const method = operands(testOf(node), 'in').length > 0 ? 'remove' : 'add'
      return (
        equal(passedToMethod(call, method), item) &&
        equal(receiverOf(call), container) &&
        typeOf(container)?.name === 'set'
      )
    },
  },
]
