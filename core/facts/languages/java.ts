import { javaRules } from '../rules/books/java.ts'
import { is, ofKind, type SyntaxNode } from '../syntax/node.ts'
import { GRAMMARS } from './grammars.ts'
import { lastName, namer } from './names.ts'
import { rewriter } from './rewrites.ts'
import {
  defineLanguage,
  hasChild,
  hasField,
  hasOperator,
  isAlternative,
  kinds,
  startsLadder,
} from './table.ts'
import { isStatementPast } from './tangle.ts'

const LOOPS = 'for_statement enhanced_for_statement while_statement do_statement'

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
const logic = { binary_expression: hasOperator('&&', '||') }

export const java = defineLanguage({
  id: 'java',
  name: 'Java',
  engine: 2,
  grammars: GRAMMARS.java,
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
    ...logic,
  },
  tangle: {
    structures: kinds(`if_statement ternary_expression switch_expression catch_clause ${LOOPS}`),
    rungs: { if_statement: isAlternative },
    steps: { ...kinds('else guard'), ...kinds('break_statement continue_statement', hasChild('identifier')) },
    logic,
    wrappers: ['parenthesized_expression'],
  },
  // The blocks that initialise a class.
  topLevel: {
    calls: kinds('method_invocation object_creation_expression'),
    isStatement: isStatementPast(),
    declarations: kinds('enum_constant modifiers'),
    data: kinds('array_initializer'),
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
  rules: javaRules,
})
