import { is, only, same, textMatches, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { isSpelled, type Rule } from '../rule.ts'
import { ruleBook } from '../shared/index.ts'
import { parts, Reader } from '../shared/reader.ts'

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
export const isErrorCheck = (node: SyntaxNode): boolean =>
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
      const operators = is(node.child('operator'), '&&') ? ['!=', '>'] : ['==']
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

export const goRules = ruleBook(read, {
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
