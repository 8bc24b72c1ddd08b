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
import { isDiscard, unused, type Declaration } from './declarations.ts'
import { freeNames } from './free-names.ts'
import { inFileWith, namesInCode, rootOf } from './names.ts'
import { unreachable } from './unreachable.ts'

/** Any other attribute may export or register an item, or allow it to be unused. */
const INERT_ATTRIBUTE =
  /^#\[(?:inline|must_use|cold|doc|track_caller|derive\((?:\s*(?:Debug|Clone|Copy|Default|(?:Partial)?(?:Eq|Ord)|Hash),?)*\s*\))/
const HOLDERS = ['function_item', 'impl_item', 'mod_item']
/** What the code in a string can name: `{total}` in a format, and a path in an attribute such as serde's. */
const NAME_IN_STRING = /(?<=\{)[A-Z_]\w*|(?<=::)\w+$|^\w+$/g

const isAllowedInFile = inFileWith(
  /#!\[.*\b(?:allow|expect)\(.*\b(?:dead_code|unused|warnings)|\binclude(?:_proto)?!/,
)
/** Such a value does its work when it is dropped, at the end of the block. */
const isGuard = containing(/lock\(|guard|enter(?:ed)?\(|temp_?(?:dir|file)|acquire/i)

function attributesOf(item: SyntaxNode): SyntaxNode[] {
  const attributes: SyntaxNode[] = []
  for (let node = item.previous; node && (node.isComment || is(node, 'attribute_item')); node = node.previous)
    if (!node.isComment) attributes.push(node)
  return attributes
}

const isMarked = oncePer((item: SyntaxNode) =>
  attributesOf(item).some((node) => !textMatches(node, INERT_ATTRIBUTE)),
)
const allowsUnused = oncePer((item: SyntaxNode) =>
  attributesOf(item).some((node) => textMatches(node, /\b(?:unused|dead_code)/)),
)

/** A trait decides which of its items are used, and a macro on an `impl` or a module may use them all. */
const isOpen = oncePer(
  (holder: SyntaxNode) =>
    !is(holder, 'impl_item', 'mod_item') || holder.child('trait') !== undefined || isMarked(holder),
)

const isPublic = ({ children }: SyntaxNode): boolean =>
  children.some(
    (part) => is(part, 'visibility_modifier') || part.children.some((word) => is(word, 'extern_modifier')),
  )

function item(node: SyntaxNode): Declaration | undefined {
  const name = node.child('name')
  const holder = ofKind(node.parent, 'declaration_list')?.parent
  if (isPublic(node) || isDiscard(name) || isSpelled(name, 'main')) return undefined
  if (isMarked(node) || (holder && isOpen(holder)) || isAllowed(node)) return undefined
  return {
    name,
    whole: node,
    scope: rootOf(node),
    uses: namesInCode,
    isShared: true,
    value: node.child('value'),
  }
}

function isAllowed(node: SyntaxNode): boolean {
  const holder = enclosing(node, ...HOLDERS)
  const around = [node, holder, holder && enclosing(holder, ...HOLDERS)]
  return isAllowedInFile(node) || around.some((part) => part && allowsUnused(part))
}

function local(node: SyntaxNode): Declaration | undefined {
  const name = ofKind(node.child('pattern'), 'identifier')
  // A name with a capital is a constant or a variant to match.
  if (!node.parent || !textMatches(name, /^[a-z]/) || isGuard(node) || isAllowed(node)) return undefined
  return { name, whole: node, scope: node.parent, uses: namesInCode, value: node.child('value') }
}

function bound({ field, parent }: SyntaxNode): [MaybeNode, MaybeNode] | undefined {
  if (field !== 'pattern') return undefined
  if (is(parent, 'parameter')) return [parent, parent?.parent?.parent]
  return is(parent, 'let_declaration') ? [parent, parent?.parent] : undefined
}

/** After a dot only a method's name counts, since a field is no item. An item's own name is no use of another. */
function isName({ kind, field, parent }: SyntaxNode): boolean {
  if (kind === 'field_identifier') return parent?.field === 'function'
  const namesItem = field === 'name' && parent?.kind.endsWith('_item')
  return (kind === 'identifier' || kind === 'type_identifier') && !namesItem
}

/** A private item is seen by the modules beneath its own, and by a macro that is expanded there. */
export function rustMentions(tree: SyntaxTree): string[] {
  if (!/\b(?:super|crate)::|macro_rules!|quote!|include!/.test(tree.source)) return []
  const strings = tree.nodes.filter(({ kind }) => kind === 'string_content')
  return [
    ...freeNames(tree, { isName, bound }),
    ...strings.flatMap(({ text }) => text.match(NAME_IN_STRING) ?? []),
  ]
}

export const rustRules: Rule[] = [
  unused('unused-function', {
    on: ['function_item'],
    read: item,
    flags: ['fn total() -> u32 { total() }', 'impl Cart {\n    #[inline]\n    fn total(&self) {}\n}'],
    allows: [
      'pub fn total() {}\npub(crate) fn sum() {}\nfn main() {}\nfn _assert_send() {}',
      'impl Drop for Cart { fn drop(&mut self) {} }',
      'trait Sum { fn total() {} }',
      '#[test]\n/// Sums.\nfn sums() {}',
      '#[allow(dead_code)]\nimpl Cart { fn total(&self) {} }',
      '#![allow(dead_code)]\nfn total() {}',
      'extern "C" fn on_signal() {}',
      'fn total() {}\nregister!(total);',
      'fn ten() {}\npub struct Page { #[serde(default = "ten")] size: u32 }',
    ],
  }),
  unused('unused-variable', {
    on: ['let_declaration', 'const_item', 'static_item'],
    read: (node) => (node.kind === 'let_declaration' ? local(node) : item(node)),
    flags: ['fn main() { let mut total = 0; }', 'const LIMIT: u32 = 10;'],
    allows: [
      'fn main() { let total = 0; println!("{total}"); }',
      'fn main() { let _total = 0; let held = state.lock(); }',
      '#[allow(unused_variables)]\nfn main() { let total = 0; }',
      'const _: () = assert!(SIZE > 0);',
      '#[global_allocator]\nstatic GLOBAL: Alloc = Alloc;',
    ],
  }),
  unused('unused-type', {
    on: ['struct_item', 'enum_item', 'type_item'],
    read: item,
    flags: ['#[derive(Debug, Clone)]\nstruct Row { size: u32 }'],
    allows: [
      'pub struct Row;',
      '#[derive(OpenApi)]\nstruct Docs;',
      'impl Iterator for Rows { type Item = u32; }',
    ],
  }),
  unreachable({
    bodies: ['block'],
    exits: ['return_expression', 'break_expression', 'continue_expression'],
    // An item is seen all through its block, and `#[cfg]` can take the exit away.
    isNeeded: (next, exit) =>
      next.kind.endsWith('_item') || next.kind === 'use_declaration' || isMarked(exit),
    flags: ['fn main() { return; clean_up(); }'],
    allows: ['fn main() { return run(); fn run() {} }', 'fn main() { #[cfg(unix)] return; warn(); }'],
  }),
]
