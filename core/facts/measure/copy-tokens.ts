/** Hashes a line's tokens by what a copy keeps: keywords, operators, called names, members and values, but no local names. */
import { hashText, mix } from '../syntax/hash.ts'
import type { SyntaxNode } from '../syntax/node.ts'
import type { TraitsOf } from './node-traits.ts'

export interface Hashes {
  /** Of its keywords and operators, and of the names that it calls or takes from an object. */
  code: number
  /** The same without any names. */
  skeleton: number
  /** Of the first name that it calls, or 0. For the head of a function, of its own name. */
  calls: number
  /** Of its literals and constants. */
  values: number
  /** A token weighs 1, a member or a value 2, and a call by name 4. */
  weight: number
}

const BEFORE_MEMBERS = new Set(['.', '?.', '->', '?->', '::', '&.'])
const MEMBER_KIND = /property_|field_|_variable$|_symbol$/
const CALLEE_FIELDS = new Set<string | undefined>(['function', 'name', 'method', 'constructor', 'macro'])
const DECLARING = new Set(['const', 'let', 'var'])

export class TokenHasher {
  /** The names of the functions around this place, and of their parameters. A copy may change them though it calls them. */
  readonly locals = new Set<number>()
  private lastKind = ''

  constructor(private readonly traitsOf: TraitsOf) {}

  /** An operation counts as a token too, since its parentheses do not. */
  add(line: Hashes, node: SyntaxNode): void {
    if (DECLARING.has(node.kind)) return
    const { hash, isLiteral, isName } = this.traitsOf(node)
    line.code = mix(line.code, hash)
    line.skeleton = mix(line.skeleton, hash)
    if (!BEFORE_MEMBERS.has(node.kind)) line.weight++
    if (isLiteral) addValue(line, this.hashOfLiteral(node))
    else if (isName) this.addName(line, node)
    this.lastKind = node.kind
  }

  private addName(line: Hashes, name: SyntaxNode): void {
    const hash = hashOfName(name)
    const isMember = BEFORE_MEMBERS.has(this.lastKind) || isKey(name)
    const isCalled = isMember ? this.isMethod(name) : this.isCallee(name) && !this.locals.has(hash)
    if (isMember || isCalled) {
      line.code = mix(line.code, hash)
      line.weight += isCalled ? 2 : 1
      if (isCalled) line.calls ||= hash
    } else if (isCapitalised(name)) addValue(line, hash)
  }

  private isMethod(name: SyntaxNode): boolean {
    return this.isCallee(name) || (!name.next && this.isCallee(name.parent as SyntaxNode))
  }

  private isCallee({ field, parent }: SyntaxNode): boolean {
    return CALLEE_FIELDS.has(field) && parent !== undefined && this.traitsOf(parent).operation !== false
  }

  /** Leaves out the quotes, spaces, escapes and case that a formatter changes, and the names that a template fills in. */
  private hashOfLiteral({ tree, start, end, subtree }: SyntaxNode): number {
    let [text, at] = ['', start]
    for (const name of subtree.filter((part) => this.traitsOf(part).isName)) {
      text += tree.source.slice(at, name.start)
      at = name.end
    }
    return hashText((text + tree.source.slice(at, end)).replace(/[\s'"`\\]+/g, '').toLowerCase())
  }
}

export const hashOfName = ({ tree, start, end }: SyntaxNode): number => hashText(tree.source, start, end)

function addValue(line: Hashes, hash: number): void {
  line.values = mix(line.values, hash)
  line.weight++
}

const isKey = ({ kind, field, parent }: SyntaxNode): boolean =>
  kind === 'identifier' ? field === 'name' && parent?.kind === 'keyword_argument' : MEMBER_KIND.test(kind)

function isCapitalised({ tree, start }: SyntaxNode): boolean {
  const first = tree.source.charAt(start)
  return first >= 'A' && first <= 'Z'
}
