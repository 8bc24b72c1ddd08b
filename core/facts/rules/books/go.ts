import {
  is,
  only,
  same,
  textMatches,
  type MaybeNode,
  type SyntaxNode,
  type SyntaxTree,
} from '../../syntax/node.ts'
import { oncePer } from '../python/match/search.ts'
import { enclosing, isSpelled, type Rule } from '../rule.ts'
import { ruleBook } from '../shared/index.ts'
import { parts, Reader } from '../shared/reader.ts'

class GoReader extends Reader {
  override bodyForAnyError(handler: SyntaxNode): MaybeNode {
    // A function that returns no error has no way to pass one on.
    const result = enclosing(handler, ...this.kinds.routines, ...this.kinds.closures)?.child('result')
    return checkedError(handler) && textMatches(result, /\berror\)?$/) ? this.yes(handler) : undefined
  }

  override isNeverNull(value: MaybeNode): boolean {
    return (
      is(value, 'composite_literal') ||
      is(value?.children[0], '&') ||
      isSpelled(value?.child('function'), 'make', 'new')
    )
  }

  override parameterNames(routine: SyntaxNode): string[] {
    return parts(routine.child('parameters')).flatMap(({ children }) =>
      children.filter(({ field }) => field === 'name').map(({ text }) => text),
    )
  }

  /** A method may fulfil an interface, and a file for one platform has twins for the others. */
  override isPrivate(routine: SyntaxNode): boolean {
    return /^func [a-z]/.test(routine.text) && !isForOnePlatform(routine.tree)
  }

  override withoutModule(callee: string): string {
    return callee.replace(
      /^(os|io|fmt|strings|strconv|bytes|filepath|path|errors|json|slices|maps|time)\./,
      '',
    )
  }
}

const isForOnePlatform = oncePer(({ source }: SyntaxTree) => /^\/\/ ?(go:|\+)build /m.test(source))
const keepsStacks = oncePer(({ source }: SyntaxTree) => /"[^"\n]+\/errors"/.test(source))

const read: Reader = new GoReader({
  catches: ['if_statement'],
  routines: ['method_declaration', 'function_declaration'],
  closures: ['func_literal'],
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
    spares: ['import "github.com/pkg/errors"\nvar err = errors.New(fmt.Sprintf("no row %d", id))'],
    advises: ({ tree }) => !keepsStacks(tree),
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
    'error-turned-into-default': [
      [
        'func save() error { if err := write(); err != nil { return nil }; return sync() }',
        'func load() (*Row, error) { row, err := read(); if err != nil { return nil, nil }; return row, nil }',
      ],
      'func load() (*Row, error) { row, err := read(); if err != nil { return nil, err }; return row, nil }',
      'func save() error { if err := write(); err == io.EOF { return nil }; return sync() }',
    ],
    'check-settled-by-value': [
      [
        'func f() { row := &Row{}; if row != nil { show(row) } }',
        'func f() { rows := make([]Row, 0); if rows == nil { return } }',
      ],
      'func f() { row := find(); if row != nil { show(row) } }',
    ],
    'condition-tested-again': [
      'func f() { if err != nil { return }; if err == nil { show() } }',
      'func f() { if err != nil { return }; if err = save(); err != nil { return } }',
    ],
    'constant-condition': ['if len(rows) >= 0 { show() }', 'if len(rows) > 0 { show() }'],
    'pass-through-wrapper': [
      'func load(a, b int) Row { return read(a, b) }; func f() { load(1, 2) }',
      'func Load(a, b int) Row { return read(a, b) }; func f() { Load(1, 2) }',
      'func load(a, b int) Row { return read(b, a) }; func f() { load(1, 2) }',
      'func load(a, b int) Row { return read(a, b) }; func f() { load(1, 2); serve(load) }',
    ],
  },
  adjusted: {
    'else-after-exit': { advice: true },
    'jump-at-the-end': { except: (node) => read.endedBy(node)?.child('result') !== undefined },
    // A value out of a map or a context is often of type `any`, which is no test by itself.
    'comparison-to-boolean': {
      withholds: (node) => textMatches(node.child('left'), /\]$|\.(Value|Get)\(/),
      spares: ['if claims["admin"] == true { start() }'],
    },
    'empty-branch': { spares: ['if rows.Next() {}'] },
  },
  idioms,
})
