import {
  is,
  ofKind,
  only,
  textMatches,
  type MaybeNode,
  type SyntaxNode,
  type SyntaxTree,
} from '../../../syntax/node.ts'
import { isSpelled, type Rule } from '../../rule.ts'
import { saysNoMoreThan } from '../../shared/wrapper-names.ts'
import { equal, hasComment, isPath, lastNameOf, passedIn, unawaited } from '../exact/code.ts'
import {
  basesOf,
  classOf,
  declaredBy,
  decoratorsOf,
  docstringOf,
  homeOf,
  isAsync,
  isPrivate,
  nameOf,
  parametersOf,
  workOf,
} from '../exact/definitions.ts'
import { bindingsOf, usesOf } from '../exact/names.ts'
import { calleeOf, isCall, receiverOf } from '../match/calls.ts'
import { isName } from '../match/expressions.ts'
import { oncePer } from '../match/search.ts'
import { expressionOf, returnedBy } from '../match/statements.ts'

const KEPT_ON_PURPOSE =
  /compat|legacy|deprecat|alias|public|patch|mock|test|overrid|subclass|hook|seam|pickl|lazy|lazily/i

function passesOn(parameter: SyntaxNode, argument: MaybeNode): boolean {
  const name = declaredBy(parameter)
  if (!is(argument, 'keyword_argument')) return name !== undefined && argument?.text === name.text
  return equal(argument?.child('name'), name) && equal(argument?.child('value'), name)
}

/** The call that is all of a function's work, when it gets exactly the function's parameters. */
function forwardingCall(definition: SyntaxNode): MaybeNode {
  const statement = only(workOf(definition))
  const result = returnedBy(statement) ?? expressionOf(statement)
  const call = ofKind(unawaited(result), 'call')
  if (!call || !is(call.child('arguments'), 'argument_list') || isAsync(definition) !== is(result, 'await'))
    return undefined
  const parameters = parametersOf(definition).slice(classOf(definition) ? 1 : 0)
  const passed = passedIn(call)
  const addsNothing = (parameter: SyntaxNode, position: number): boolean =>
    !parameter.child('value') && passesOn(parameter, passed[position])
  const isPlain = decoratorsOf(definition).length === 0 && !hasComment(definition)
  return isPlain && passed.length === parameters.length && parameters.every(addsNothing) ? call : undefined
}

const exportsOf = oncePer(
  (tree: SyntaxTree) =>
    new Set(usesOf(tree, '__all__').flatMap(({ parent }) => parent?.text.match(/\w+/g) ?? [])),
)

/** Other files or a table of handlers may depend on a public name, and a manual under it says that they do. */
function isInterface(definition: SyntaxNode, callee: MaybeNode): boolean {
  const { tree } = definition
  const name = nameOf(definition)
  return (
    exportsOf(tree).has(name) ||
    docstringOf(definition).includes('\n') ||
    usesOf(tree, name).some(({ field }) => field !== 'name' && field !== 'function') ||
    !textMatches(callee, /^_*[a-z]\w*$/) ||
    name.startsWith('__')
  )
}

/** Callers could as well call the target, and no one outside depends on the name. */
function isDispensable(definition: SyntaxNode, callee: MaybeNode): boolean {
  // A second def of the name is an override, an overload or a variant for another platform.
  const isRedefined = bindingsOf(definition.tree, nameOf(definition)).length > 1
  if (isRedefined || KEPT_ON_PURPOSE.test(docstringOf(definition))) return false
  // A method of a field is not the caller's to call.
  if (textMatches(callee, /^self\..+\./) || !saysNoMoreThan(nameOf(definition), callee?.parent?.text ?? ''))
    return false
  return isInternal(definition, callee)
}

function isInternal(definition: SyntaxNode, callee: MaybeNode): boolean {
  const owner = classOf(definition)
  if (owner) return isPrivate(definition) && basesOf(owner).length === 0
  return is(homeOf(definition), 'module') && (isPrivate(definition) || !isInterface(definition, callee))
}

export const wrappers: Rule[] = [
  {
    id: 'pass-through-wrapper',
    advice: true,
    reviewOnly: true,
    why: 'The function only hands its arguments to another, so a reader has two names to follow for one thing.',
    better: 'Call the other function directly, and delete this one.',
    flags: [
      'def _read(path, mode):\n    return storage.read(path, mode=mode)',
      'def get_user(user_id):\n    """Get the user."""\n    return fetch_user(user_id)',
      'class Shop:\n    async def _send(self, *args, **options):\n        await self.send_now(*args, **options)',
    ],
    allows: [
      'def _load(path):\n    return storage.read(path, "rb")',
      'def _load(path, mode="r"):\n    return storage.read(path, mode)',
      'def _swap(a, b):\n    return pair(b, a)',
      '__all__ = ["load"]\ndef load(path):\n    return read(path)',
      '@cache\ndef _load(path):\n    return read(path)',
      'class Shop:\n    def send(self, order):\n        return self.client.send(order)',
      'class Shop(Base):\n    def _send(self, order):\n        return self.post(order)',
      'def load(path):\n    """The deprecated name of read."""\n    return read(path)',
      'async def _load(path):\n    return read(path)',
      'def _now():\n    return time.time()',
      'def show(value):\n    return pformat(value)\nFILTERS = {"show": show}',
    ],
    on: ['function_definition'],
    matches(node) {
      const call = forwardingCall(node)
      // With no arguments, it is a name for a value, or a place for tests to put another.
      const callee = passedIn(call).length > 0 ? calleeOf(call) : undefined
      return isPath(callee) && !isName(callee, nameOf(node)) && isDispensable(node, callee)
    },
  },
  {
    id: 'override-that-adds-nothing',
    advice: true,
    reviewOnly: true,
    why: 'The method only calls the one that it overrides, which would be inherited anyway.',
    better: 'Delete it.',
    flags: [
      'class Admin(User):\n    def __init__(self, name):\n        super().__init__(name)',
      'class Admin(User):\n    def save(self, *args, **options):\n        return super().save(*args, **options)',
    ],
    allows: [
      'class Admin(User):\n    def __init__(self, name="root"):\n        super().__init__(name)',
      'class Admin(User):\n    def copy(self) -> "Admin":\n        return super().copy()',
      'class Admin(User):\n    def __hash__(self):\n        return super().__hash__()',
      'class Missing(KeyError):\n    def __init__(self, name):\n        super().__init__(name)',
    ],
    on: ['function_definition'],
    matches(node) {
      const call = forwardingCall(node)
      const parent = receiverOf(call)
      if (!isCall(parent, 'super') || lastNameOf(calleeOf(call)) !== nameOf(node)) return false
      // These say more than the parent does: a narrower type, a manual, an error's arguments, a hash beside `__eq__`.
      const narrows = !isSpelled(node.child('return_type'), 'None') && node.child('return_type') !== undefined
      const isError = basesOf(classOf(node)).some((base) => /Error|Exception/.test(lastNameOf(base)))
      return !narrows && !isError && !docstringOf(node).includes('\n') && nameOf(node) !== '__hash__'
    },
  },
]
