import { phpRules } from '../rules/books/php.ts'
import { parts } from '../rules/shared/reader.ts'
import { type SyntaxNode } from '../syntax/node.ts'
import { GRAMMARS } from './grammars.ts'
import { namer } from './names.ts'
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

const LOOPS = 'for_statement foreach_statement while_statement do_statement'
const CALLS =
  'function_call_expression member_call_expression scoped_call_expression object_creation_expression'

const functions = kinds(
  'function_definition method_declaration anonymous_function arrow_function property_hook',
  hasField('body'),
)

const plainName = namer({
  wrappers: ['parenthesized_expression', 'conditional_expression', 'argument', 'object_creation_expression'],
  bindings: ['assignment_expression', 'array_element_initializer'],
})

/** A property's hook is named with its property, as in `$size.get`. */
function nameOf(node: SyntaxNode): string {
  if (node.kind !== 'property_hook') return plainName(node)
  const property = (node.parent?.parent?.child('name') ?? node.parent?.previous?.child('name'))?.text ?? ''
  return `${property}.${parts(node).find(({ kind }) => kind === 'name')?.text}`
}

export const php = defineLanguage({
  id: 'php',
  name: 'PHP',
  engine: 2,
  grammars: GRAMMARS.php,
  testName: /(Test|TestCase|Cest|Spec)\.php$/,
  testFolder: /(^|\/)(Tests?|spec)\//,
  // Composer's layout, which is in lower case. Templates for a shop's vendors can look the same.
  vendoredPath:
    /(?<!(views|controllers|templates)\/)(?<=^|\/)vendor\/(autoload\.php|composer\/|[a-z\d_.-]+\/[a-z\d_.-]+\/)/,
  generatedPath: /(^|\/)((var|bootstrap)\/cache\/|storage\/framework\/|_ide_helper[^/]*$)/,
  reread: rewriter([
    // The modifiers of a property that a constructor promotes.
    [/\b(?:(?:public|protected) )?(public|protected|private)\(set\)/g, '$1'],
    [/(?<=[(,]\s*)final (?=public|protected|readonly)/g, ''],
    [/\(void\) ?/g, ''],
    // These are functions now, with arguments like any other's.
    [/(?<![\w$>:])(?:clone|exit|die)(?=\((?:\w+: |\.\.\.|\$[^()\n]*,))/g, '$&_'],
  ]),
  functions,
  scopes: kinds('class_declaration interface_declaration trait_declaration enum_declaration anonymous_class'),
  nameOf,
  decisions: {
    ...kinds(`if_statement else_if_clause case_statement match_conditional_expression conditional_expression
      catch_clause ?-> ${LOOPS}`),
    binary_expression: hasOperator('&&', '||', 'and', 'or', '??'),
    augmented_assignment_expression: hasOperator('??='),
  },
  tangle: {
    structures: kinds(
      `if_statement conditional_expression switch_statement match_expression catch_clause ${LOOPS}`,
    ),
    rungs: { if_statement: isAlternative, else_if_clause: true },
    steps: {
      ...kinds('else_clause else_if_clause goto_statement'),
      ...kinds('break_statement continue_statement', hasChild('integer')),
    },
    logic: { binary_expression: hasOperator('&&', '||', 'and', 'or') },
    wrappers: ['parenthesized_expression'],
    shorthand: {
      '?->': true,
      ...kinds('binary_expression augmented_assignment_expression', hasOperator('??', '??=')),
      // `$given ?: $fallback`.
      conditional_expression: (node) => !node.child('body'),
    },
  },
  topLevel: {
    calls: kinds(`${CALLS} nullsafe_member_call_expression`),
    isStatement: isStatementPast('parenthesized_expression', 'error_suppression_expression'),
    declarations: kinds('attribute_list text_interpolation'),
    data: kinds('array_creation_expression'),
  },
  cloneCandidates: {
    ...functions,
    ...kinds(`switch_statement match_expression try_statement ${LOOPS}`),
    if_statement: startsLadder,
  },
  identifiers: 'name',
  literals: {
    string: 'string encapsed_string heredoc nowdoc text',
    number: 'integer float',
    boolean: 'boolean',
    null: 'null',
  },
  bodies: `program compound_statement colon_block declaration_list enum_declaration_list switch_block
    case_statement default_statement`,
  boilerplate: kinds(`namespace_use_declaration use_declaration property_declaration const_declaration
    declare_statement require_expression require_once_expression`),
  operations: kinds(`${CALLS} binary_expression augmented_assignment_expression`),
  branches: kinds('if_statement else_if_clause else_clause case_statement default_statement'),
  rules: phpRules,
})
