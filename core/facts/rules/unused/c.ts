import {
  is,
  ofKind,
  textMatches,
  type MaybeNode,
  type SyntaxNode,
  type SyntaxTree,
} from '../../syntax/node.ts'
import { containing, oncePer } from '../python/match/search.ts'
import { isSpelled, type Rule } from '../rule.ts'
import { isDiscard, unused, type Declaration } from './declarations.ts'
import { holding } from './holding.ts'
import { inFileWith, namesOutside, rootOf, wordsOf } from './names.ts'
import { followsDirective, unreachable } from './unreachable.ts'

/** An include of code, or of a table for macros, and not of a header. */
const INCLUDES_CODE = /^[ \t]*#[ \t]*include\s*(?:"[^"\n]*\.(?!h(?:h|pp|xx)?")\w+"|[A-Z])/m
/** The conditionals of an include guard are blanked before parsing, and its `#define` is left. */
const isHeader = inFileWith(
  /^[ \t]*#[ \t]*(?:pragma once|define \w*(?:_H(?:PP|H|XX)?|_h|INCLUDED?|GUARD)(?:_\w*)?(?: 1)?[ \t]*$)/m,
)
/** The scanner generator re2c reads its code from comments. */
const hasUnseenCode = inFileWith(new RegExp(`${INCLUDES_CODE.source}|!re2c`, 'm'))
const pastesNames = inFileWith(/\w ?## ?\w/)
/** Libraries find these by the types of their arguments. */
const FOUND_BY_ARGUMENT =
  /^(?:swap|begin|end|get|PrintTo|(?:to|from)_json|hash_value|tag_invoke|Absl\w+|rcsid|sccsid|copyright)$/
const WRAPPERS = ['init_declarator', 'pointer_declarator', 'array_declarator', 'function_declarator']

const isMarked = containing(
  /__attribute__|__declspec|\[\[|\b(?:inline|volatile|extern|\w*(?:UNUSED|_unused|_used))\b/,
)
const hasLabel = holding('labeled_statement', 'case_statement')

const isStatic = oncePer(({ children }: SyntaxNode) => children.some((part) => isSpelled(part, 'static')))

const isPrototype = (node: SyntaxNode): boolean =>
  node.kind === 'declaration' &&
  isStatic(node) &&
  is(node.child('declarator'), 'function_declarator') &&
  !isMarked(node) &&
  isSpelled(node.children.at(-2)?.children.at(-1)?.children.at(-1), ')') &&
  is(node.parent, 'translation_unit')

const uses = namesOutside((node) => node.isComment || isPrototype(node))

/** A macro such as `DEVICE_ATTR_RO(size)` makes the name `size_show` from its argument. */
const macroArguments = oncePer(
  ({ source }: SyntaxTree) =>
    new Set((source.match(/(?<=^(?:static )?[A-Z][A-Z\d_]+ ?\()[^)]{0,200}/gm) ?? []).flatMap(wordsOf)),
)

const mayBePasted = ({ text, tree }: SyntaxNode): boolean =>
  [...text.matchAll(/_/g)].some(({ index }) =>
    [text.slice(0, index), text.slice(index + 1)].some((part) => macroArguments(tree).has(part)),
  )

function nameIn(declarator: MaybeNode): MaybeNode {
  let node = declarator
  while (is(node, ...WRAPPERS)) node = node?.child('declarator')
  return ofKind(node, 'identifier')
}

/** What is `static`, or in a namespace with no name, belongs to its file and to any file that includes it. */
function ofFile(statement: SyntaxNode, name: MaybeNode, whole: SyntaxNode): Declaration | undefined {
  const namespace = ofKind(statement.parent?.parent, 'namespace_definition')
  const isPrivate = namespace
    ? !namespace.child('name') || isStatic(statement)
    : is(statement.parent, 'translation_unit') && isStatic(statement)
  if (!name || !isPrivate || isReachedUnnamed(name)) return undefined
  return { name, whole, scope: rootOf(name), uses, isShared: true }
}

const isReachedUnnamed = (name: SyntaxNode): boolean =>
  isHeader(name) ||
  hasUnseenCode(name) ||
  pastesNames(name) ||
  mayBePasted(name) ||
  textMatches(name, FOUND_BY_ARGUMENT)

function functionOf(node: SyntaxNode): Declaration | undefined {
  // With no type it is a macro's block, such as a test.
  if (!node.child('type') || node.children.some((part) => part.field !== 'body' && isMarked(part)))
    return undefined
  return ofFile(node, nameIn(node.child('declarator')), node)
}

/** An object of a class may do its work in its constructor and destructor, as a lock does. */
const isPlainData = (statement: SyntaxNode, declarator: SyntaxNode): boolean =>
  is(statement.child('type'), 'primitive_type', 'sized_type_specifier') ||
  is(ofKind(declarator, 'init_declarator')?.child('declarator') ?? declarator, 'pointer_declarator')

const declaresFunction = holding('function_declarator')

function variable(declarator: SyntaxNode): Declaration | undefined {
  const statement = declarator.field === 'declarator' ? ofKind(declarator.parent, 'declaration') : undefined
  if (!statement || !isPlainVariable(statement, declarator)) return undefined
  const name = nameIn(declarator)
  const value = declarator.child('value')
  // A static that a call sets is how C++ runs code once.
  if (isDiscard(name) || (isStatic(statement) && runsCode(value))) return undefined
  const declaration = local(statement, name, declarator) ?? ofFile(statement, name, declarator)
  return declaration && { ...declaration, value }
}

const isPlainVariable = (statement: SyntaxNode, declarator: SyntaxNode): boolean =>
  isPlainData(statement, declarator) && !declaresFunction(declarator) && !isMarked(statement)

const runsCode = holding('call_expression', 'new_expression')

/** The names that the macros of a file use. They reach the locals of whatever function they are expanded in. */
const namesInMacros = oncePer(
  ({ nodes }: SyntaxTree) =>
    new Set(nodes.filter(({ kind }) => kind === 'preproc_arg').flatMap(({ text }) => wordsOf(text))),
)

function local({ parent, tree }: SyntaxNode, name: MaybeNode, whole: SyntaxNode): Declaration | undefined {
  const scope = ofKind(parent, 'compound_statement')
  if (!scope || !name || hasUnseenCode(name) || namesInMacros(tree).has(name.text)) return undefined
  return { name, whole, scope, uses, isShared: mayExpandMacro(scope) }
}

const mayExpandMacro = containing(/\b[A-Za-z]\w*\(|\b[A-Z][A-Z_]{2}/)

export const cMentions = (tree: SyntaxTree): string[] =>
  INCLUDES_CODE.test(tree.source) ? wordsOf(tree.source) : [...namesInMacros(tree)]

export const cRules: Rule[] = [
  unused('unused-function', {
    on: ['function_definition'],
    read: functionOf,
    flags: [
      'static int total(void) { return 0; }',
      'static int total(void);\nstatic int total(void) { return total(); }',
      'namespace { int total() { return 0; } }',
    ],
    allows: [
      'int total(void) { return 0; }',
      'static inline int total(void) { return 0; }',
      '#ifndef CART_H\n#define CART_H\nstatic int total(void) { return 0; }\n#endif',
      '__attribute__((constructor)) static void load(void) {}',
      'static int total(void) { return 0; }\n#define TOTAL total()',
      'static int size_show(void) { return 0; }\nDEVICE_ATTR_RO(size);',
      'static int total(void) { return 0; }\n#include "commands.def"',
      'class Cart { static int total() { return 0; } };',
    ],
  }),
  unused('unused-variable', {
    on: ['init_declarator', 'pointer_declarator', 'array_declarator', 'identifier'],
    read: variable,
    flags: [
      'void run(void) { int total = 0; }',
      'void run(void) { char *name; }',
      'static const int limit = 10;',
    ],
    allows: [
      'int limit = 10;',
      'void run() { Lock held(mutex); auto timer = start(); }',
      'void run(void) { int total = 0; (void)total; }',
      'void run(void) { [[maybe_unused]] int total = 0; }',
      '#define FAIL() return status\nint run(void) { int status = 1; FAIL(); }',
      'void scan(void) { char *marker;\n/*!re2c * { return; } */ }',
      'static bool registered = add_plugin();',
    ],
  }),
  unreachable({
    bodies: ['compound_statement'],
    exits: ['return_statement', 'break_statement', 'continue_statement', 'goto_statement'],
    // A `break` after a `return` is a habit, and a macro may hold a label.
    isNeeded: (next, exit) =>
      hasLabel(next) ||
      is(next, 'break_statement', 'declaration') ||
      textMatches(next, /^(?:#|\w*[A-Z]{3})/) ||
      followsDirective(next, exit),
    flags: ['void run(void) { return; clean_up(); }'],
    allows: [
      'void run(void) { return; fail: clean_up(); }',
      'int run(void) {\n#ifdef DEBUG\nreturn 1;\n#else\nreturn 2;\n#endif\n}',
    ],
  }),
]
