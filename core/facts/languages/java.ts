import { isSpelled, type Rule } from '../rules/rule.ts'
import { C_STYLE_EXAMPLES } from '../rules/shared/c-style-examples.ts'
import { ruleBook } from '../rules/shared/index.ts'
import { parts, Reader } from '../rules/shared/reader.ts'
import { is, ofKind, only, same, type SyntaxNode } from '../syntax/node.ts'
import { lastName, namer } from './names.ts'
import { rewriter } from './rewrites.ts'
import { defineLanguage, hasField, hasOperator, isAlternative, kinds, startsLadder, words } from './table.ts'

const LOOPS = 'for_statement enhanced_for_statement while_statement do_statement'

const read = new Reader({
  ternaries: ['ternary_expression'],
  declarations: ['local_variable_declaration'],
  loops: words(LOOPS),
  blocks: ['block', 'constructor_body'],
})

const idioms: Rule[] = [
  {
    id: 'lambda-block-only-returning',
    advice: true,
    why: 'Braces and a `return` wrap one expression.',
    better: 'Write `row -> row.size()`.',
    flags: ['rows.map(row -> { return row.size(); });'],
    allows: ['rows.map(row -> { log(row); return row.size(); });'],
    on: ['lambda_expression'],
    matches: (node) => read.returned(only(ofKind(node.child('body'), 'block')?.named)) !== undefined,
  },
  {
    id: 'repeated-type-arguments',
    advice: false,
    why: 'The declaration has just given the same type arguments.',
    better: 'Write `new ArrayList<>()`.',
    flags: ['List<String> names = new ArrayList<String>();'],
    allows: ['List<String> names = new ArrayList<>();', 'var names = new ArrayList<String>();'],
    on: ['type_arguments'],
    matches(node) {
      const creation = ofKind(node.parent?.parent, 'object_creation_expression')
      const declared = ofKind(creation?.parent, 'variable_declarator')?.parent?.child('type')
      return same(node, declared?.children.at(-1)) && !is(creation?.children.at(-1), 'class_body')
    },
  },
  {
    id: 'empty-super-call',
    advice: false,
    why: 'A constructor makes this call by itself.',
    better: 'Remove it.',
    flags: ['class Door { Door() { super(); } }'],
    allows: ['class Door { Door() { super(2); } }'],
    on: ['explicit_constructor_invocation'],
    matches: (node) => isSpelled(node, 'super();'),
  },
  {
    id: 'string-of-a-string',
    advice: false,
    why: 'The literal is a string already. Only a test of identity needs a second one.',
    better: 'Use the literal.',
    flags: ['String name = new String("a");'],
    allows: ['String name = new String(bytes);'],
    on: ['object_creation_expression'],
    matches: (node) =>
      isSpelled(node.child('type'), 'String') && is(only(parts(node.child('arguments'))), 'string_literal'),
  },
]

const rules = ruleBook(read, {
  family: 'java',
  shared: {
    ...C_STYLE_EXAMPLES,
    'if-returning-booleans': [
      'boolean isAdult() { if (age >= 18) return true; return false; }',
      'boolean isShown() { if (hidden) return false; if (empty) return false; return true; }',
    ],
    'size-compared-with-zero': ['if (rows.size() == 0) stop();', 'if (cells.length == 0) stop();'],
    'presence-test-before-type-test': [
      'if (shape != null && shape instanceof Circle) roll();',
      'if (page != null && page.shape instanceof Circle) roll();',
    ],
  },
  // An array has a length, and no `isEmpty`.
  adjusted: { 'size-compared-with-zero': { except: (node) => is(node.child('left'), 'field_access') } },
  idioms,
})

const plainName = namer({
  wrappers: ['parenthesized_expression', 'cast_expression', 'ternary_expression'],
  bindings: ['variable_declarator', 'assignment_expression'],
})

const isAnonymousClass = (node: SyntaxNode): boolean => is(node.parent, 'object_creation_expression')

function nameOf(node: SyntaxNode): string {
  if (!isAnonymousClass(node)) return plainName(node)
  return lastName(ofKind(node.parent?.parent, 'variable_declarator')) ?? `(new ${lastName(node.parent)})`
}

const functions = kinds(
  'method_declaration constructor_declaration compact_constructor_declaration lambda_expression',
  hasField('body'),
)

export const java = defineLanguage({
  id: 'java',
  name: 'Java',
  engine: 2,
  grammars: { '.java': 'java' },
  testName: /^Test[A-Z]|(Tests?|TestCase|[a-z]IT)\.java$/,
  testFolder: /(^|\/)src\/([a-z]+Test|testFixtures)\//,
  vendoredPath: /(^|\/)\.mvn\//,
  // Below src/ or java/, these are the names of packages.
  generatedPath: /^(?:(?!src\/|java\/)[^/]+\/)*(target|generated-sources)\//,
  // Lombok's `@Generated` names no generator. People write it to keep a class out of coverage reports.
  generatedText: /^@(\w+\.)*Generated\(/m,
  reread: rewriter([
    [/\bimport module /g, 'import '],
    // A constructor may call another after its first statement.
    [/(?<=[;}]\s*)(?:super|this)(?=\()/g, '$&_'],
    // In a pattern: `final`, a qualified record as in `Shape.Circle(var r)`, and several patterns in one case.
    [/\bcase final /g, 'case '],
    [/(?<=\b(?:case|instanceof) (?:[\w.<>]+\([^\n:]*)?)(?:\w+\.)+(?=[A-Z]\w*(?:<[^()\n]*>)?\()/g, ''],
    [/(?<=\bcase )(?:[\w.<>?]+(?: _|\([^()\n]*\)), )+/g, ''],
    [/@\w+ ?(?=\.\.\.)/g, ''],
  ]),
  functions,
  scopes: {
    ...kinds('class_declaration interface_declaration enum_declaration record_declaration enum_constant'),
    class_body: isAnonymousClass,
  },
  detached: kinds('field_declaration'),
  nameOf,
  decisions: {
    ...kinds(`if_statement ternary_expression catch_clause guard ${LOOPS}`),
    switch_label: ({ children }) => is(children[0], 'case'),
    binary_expression: hasOperator('&&', '||'),
  },
  cloneCandidates: {
    ...functions,
    ...kinds(`switch_expression try_statement try_with_resources_statement synchronized_statement ${LOOPS}`),
    if_statement: startsLadder,
  },
  identifiers: 'identifier type_identifier',
  literals: {
    string: 'string_literal character_literal',
    number: `decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal
      decimal_floating_point_literal hex_floating_point_literal`,
    boolean: 'true false',
    null: 'null_literal',
  },
  bodies: `program block constructor_body class_body interface_body enum_body enum_body_declarations
    switch_block switch_block_statement_group`,
  boilerplate: kinds('package_declaration import_declaration field_declaration constant_declaration'),
  operations: kinds('method_invocation object_creation_expression binary_expression update_expression'),
  branches: { ...kinds('if_statement switch_block_statement_group switch_rule'), block: isAlternative },
  rules,
})
