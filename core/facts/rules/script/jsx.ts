import { is, ofKind, only, textMatches, type SyntaxNode } from '../../syntax/node.ts'
import type { Rule } from '../rule.ts'

// Quotes, escapes and entities read differently in an attribute than in a string.
const PLAIN_STRING = /^.[^"'\\&]*.$/

export const jsxRules: Rule[] = [
  {
    id: 'fragment-around-one-element',
    advice: true,
    why: 'A fragment groups several children, and here there is one.',
    better: 'Use the element alone.',
    flags: ['const page = <><Title /></>'],
    allows: ['const page = <><Title /><Body /></>', 'const page = <>{children}</>'],
    on: ['jsx_opening_element'],
    matches: (node) =>
      isFragment(node) && is(only(contentAfter(node)), 'jsx_element', 'jsx_self_closing_element'),
  },
  {
    id: 'braces-around-string-attribute',
    advice: true,
    why: 'An attribute takes a plain string without braces.',
    better: 'Write `title="Home"`.',
    flags: ["const link = <a title={'Home'} />"],
    allows: ['const link = <a title={name} />', "const link = <a title={'one\\ntwo'} />"],
    on: ['jsx_expression'],
    matches: (node) =>
      is(node.parent, 'jsx_attribute') && textMatches(ofKind(only(node.named), 'string'), PLAIN_STRING),
  },
  {
    id: 'attribute-set-to-true',
    advice: false,
    why: 'An attribute with no value is already true.',
    better: 'Write `<input disabled />`.',
    flags: ['const field = <input disabled={true} />'],
    allows: ['const field = <input disabled={false} />'],
    on: ['jsx_expression'],
    matches: (node) => is(node.parent, 'jsx_attribute') && is(only(node.named), 'true'),
  },
]

const isFragment = (openingTag: SyntaxNode): boolean => openingTag.named.length === 0

/** An element's children, less the line breaks that JSX drops. */
const contentAfter = (openingTag: SyntaxNode): SyntaxNode[] =>
  (openingTag.parent?.named.slice(1, -1) ?? []).filter(
    (child) => !is(child, 'jsx_text') || child.text.trim() !== '',
  )
