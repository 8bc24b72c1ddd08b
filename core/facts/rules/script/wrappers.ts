import { is, ofKind, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { isSpelled, type Rule } from '../rule.ts'
import { saysNoMoreThan } from '../shared/wrapper-names.ts'
import { constantOf, declarationOf, moduleOf } from './match/bindings.ts'
import { argumentsOf, bare, calleeOf, isFreeOf, parts } from './match/expressions.ts'
import { effectOf, nameOf, parametersOf } from './match/functions.ts'
import { perTree } from './match/per-tree.ts'
import { commentsOn, givesReason } from './match/reasons.ts'
import { isOptionalStep } from './match/value-sets.ts'

export const wrapperRules: Rule[] = [
  {
    id: 'pass-through-wrapper',
    advice: true,
    reviewOnly: true,
    why: 'The function only hands its arguments to another, so there are two names to learn for one thing.',
    better: 'Call the other function directly, and remove this one.',
    flags: [
      'function getUser(id) { return fetchUser(id) }',
      'export async function getUser(id: string): Promise<User> { return await fetchUser(id) }',
      'function parseJson(text) { return JSON.parse(text) }',
      'const save = (...rows) => write(...rows)',
      "import * as users from './users'\nfunction fetchUser(id) { return users.fetch(id) }",
      'class Shelf { private find(id) { return this.findById(id) } }',
    ],
    allows: [
      'function getUser(id) { return fetchUser(id, cache) }',
      "import { basename } from 'node:path'\nconst projectIdOf = (folder) => basename(folder)",
      'function handleStop(agent) { markWaiting(agent) }',
      'function isWord(text) { return WORD.test(text) }',
      'function isUser(value): value is User { return matches(value) }',
      '/** @deprecated Use `fetchUser`. */\nexport function getUser(id) { return fetchUser(id) }',
      'const toSize = (text) => parseInt(text); texts.map(toSize)',
      'let write = first; write = second; function save(row) { write(row) }',
      'class Shelf implements Store { find(id) { return this.rows.find(id) } }',
      'class Shelf { private onClick = (event) => this.open(event) }',
      'const store = { find: (id) => lookUp(id) }',
    ],
    on: ['function_declaration', 'arrow_function', 'function_expression', 'method_definition'],
    matches(node) {
      const callee = isOwnName(node) ? wrappedBy(node) : undefined
      return (
        callee !== undefined &&
        isCallableDirectly(callee, node) &&
        !addsMeaning(node) &&
        saysNoMoreThan(nameOf(node)?.text ?? '', callee.parent?.text ?? '')
      )
    },
  },
]

/** Whether the name is the author's to remove. Those of keys and public methods are an interface. */
function isOwnName(wrapper: SyntaxNode): boolean {
  if (wrapper.kind === 'method_definition') {
    return is(nameOf(wrapper), 'private_property_identifier') || isSpelled(wrapper.children[0], 'private')
  }
  const declarator = ofKind(wrapper.parent, 'variable_declarator')
  return wrapper.kind === 'function_declaration' || (declarator !== undefined && !declarator.child('type'))
}

function wrappedBy(wrapper: SyntaxNode): MaybeNode {
  const effect = effectOf(wrapper)
  const call = ofKind(is(effect, 'await_expression') ? bare(parts(effect)[0]) : effect, 'call_expression')
  if (!call || call.child('type_arguments') || isOptionalStep(call)) return undefined
  const [parameters, passed] = [parametersOf(wrapper), argumentsOf(call)]
  const isPassed = (parameter: SyntaxNode, at: number): boolean =>
    is(parameter, 'identifier', 'rest_pattern') && isSpelled(passed[at], parameter.text)
  const isSameList = passed.length > 0 && passed.length === parameters.length && parameters.every(isPassed)
  return isSameList ? calleeOf(call) : undefined
}

/** A method of some object is not, since the wrapper also supplies the object. */
function isCallableDirectly(callee: SyntaxNode, wrapper: SyntaxNode): boolean {
  const owner = ofKind(callee, 'member_expression')?.child('object')
  if (is(owner, 'this')) return wrapper.kind === 'method_definition'
  if (owner)
    return isSpelled(owner, 'JSON') || (moduleOf(owner) !== undefined && !/^[A-Z_\d]+$/.test(owner.text))
  const declaration = declarationOf(callee)
  return (
    is(callee, 'identifier') &&
    declaration === constantOf(callee) &&
    !(declaration && wrapper.contains(declaration))
  )
}

const PUBLISHED = /@(?:deprecated|public|alias|api)\b|compat|\balias\b|\bmock|\bstub|\bseam\b|\btests?\b/i

/** It narrows a type, explains the call, keeps a published name, or is handed on as a value and so drops further arguments. */
function addsMeaning(wrapper: SyntaxNode): boolean {
  const name = nameOf(wrapper)?.text ?? ''
  return (
    is(wrapper.child('return_type'), 'type_predicate_annotation', 'asserts_annotation') ||
    wrapper.child('type_parameters') !== undefined ||
    !isFreeOf(wrapper, (part) => part.isComment && givesReason(part)) ||
    commentsOn(wrapper).some(({ text }) => PUBLISHED.test(text)) ||
    /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|use[A-Z]\w*)$/.test(name) ||
    passedAsValues(wrapper).has(name)
  )
}

const passedAsValues = perTree(
  ({ nodes }) =>
    new Set(
      nodes
        .filter(
          (node) =>
            node.kind === 'shorthand_property_identifier' ||
            (node.kind === 'identifier' && is(node.parent, 'arguments', 'jsx_expression', 'pair')),
        )
        .map(({ text }) => text),
    ),
)
