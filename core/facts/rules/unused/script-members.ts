/** The private members of classes: `#name`, TypeScript's `private`, and `_name` by custom. */
import { is, ofKind, type SyntaxNode, type SyntaxTree } from '../../syntax/node.ts'
import { containing, oncePer } from '../python/match/search.ts'
import { isSpelled } from '../rule.ts'
import type { Declaration } from './declarations.ts'
import { inFileWith, namesInCode, rootOf, wordsOf } from './names.ts'

/** The language and the browser call these on any object. */
const PROTOCOL =
  /^(constructor|toJSON|toString|valueOf|then|handleEvent|(\w*onnected|adopted|attributeChanged)Callback)$|^__|^_toJSON/
/** What a base class may call without declaring it. */
const HOOK = /^(_|on|ng|component|before|after)/
/** Ways round `private`, as tests use them. */
const ESCAPES_PRIVACY = /\bas (?:any|unknown|never)\b|: any\b|<any\b|@ts-(?:ignore|expect-error|nocheck)/

const MEMBER_NAMES = new Set([
  'property_identifier',
  'shorthand_property_identifier_pattern',
  'string_fragment',
])

const picksByComputedName = containing(
  /\b(?:this|self|prototype)(?: as [^()]{1,80}\)|\))?(?:\?\.)?\[|getOwnPropertyNames\(/,
)

/** A Svelte or Vue file's markup is blanked to one space a line, so its code starts with a space. */
export const isInComponent = inFileWith(/^\n* /)

interface ClassTraits {
  inherits: boolean
  /** A framework may show its members to a template, or code may pick them by a computed name. */
  isOpen: boolean
}

const traitsOf = oncePer((body: SyntaxNode): ClassTraits => {
  const owner = body.parent
  const around = [...(owner?.children ?? []), ...(ofKind(owner?.parent, 'export_statement')?.children ?? [])]
  return {
    inherits: around.some((part) => is(part, 'class_heritage')),
    isOpen: around.some((part) => is(part, 'decorator')) || picksByComputedName(body) || isInComponent(body),
  }
})

export function privateMember(member: SyntaxNode): Declaration | undefined {
  const body = ofKind(member.parent, 'class_body')
  const name = member.child('name') ?? member.child('property')
  if (!body || !name || isDecorated(member)) return undefined
  if (name.kind === 'private_property_identifier')
    return { name, whole: member, scope: body, uses: namesInCode }
  if (name.kind !== 'property_identifier' || !isPrivate(member, name.text, traitsOf(body))) return undefined
  return { name, whole: member, scope: rootOf(member), uses: namesInCode, isShared: true }
}

function isDecorated(member: SyntaxNode): boolean {
  let before = member.previous
  while (before?.isComment) before = before.previous
  return (
    is(before, 'decorator') ||
    member.children.some((part) => is(part, 'decorator', 'declare', 'override_modifier'))
  )
}

function isPrivate(member: SyntaxNode, name: string, { inherits, isOpen }: ClassTraits): boolean {
  if (isOpen || PROTOCOL.test(name) || (inherits && HOOK.test(name))) return false
  const access = member.children.find((part) => part.kind === 'accessibility_modifier')
  return access ? isSpelled(access, 'private') : name.startsWith('_')
}

/** The members of other objects that a file may reach although they are private. */
export function scriptMentions({ nodes, source }: SyntaxTree): string[] {
  const escapes = ESCAPES_PRIVACY.test(source)
  const reaches = (node: SyntaxNode): boolean =>
    MEMBER_NAMES.has(node.kind) &&
    (source[node.start] === '_' || node.parent?.field === 'index' || (escapes && picksMember(node)))
  return nodes.filter(reaches).flatMap(({ text }) => (/^[\w$]+$/.test(text) ? wordsOf(text) : []))
}

/** As in `other.name` and `spyOn(other, 'name')`. */
const picksMember = ({ kind, field, parent }: SyntaxNode): boolean =>
  kind === 'string_fragment'
    ? is(parent?.parent, 'arguments')
    : field === 'property' && !is(parent?.children[0], 'this')
