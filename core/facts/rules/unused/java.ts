import { is, ofKind, textMatches, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { containing, oncePer } from '../python/match/search.ts'
import { enclosing, type Rule } from '../rule.ts'
import { isDiscard, unused, type Declaration } from './declarations.ts'
import { inFileWith, namesAnywhere, namesInCode, rootOf } from './names.ts'

/** Serialisation finds these by name. */
const SERIAL_HOOK =
  /^(?:(?:read|write)(?:Object|ObjectNoData|Resolve|Replace)|serialVersionUID|serialPersistentFields)$/
const TYPES = ['class_declaration', 'interface_declaration', 'enum_declaration', 'record_declaration']

/** Native code and reflection reach members without naming them in Java. */
const hasUnseenCallers = inFileWith(/^[ \t\w]*\bnative \w|\bgetDeclared(?:Methods|Fields)\(/m)
const suppressesUnused = containing(/@SuppressWarnings\([^)]{0,200}?"(?:unused|all|\w*\.?Unused)/)

const modifiersOf = (node: MaybeNode): MaybeNode => ofKind(node?.children[0], 'modifiers')
const has = (node: MaybeNode, ...kinds: string[]): boolean =>
  modifiersOf(node)?.children.some((part) => is(part, ...kinds)) === true
const isAnnotated = (node: MaybeNode): boolean => has(node, 'annotation', 'marker_annotation')

const isSuppressed = (node: SyntaxNode): boolean =>
  [enclosing(node, 'method_declaration', 'constructor_declaration'), enclosing(node, ...TYPES)].some(
    (around) => suppressesUnused(modifiersOf(around)),
  )

function member(node: SyntaxNode, name = node.child('name'), whole = node): Declaration | undefined {
  if (!has(node, 'private') || isAnnotated(node) || textMatches(name, SERIAL_HOOK)) return undefined
  if (isSuppressed(node) || hasUnseenCallers(node)) return undefined
  return { name, whole, scope: rootOf(node), uses: namesInCode, isShared: true }
}

/** Lombok and mappers use the fields of an annotated class, and JSON those of a class that only holds data. */
const mayBeMapped = oncePer(
  (body: SyntaxNode) => isAnnotated(body.parent) || !body.children.some(hasBehaviour),
)

const hasBehaviour = (node: SyntaxNode): boolean =>
  is(node, 'method_declaration') &&
  !textMatches(node.child('name'), /^(?:[gs]et[A-Z]|is[A-Z]|toString|equals|hashCode)/)

function variable(declarator: SyntaxNode): Declaration | undefined {
  const { parent: statement } = declarator
  const [name, value] = [declarator.child('name'), declarator.child('value')]
  if (!statement?.parent || isDiscard(name)) return undefined
  const declaration = is(statement, 'field_declaration')
    ? field(statement, statement.parent, declarator)
    : local(statement, statement.parent, declarator)
  return declaration && { ...declaration, value }
}

const field = (statement: SyntaxNode, body: SyntaxNode, declarator: SyntaxNode): Declaration | undefined =>
  has(statement, 'static') || !mayBeMapped(body)
    ? member(statement, declarator.child('name'), declarator)
    : undefined

function local(statement: SyntaxNode, block: SyntaxNode, whole: SyntaxNode): Declaration | undefined {
  const name = whole.child('name')
  if (!is(statement, 'local_variable_declaration') || isAnnotated(statement) || isSuppressed(statement))
    return undefined
  // Error Prone asks for this name where a result is dropped on purpose.
  if (textMatches(name, /^unused$/) && is(whole.child('value'), 'method_invocation')) return undefined
  const scope = ofKind(block, 'switch_block_statement_group')?.parent ?? block
  return { name, whole, scope, uses: namesInCode }
}

function imported(node: SyntaxNode): Declaration | undefined {
  if (node.children.some((part) => is(part, 'asterisk'))) return undefined
  const name = node.children.find((part) => is(part, 'scoped_identifier'))?.child('name')
  // Javadoc's links need their imports too.
  return { name, whole: node, scope: rootOf(node), uses: namesAnywhere }
}

export const javaRules: Rule[] = [
  unused('unused-function', {
    on: ['method_declaration'],
    read: (node) => member(node),
    flags: ['@Service class Cart { private int total() { return 0; } }'],
    allows: [
      'class Cart { int total() { return 0; } }',
      'class Cart { private int total() { return 0; } Supplier<Integer> sum = this::total; }',
      'class Cart { @PostConstruct private void load() {} }',
      'class Cart { private Object readResolve() { return EMPTY; } }',
      'class Cart { private void rows() {} @MethodSource("rows") void sums() {} }',
      '@SuppressWarnings("unused") class Cart { private void debug() {} }',
      'class Cart {\n  native void start();\n  private void onEvent() {}\n}',
    ],
  }),
  unused('unused-variable', {
    on: ['variable_declarator'],
    read: variable,
    flags: [
      'class Cart { void run() { int total = 0; } }',
      'class Cart { private static final int LIMIT = 10; }',
      'class Cart { private int count; void run() {} }',
    ],
    allows: [
      'class Cart { private static final long serialVersionUID = 1L; }',
      '@Data class Cart { private int count; void run() {} }',
      'class Cart { @Inject private Clock clock; void run() {} }',
      'class Request { private String type = "ping"; }',
      'class Cart { void run() { try (var lock = open()) { save(); } } }',
      'class Cart { void run() { var unused = pool.submit(job); } }',
      'class Cart { void run(int a) { switch (a) { case 1: int b; case 2: b = 1; } } }',
    ],
  }),
  unused('unused-type', {
    on: TYPES,
    read: (node) => member(node),
    flags: ['class Cart { private static class Row {} }'],
    allows: ['class Cart { static class Row {} }', 'class Cart { private static class Row {} Row first; }'],
  }),
  unused('unused-import', {
    on: ['import_declaration'],
    read: imported,
    flags: ['import java.util.List;\nclass Cart {}'],
    allows: [
      'import java.util.*;\nclass Cart {}',
      'import java.util.List;\n/** Like a {@link List}. */\nclass Cart {}',
    ],
  }),
]
