import { isSpelled, type Rule } from '../rules/rule.ts'
import { C_STYLE_EXAMPLES } from '../rules/shared/c-style-examples.ts'
import { ruleBook } from '../rules/shared/index.ts'
import { parts, Reader } from '../rules/shared/reader.ts'
import { is, ofKind, same, type MaybeNode, type SyntaxNode } from '../syntax/node.ts'
import { withoutConditionals } from './directives.ts'
import { lastName, namer } from './names.ts'
import { rewriter } from './rewrites.ts'
import { defineLanguage, hasField, hasOperator, isAlternative, kinds, startsLadder } from './table.ts'

const LOOPS = 'for_statement foreach_statement while_statement do_statement'
const PROPERTIES = 'property_declaration indexer_declaration'
const QUERIES = [
  'Any',
  'Count',
  'First',
  'FirstOrDefault',
  'Last',
  'LastOrDefault',
  'Single',
  'SingleOrDefault',
]

const read = new Reader({
  negations: ['prefix_unary_expression'],
  routines: [
    'method_declaration',
    'constructor_declaration',
    'accessor_declaration',
    'local_function_statement',
  ],
  declarations: ['local_declaration_statement'],
})

/** The `rows` of `rows.Name(…)`, when the call has that many arguments. */
function receiverOf(call: MaybeNode, argumentCount: number, ...names: string[]): MaybeNode {
  const member = ofKind(call?.child('function'), 'member_access_expression')
  const fits =
    isSpelled(member?.child('name'), ...names) && parts(call?.child('arguments')).length === argumentCount
  return fits ? member?.child('expression') : undefined
}

const idioms: Rule[] = [
  {
    id: 'filter-before-query',
    advice: true,
    why: 'The query takes the test itself.',
    better: 'Write `rows.Any(row => row.Open)`.',
    flags: ['var any = rows.Where(row => row.Open).Any();'],
    allows: ['var open = rows.Where(row => row.Open).ToList();'],
    on: ['invocation_expression'],
    matches: (node) => receiverOf(receiverOf(node, 0, ...QUERIES), 1, 'Where') !== undefined,
  },
  {
    id: 'count-compared-with-zero',
    advice: true,
    why: 'The code runs through every item to ask whether there is one.',
    better: 'Call `Any()`.',
    flags: ['if (rows.Count() > 0) Show();'],
    allows: ['if (rows.Count > 0) Show();'],
    on: ['binary_expression'],
    matches(node) {
      const [count, zero] = read.operands(node, '==', '!=', '>')
      return isSpelled(zero, '0') && receiverOf(count, 0, 'Count') !== undefined
    },
  },
  {
    id: 'guard-before-call',
    advice: false,
    why: 'The value is written once to check it and again to call it.',
    better: 'Write `stream?.Close()`.',
    flags: ['if (stream != null) { stream.Close(); }'],
    allows: ['if (stream != null) { Close(stream); }'],
    on: ['if_statement'],
    matches(node) {
      const value = read.notNull(read.condition(read.plainIf(node)))
      const callee = value && read.sole(read.yes(node))?.child('function')
      return same(value, callee?.child('expression') ?? callee)
    },
  },
]

const isInOperator = (node: SyntaxNode): boolean =>
  [node.parent?.parent, node.parent?.parent?.parent].some((owner) => is(owner, 'operator_declaration'))

const rules = ruleBook(read, {
  family: 'csharp',
  shared: {
    ...C_STYLE_EXAMPLES,
    'ternary-repeating-its-test': [
      'shown = name != null ? name : other;',
      'shown = name != null ? name.First : other;',
    ],
    'presence-test-before-type-test': [
      'if (shape != null && shape is Circle) Roll();',
      'if (shape != null && shape is not Circle) Slide();',
    ],
  },
  adjusted: {
    // A `bool?` needs the comparison, and `operator !=` is written as the negation of `==`.
    'comparison-to-boolean': { advice: false, except: (node) => node.text.includes('?.') },
    'negated-equality': { except: isInOperator },
  },
  idioms,
})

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
  grammars: { '.cs': 'c-sharp' },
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
  rules,
})
