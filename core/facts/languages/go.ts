import { goRules, isErrorCheck } from '../rules/books/go.ts'
import { parts } from '../rules/shared/reader.ts'
import { type SyntaxNode } from '../syntax/node.ts'
import { GRAMMARS } from './grammars.ts'
import { lastName, namer } from './names.ts'
import { bracketed, onlyLineBreaks, rewriter } from './rewrites.ts'
import {
  defineLanguage,
  hasChild,
  hasField,
  hasOperator,
  isAlternative,
  kinds,
  startsLadder,
} from './table.ts'

const CASES = 'expression_case type_case communication_case'
const SWITCHES = 'expression_switch_statement type_switch_statement select_statement'

const plainName = namer({
  wrappers: ['parenthesized_expression', 'expression_list', 'literal_element'],
  bindings: ['short_var_declaration', 'assignment_statement', 'var_spec', 'keyed_element'],
})

function nameOf(node: SyntaxNode): string {
  const receiver = lastName(parts(node.child('receiver'))[0]?.child('type'))
  return receiver === undefined ? plainName(node) : `${receiver}.${plainName(node)}`
}

const functions = kinds('function_declaration method_declaration func_literal', hasField('body'))
const logic = { binary_expression: hasOperator('&&', '||') }

export const go = defineLanguage({
  id: 'go',
  name: 'Go',
  engine: 2,
  grammars: GRAMMARS.go,
  testName: /_test\.go$/,
  testFolder: /(^|\/)testdata\//,
  vendoredPath: /(^|\/)(Godeps|vendor\/[^/.]+\.[^/]+)\//,
  generatedPath: /(\.pb(\.\w+)?|_generated|(^|\/)zz_generated[^/]*)\.go$/,
  reread: rewriter([
    // `new` takes a value too, and then reads as any other call.
    [
      /\bnew\((?!\*|<-|(?:chan|func|struct|interface)\b|(?:map)?\[(?![\w.*[\]]+(?<!interface|struct)\{))/g,
      'New(',
    ],
    // The type parameters of a method.
    [new RegExp(String.raw`(?<=^func \(.*\) \w+)${bracketed('[]')}(?=\()`, 'gm'), onlyLineBreaks],
  ]),
  functions,
  scopes: {},
  nameOf,
  decisions: { ...kinds(`if_statement for_statement ${CASES}`), ...logic },
  tangle: {
    structures: kinds(`if_statement for_statement ${SWITCHES}`),
    rungs: { if_statement: isAlternative },
    steps: {
      ...kinds('else goto_statement'),
      ...kinds('break_statement continue_statement', hasChild('label_name')),
    },
    logic,
    wrappers: ['parenthesized_expression'],
  },
  cloneCandidates: {
    ...functions,
    ...kinds(`for_statement ${SWITCHES}`),
    if_statement: (node) => startsLadder(node) && !isErrorCheck(node),
  },
  identifiers: 'identifier field_identifier type_identifier package_identifier label_name',
  literals: {
    string: 'interpreted_string_literal raw_string_literal rune_literal',
    number: 'int_literal float_literal imaginary_literal',
    boolean: 'true false',
    null: 'nil',
  },
  bodies: `source_file statement_list field_declaration_list interface_type ${SWITCHES}`,
  boilerplate: kinds('package_clause import_declaration type_declaration const_declaration'),
  operations: kinds('call_expression binary_expression inc_statement dec_statement'),
  branches: { ...kinds(`if_statement default_case ${CASES}`), block: isAlternative },
  rules: goRules,
})
