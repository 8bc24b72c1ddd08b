import { is, only, type SyntaxNode } from '../syntax/node.ts'
import { kinds, words } from './table.ts'
import { defaultsBy, isStatementPast, type TangleTable, type TopLevelTable } from './tangle.ts'

export const COMPREHENSIONS =
  'list_comprehension set_comprehension dictionary_comprehension generator_expression'

/** `case _` and `case name` take whatever is left, as `default` does. */
export function testsItsSubject(clause: SyntaxNode): boolean {
  const pattern = only(clause.children.filter(({ kind }) => kind === 'case_pattern'))
  const alone = is(pattern?.next, ',') ? undefined : only(pattern?.children)
  return !is(alone, '_') && !(is(alone, 'dotted_name') && alone?.children.length === 1)
}

function followsAnotherLoop(clause: SyntaxNode): boolean {
  return clause !== clause.parent?.children.find(({ kind }) => kind === 'for_in_clause')
}

export const pythonTangle: TangleTable = {
  structures: kinds(
    'if_statement conditional_expression match_statement except_clause for_statement while_statement',
  ),
  rungs: kinds('elif_clause'),
  steps: {
    ...kinds('elif_clause if_clause'),
    else_clause: ({ parent }) => !is(parent, 'try_statement'),
    // A plain comprehension is shorthand, as `map` is elsewhere. Its filters and further loops are not.
    for_in_clause: followsAnotherLoop,
  },
  nests: kinds(`lambda ${COMPREHENSIONS}`),
  logic: kinds('boolean_operator'),
  wrappers: ['parenthesized_expression'],
  isDefault: defaultsBy({
    values: words('string concatenated_string integer float none list tuple set dictionary'),
    bindings: words('assignment keyword_argument pair'),
    isTest: (operand) => is(operand, 'comparison_operator', 'not_operator'),
  }),
}

export const pythonTopLevel: TopLevelTable = {
  calls: kinds('call'),
  isStatement: isStatementPast('await', 'parenthesized_expression'),
  declarations: {
    ...kinds('decorator type_alias_statement'),
    argument_list: ({ field }) => field === 'superclasses',
  },
  data: kinds('list tuple set dictionary'),
}
