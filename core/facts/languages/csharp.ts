import { csharpRules } from '../rules/books/csharp.ts'
import { parts } from '../rules/shared/reader.ts'
import { is, type SyntaxNode } from '../syntax/node.ts'
import { withoutConditionals } from './directives.ts'
import { GRAMMARS } from './grammars.ts'
import { lastName, namer } from './names.ts'
import { rewriter } from './rewrites.ts'
import { defineLanguage, hasField, hasOperator, isAlternative, kinds, startsLadder } from './table.ts'
import { isStatementPast } from './tangle.ts'

const LOOPS = 'for_statement foreach_statement while_statement do_statement'
const PROPERTIES = 'property_declaration indexer_declaration'

const plainName = namer({
  wrappers: ['parenthesized_expression', 'cast_expression', 'conditional_expression', 'argument'],
  bindings: ['variable_declarator', 'assignment_expression'],
})

function nameOf(node: SyntaxNode): string {
  if (node.kind === 'indexer_declaration') return 'this[]'
  if (node.kind === 'destructor_declaration') return `~${plainName(node)}`
  if (!node.kind.endsWith('operator_declaration')) return plainName(node)
  return `operator ${node.child('operator')?.text ?? lastName(node.child('type'))}`
}

const isComputed = (property: SyntaxNode): boolean => is(property.child('value'), 'arrow_expression_clause')

const isAutomatic = (property: SyntaxNode): boolean =>
  !isComputed(property) && !parts(property.child('accessors')).some(hasField('body'))

const functions = {
  ...kinds(
    `method_declaration constructor_declaration destructor_declaration operator_declaration
    conversion_operator_declaration accessor_declaration local_function_statement`,
    hasField('body'),
  ),
  ...kinds('lambda_expression anonymous_method_expression'),
  ...kinds(PROPERTIES, isComputed),
}

export const csharp = defineLanguage({
  id: 'csharp',
  name: 'C#',
  engine: 2,
  grammars: GRAMMARS.csharp,
  testName: /Tests?\.cs$/,
  testFolder: /(Tests?|\.Specs)\//,
  generatedPath: /\.(designer|g|g\.i)\.cs$|(^|\/)obj\/(debug|release)\//i,
  repair: withoutConditionals,
  reread: rewriter([[/\ballows ref struct\b/g, 'notnull']]),
  functions,
  scopes: kinds(
    `class_declaration struct_declaration interface_declaration record_declaration event_declaration ${PROPERTIES}`,
  ),
  nameOf,
  decisions: {
    ...kinds(`if_statement conditional_expression conditional_access_expression catch_clause
      catch_filter_clause when_clause ${LOOPS}`),
    case: ({ parent }) => is(parent, 'switch_section'),
    switch_expression_arm: ({ children }) => !is(children[0], 'discard'),
    binary_expression: hasOperator('&&', '||', '??'),
    assignment_expression: hasOperator('??='),
  },
  tangle: {
    structures: kinds(
      `if_statement conditional_expression switch_statement switch_expression catch_clause ${LOOPS}`,
    ),
    rungs: { if_statement: isAlternative },
    steps: kinds('else goto_statement when_clause catch_filter_clause'),
    logic: { binary_expression: hasOperator('&&', '||') },
    wrappers: ['parenthesized_expression'],
    shorthand: {
      conditional_access_expression: true,
      ...kinds('binary_expression assignment_expression', hasOperator('??', '??=')),
    },
  },
  topLevel: {
    calls: kinds('invocation_expression object_creation_expression'),
    isStatement: isStatementPast('await_expression'),
    declarations: kinds('attribute_list base_list property_declaration'),
    data: kinds('initializer_expression collection_expression'),
  },
  cloneCandidates: {
    ...functions,
    ...kinds(`switch_statement switch_expression try_statement using_statement lock_statement ${LOOPS}`),
    if_statement: startsLadder,
  },
  identifiers: 'identifier implicit_parameter',
  literals: {
    string: `string_literal verbatim_string_literal raw_string_literal interpolated_string_expression
      character_literal`,
    number: 'integer_literal real_literal',
    boolean: 'boolean_literal',
    null: 'null_literal',
  },
  bodies: `compilation_unit declaration_list block accessor_list switch_body switch_section
    enum_member_declaration_list`,
  boilerplate: {
    ...kinds('using_directive field_declaration event_field_declaration enum_declaration'),
    property_declaration: isAutomatic,
  },
  operations: kinds('invocation_expression object_creation_expression binary_expression'),
  branches: { ...kinds('if_statement switch_section'), block: isAlternative },
  rules: csharpRules,
})
