import {
  is,
  ofKind,
  textMatches,
  type MaybeNode,
  type SyntaxNode,
  type SyntaxTree,
} from '../../syntax/node.ts'
import { containing, oncePer } from '../python/match/search.ts'
import { enclosing, isSpelled, type Rule } from '../rule.ts'
import { isAssigned, isDiscard, unused, type Declaration } from './declarations.ts'
import { freeNames } from './free-names.ts'
import { inFileWith, namesIn, namesInCode, rootOf, wordsOf } from './names.ts'
import { unreachable } from './unreachable.ts'

const METHODS = ['method', 'singleton_method']
/** Ruby itself calls these. */
const HOOK =
  /^(?:initialize\w*|method_missing|respond_to_missing\?|marshal_\w+|coerce|to_\w+|singleton_method_\w+|inspect|each)$/

/** A computed name or a template can reach any method. */
const hasUnseenCallers = inFileWith(
  /(?:send|method|respond_to\?)[ (](?!:\w)|\bbinding\b|\bERB\b|instance_(?:eval|exec)/,
)
const sharesItsLocals = containing(/\b(?:binding|eval|local_variables)\b/)

/** `total:` with no value passes the local of that name. */
const reads = namesIn((node) =>
  node.kind === 'identifier'
    ? !isAssigned(node) && node.field !== 'method'
    : node.kind === 'hash_key_symbol' && !node.parent?.child('value'),
)

/** The private methods of a class that has no superclass or mixin, which could call them by convention. */
const privateMethods = oncePer((body: SyntaxNode): Set<MaybeNode> => {
  const { parent, children } = body
  if (!is(parent, 'class') || parent?.child('superclass') || children.some(mixesIn)) return new Set()
  const methods = madePrivate(children)
  // A class with nothing but private methods is a library's, opened again to replace them.
  return children.some((node) => is(node, ...METHODS) && !methods.has(node)) ? methods : new Set()
})

function madePrivate(members: SyntaxNode[]): Set<MaybeNode> {
  const methods = new Set<MaybeNode>()
  let isPrivate = false
  for (const node of members) {
    if (isSpelled(node, 'private', 'protected', 'public')) isPrivate = node.text === 'private'
    else if (isSpelled(node.child('method'), 'private')) methods.add(node.child('arguments')?.children[0])
    else if (isPrivate) methods.add(node)
  }
  return methods
}

const mixesIn = (node: SyntaxNode): boolean => isSpelled(node.child('method'), 'include', 'prepend', 'extend')

function method(node: SyntaxNode): Declaration | undefined {
  const body = enclosing(node, 'body_statement')
  const name = ofKind(node.child('name'), 'identifier')
  if (!body || !privateMethods(body).has(node) || textMatches(name, HOOK) || hasUnseenCallers(node))
    return undefined
  return { name, whole: node, scope: rootOf(node), uses: namesInCode, isShared: true }
}

function variable(node: SyntaxNode): Declaration | undefined {
  const name = ofKind(node.child('left'), 'identifier')
  const scope = name && enclosing(node, ...METHODS)
  if (!scope || isDiscard(name) || sharesItsLocals(scope) || passesItsArguments(scope)) return undefined
  return { name, whole: node, scope, uses: reads, value: node.child('right') }
}

/** A bare `super` passes the parameters on, with any new values. */
const passesItsArguments = containing(/\bsuper\b(?!\()/)

function bound(name: SyntaxNode): [MaybeNode, MaybeNode] | undefined {
  const { parent } = name
  if (is(parent, 'method_parameters', 'block_parameters')) return [name, parent?.parent]
  return isAssigned(name) ? [parent, parent?.parent] : undefined
}

/** A private method is called with no receiver, or named by a symbol or a string. */
export function rubyMentions(tree: SyntaxTree): string[] {
  const isCalled = ({ field, parent }: SyntaxNode): boolean => field === 'method' && !hasReceiver(parent)
  const isName = (node: SyntaxNode): boolean => node.kind === 'identifier' && node.field !== 'method'
  const others = tree.nodes.filter(
    (node) =>
      isCalled(node) ||
      is(node, 'simple_symbol', 'bare_symbol') ||
      (is(node, 'string_content') && isSent(node)),
  )
  return [...freeNames(tree, { isName, bound }), ...others.map(({ text }) => text)].flatMap(wordsOf)
}

const hasReceiver = (call: MaybeNode): boolean =>
  !isSpelled(call?.child('receiver'), 'self') && call?.child('receiver') !== undefined

const isSent = ({ parent }: SyntaxNode): boolean =>
  isSpelled(parent?.parent?.parent?.child('method'), 'send', '__send__', 'method', 'receive')

export const rubyRules: Rule[] = [
  unused('unused-function', {
    on: ['method'],
    read: method,
    flags: [
      'class Cart\n  def size = 0\n  private\n  def total\n  end\nend',
      'class Cart\n  def size = 0\n  private def empty?\n  end\nend',
    ],
    allows: [
      'class Cart\n  def size = 0\n  private\n  public\n  def total\n  end\nend',
      'class Cart\n  validate :check\n  def size = 0\n  private\n  def check\n  end\nend',
      'class Sessions < Devise::SessionsController\n  def new = 0\n  private\n  def after_sign_in_path_for\n  end\nend',
      'class Tokenizer\n  private\n  def next_token\n  end\nend',
      'module Sums\n  def size = 0\n  private\n  def total\n  end\nend',
      'class Cart\n  def size = 0\n  private\n  def method_missing\n  end\nend',
      'class Bot\n  def run(kind) = send("on_#{kind}")\n  private\n  def on_ping\n  end\nend',
    ],
  }),
  unused('unused-variable', {
    on: ['assignment'],
    read: variable,
    flags: ['def run(cart)\n  total = 0\n  cart.total\nend'],
    allows: [
      'def run\n  total = 0\n  "#{total}"\nend',
      'def run\n  total = 0\n  show(total:)\nend',
      'def run\n  total = 0\n  page.result(binding)\nend',
      'def run(size)\n  size = 1\n  super\nend',
      'def run\n  @total = 0\n  _rest = 1\nend',
    ],
  }),
  unreachable({
    bodies: ['body_statement', 'then', 'else', 'block_body', 'do'],
    exits: ['return', 'next', 'break'],
    isNeeded: (next) => is(next, 'rescue', 'else', 'ensure', 'heredoc_body'),
    flags: ['def run\n  return 1\n  clean_up\nend'],
    allows: ['def run\n  return 1 if done\n  clean_up\nend', 'def run\n  return 1\nensure\n  clean_up\nend'],
  }),
]
