/** Cognitive complexity as eslint-plugin-sonarjs 4 counts it, also where that departs from the white paper. */
import { is } from '../syntax/node.ts'
import { hasField, hasOperator, isAlternative, kinds, words } from './table.ts'
import {
  defaultsBy,
  isStatementPast,
  runsIn,
  type Chain,
  type TangleTable,
  type TopLevelTable,
} from './tangle.ts'

/** As in `{isOpen && <Menu />}`, which is how JSX leaves a part out. */
const isOptionalMarkup = ({ holder, operators, operands }: Chain): boolean =>
  is(holder, 'jsx_expression') &&
  operators.every((operator) => operator === '&&') &&
  !operands.some((operand) => is(operand, 'ternary_expression'))

export const scriptTangle: TangleTable = {
  structures: kinds(`if_statement ternary_expression switch_statement catch_clause for_statement
    for_in_statement while_statement do_statement`),
  rungs: { if_statement: isAlternative },
  steps: { else_clause: true, ...kinds('break_statement continue_statement', hasField('label')) },
  logic: { binary_expression: hasOperator('&&', '||', '??') },
  wrappers: words('parenthesized_expression as_expression satisfies_expression non_null_expression'),
  // A run of `||` or `??` is free, though it ends a run of `&&`.
  costOf: (chain) => (isOptionalMarkup(chain) ? 0 : runsIn(chain).filter((run) => run === '&&').length),
  isDefault: defaultsBy({
    values: words('string template_string number array object null undefined'),
    bindings: words('variable_declarator assignment_expression pair'),
    isTest: hasOperator(...words('! == != === !== < <= > >= in instanceof')),
  }),
  shorthand: {
    ...kinds('?. optional_chain assignment_pattern object_assignment_pattern'),
    ...kinds('required_parameter optional_parameter'),
    binary_expression: hasOperator('??'),
    augmented_assignment_expression: hasOperator('??=', '||='),
  },
}

export const scriptTopLevel: TopLevelTable = {
  calls: kinds('call_expression new_expression'),
  isStatement: isStatementPast('await_expression', 'parenthesized_expression', 'unary_expression'),
  declarations: kinds(
    'decorator class_heritage interface_declaration type_alias_declaration enum_declaration ambient_declaration',
  ),
  data: kinds('array object'),
}
