import { isSpelled, type Rule } from '../rules/rule.ts'
import { ruleBook } from '../rules/shared/index.ts'
import { parts, Reader } from '../rules/shared/reader.ts'
import { only, same, textMatches, type MaybeNode, type SyntaxNode } from '../syntax/node.ts'
import { lastName, namer } from './names.ts'
import { bracketed, onlyLineBreaks, rewriter } from './rewrites.ts'
import { defineLanguage, hasField, hasOperator, isAlternative, kinds, startsLadder } from './table.ts'

const CASES = 'expression_case type_case communication_case'
const SWITCHES = 'expression_switch_statement type_switch_statement select_statement'

const read = new Reader({
  ternaries: [],
  assignments: ['assignment_statement'],
  declarations: ['short_var_declaration'],
  blocks: ['block', 'statement_list'],
  wrappers: ['expression_list'],
})

const argumentsTo = (call: MaybeNode, callee: string): SyntaxNode[] =>
  isSpelled(call?.child('function'), callee) ? parts(call?.child('arguments')) : []

/** The `err` of `if err != nil { … }`. */
function checkedError(node: SyntaxNode): MaybeNode {
  const error = read.no(node) ? undefined : read.notNull(read.condition(node))
  return textMatches(error, /^(err\w*|\w+Err)$/) ? error : undefined
}

/** Go has no other way to pass an error on, so a check that does one thing is not a copy of the last. */
const isErrorCheck = (node: SyntaxNode): boolean =>
  checkedError(node) !== undefined && read.sole(read.yes(node)) !== undefined

const idioms: Rule[] = [
  {
    id: 'error-check-before-returning-nil',
    advice: false,
    why: 'The function returns the error whether it is nil or not.',
    better: 'Write `return err`, or return the call.',
    flags: ['if err != nil { return err }; return nil'],
    allows: ['if err != nil { return wrap(err) }; return nil', 'if err != nil { return err }; return save()'],
    on: ['if_statement'],
    matches: (node) =>
      same(checkedError(node), read.returned(read.sole(read.yes(node)))) &&
      isSpelled(read.returned(read.after(node)), 'nil'),
  },
  {
    id: 'nil-test-before-length',
    advice: true,
    why: 'A nil slice or map has length 0.',
    better: 'Keep only the test of the length.',
    flags: ['if rows != nil && len(rows) > 0 { show() }', 'if rows == nil || len(rows) == 0 { stop() }'],
    allows: [
      'if rows != nil && len(rows) == 0 { stop() }',
      'if page != nil && len(page.rows) > 0 { show() }',
    ],
    on: ['binary_expression'],
    matches(node) {
      const [first, second] = read.operands(node, '&&', '||')
      const operators = hasOperator('&&')(node) ? ['!=', '>'] : ['==']
      const [value, nil] = read.operands(first, ...operators)
      const [length, zero] = read.operands(second, ...operators)
      return isSpelled(nil, 'nil') && isSpelled(zero, '0') && same(value, argumentsTo(length, 'len')[0])
    },
  },
  {
    id: 'slice-up-to-length',
    advice: true,
    why: 'A slice ends at the length unless it is told otherwise.',
    better: 'Write `rows[1:]`.',
    flags: ['rest := rows[1:len(rows)]'],
    allows: ['most := rows[:len(rows)-1]', 'full := rows[:len(rows):len(rows)]'],
    on: ['slice_expression'],
    matches: (node) =>
      same(node.child('operand'), argumentsTo(node.child('end'), 'len')[0]) && !node.child('capacity'),
  },
  {
    id: 'blank-ending-range',
    advice: true,
    why: 'A range can leave out the value that it does not use.',
    better: 'Write `for i := range rows`.',
    flags: ['for i, _ := range rows { show(i) }'],
    allows: ['for _, row := range rows { show(row) }'],
    on: ['range_clause'],
    matches: (node) => isSpelled(parts(node.child('left')).at(-1), '_'),
  },
  {
    id: 'break-ending-case',
    advice: true,
    why: 'A case never falls through, so the `break` does nothing. It does not leave a loop around it either.',
    better: 'Remove it, or give it the label of the loop.',
    flags: ['switch key { case 1: open(); break }'],
    allows: ['switch key { case 1: if done { break }; open() }'],
    on: ['break_statement'],
    matches: (node) =>
      parts(node).length === 0 &&
      read.before(node) !== undefined &&
      read.endedBy(node)?.kind.endsWith('_case') === true,
  },
  {
    id: 'error-from-sprintf',
    advice: true,
    why: 'Two calls do the work of one.',
    better: 'Call `fmt.Errorf`.',
    flags: ['err := errors.New(fmt.Sprintf("no row %d", id))'],
    allows: ['err := errors.New("no rows")'],
    on: ['call_expression'],
    matches: (node) => argumentsTo(only(argumentsTo(node, 'errors.New')), 'fmt.Sprintf').length > 0,
  },
]

const rules = ruleBook(read, {
  family: 'go',
  shared: {
    'comparison-to-boolean': ['if ready == true { start() }', 'if ready { start() }'],
    'if-returning-booleans': [
      'if age >= 18 { return true }; return false',
      'if _, ok := ages[name]; ok { return true }; return false',
    ],
    'if-assigning-booleans': ['if n > 0 { open = true } else { open = false }', 'if n > 0 { open = true }'],
    'negated-equality': ['if !(a == b) { stop() }', 'if !(a > b) { stop() }'],
    'collapsible-nested-ifs': [
      'if known { if active { greet() } }',
      'if known { if err := greet(); err != nil { stop() } }',
    ],
    'else-holding-only-if': ['if a { one() } else { if b { two() } }', 'if a { one() } else if b { two() }'],
    'identical-branches': ['if fast { run(1) } else { run(1) }', 'if fast { run("a") } else { run("b") }'],
    'empty-branch': ['if done {} else { run() }', 'if done { /* Reported above. */ } else { run() }'],
    'else-after-exit': [
      'if done { return } else { run() }',
      'if row, err := load(); err != nil { return } else { show(row) }',
    ],
    'adjacent-guards-with-same-exit': [
      'if hidden { return }; if empty { return }',
      'if hidden { return 0 }; if empty { return 1 }',
    ],
    'returned-temporary': [
      'func total() int { result := a + b; return result }',
      'func save() error { _, err := write(); return err }',
    ],
    'jump-at-the-end': [
      'func save() { write(); return }',
      'func save() (err error) { err = write(); return }',
    ],
  },
  adjusted: {
    'else-after-exit': { advice: true },
    'jump-at-the-end': { except: (node) => read.endedBy(node)?.child('result') !== undefined },
  },
  idioms,
})

const plainName = namer({
  wrappers: ['parenthesized_expression', 'expression_list', 'literal_element'],
  bindings: ['short_var_declaration', 'assignment_statement', 'var_spec', 'keyed_element'],
})

function nameOf(node: SyntaxNode): string {
  const receiver = lastName(parts(node.child('receiver'))[0]?.child('type'))
  return receiver === undefined ? plainName(node) : `${receiver}.${plainName(node)}`
}

const functions = kinds('function_declaration method_declaration func_literal', hasField('body'))

export const go = defineLanguage({
  id: 'go',
  name: 'Go',
  engine: 2,
  grammars: { '.go': 'go' },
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
  decisions: { ...kinds(`if_statement for_statement ${CASES}`), binary_expression: hasOperator('&&', '||') },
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
  rules,
})
