import { is, same, type MaybeNode } from '../../syntax/node.ts'
import { isSpelled, type Rule } from '../rule.ts'
import { parts, userOf } from './match/expressions.ts'

const LITERAL_TYPES = new Map([
  ['string', 'string'],
  ['number', 'number'],
  ['true', 'boolean'],
  ['false', 'boolean'],
])

export const typeRules: Rule[] = [
  {
    id: 'double-cast',
    // Branded types and generic results often have no other way.
    advice: false,
    why: 'Going through `unknown` or `any` forces a type that the checker would refuse.',
    better: 'Mend the type, or check the value before use.',
    flags: ['const user = row as unknown as User', 'const user = (row as any) as User'],
    allows: ['const user = row as User', 'const sizes = [1, 2] as const as Sizes'],
    on: ['predefined_type'],
    matches: (node) =>
      is(node.previous, 'as') &&
      isSpelled(node, 'unknown', 'any') &&
      is(node.parent && userOf(node.parent), 'as_expression'),
  },
  {
    id: 'annotation-of-the-obvious',
    advice: false,
    why: 'The literal already gives the type. Some teams annotate every parameter all the same.',
    better: 'Write `let count = 0`.',
    flags: [
      'let count: number = 0',
      "function greet(name: string = 'you') {}",
      'class Door { open: boolean = false }',
    ],
    allows: ['let count: number | null = 0', "let side: Side = 'left'", "const mode: string = 'fast'"],
    on: ['type_annotation'],
    matches(node) {
      const type = LITERAL_TYPES.get(node.parent?.child('value')?.kind ?? '')
      return type !== undefined && isSpelled(parts(node)[0], type) && !isConstant(node.parent)
    },
  },
  {
    id: 'optional-parameter-or-undefined',
    advice: true,
    why: 'The `?` already allows `undefined`.',
    better: 'Write `name?: string`.',
    flags: ['function greet(name?: string | undefined) {}'],
    allows: ['function greet(name: string | undefined) {}', 'interface User { name?: string | undefined }'],
    on: ['union_type'],
    matches: (node) =>
      is(node.parent?.parent, 'optional_parameter') &&
      is(node.parent, 'type_annotation') &&
      parts(node).some((member) => member.text === 'undefined'),
  },
  {
    id: 'union-member-that-adds-nothing',
    advice: true,
    why: '`any` and `unknown` swallow the rest of a union, and a repeated member changes nothing.',
    better: 'Keep the members that matter.',
    flags: ['let id: string | any', 'let id: unknown | null', 'let id: number | string | string'],
    allows: ['let id: string | any[]', 'let id: string | number'],
    on: ['union_type'],
    matches(node) {
      const [rest, last] = parts(node)
      const previous = is(rest, 'union_type') ? parts(rest).at(-1) : rest
      return (
        same(previous, last) ||
        (last !== undefined && [rest, last].some((member) => isSpelled(member, 'any', 'unknown')))
      )
    },
  },
]

/** A constant takes its literal as its type, so there the annotation widens it. */
const isConstant = (declarator: MaybeNode): boolean =>
  is(declarator?.parent?.children[0], 'const') ||
  declarator?.children.some((child) => child.kind === 'readonly') === true
