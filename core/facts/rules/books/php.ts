import { is, only, same, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { enclosing, isSpelled, type Rule } from '../rule.ts'
import { convertsToBoolean } from '../shared/conditions.ts'
import { ruleBook } from '../shared/index.ts'
import { parts, Reader } from '../shared/reader.ts'

const read = new Reader({
  routines: ['method_declaration', 'function_definition'],
  closures: ['anonymous_function', 'arrow_function'],
  suppressions: ['comment'],
  negations: ['unary_op_expression'],
  declarations: ['assignment_expression'],
  jumps: ['break_statement', 'throw_expression', 'exit_statement'],
  blocks: ['compound_statement', 'colon_block'],
  wrappers: ['argument'],
})

const argumentsTo = (call: MaybeNode, name: string): MaybeNode[] =>
  isSpelled(call?.child('function'), name, `\\${name}`)
    ? parts(call?.child('arguments')).map((argument) => read.bare(argument))
    : []

const idioms: Rule[] = [
  {
    id: 'isset-ternary',
    advice: true,
    why: 'The value is written twice: once to test it and once to use it.',
    better: "Write `$row['name'] ?? $other`.",
    flags: ["<?php $name = isset($row['name']) ? $row['name'] : $other;"],
    allows: ["<?php $name = isset($row['name']) ? trim($row['name']) : $other;"],
    on: ['conditional_expression'],
    matches: (node) => same(only(argumentsTo(read.condition(node), 'isset')), read.yes(node)),
  },
  {
    id: 'isset-before-empty',
    advice: true,
    why: '`empty` already answers for a value that is not set.',
    better: 'Keep only `!empty($name)`.',
    flags: ['<?php if (isset($name) && !empty($name)) greet();'],
    allows: ['<?php if (isset($name) && empty($name)) ask();'],
    on: ['binary_expression'],
    matches(node) {
      const [first, second] = read.operands(node, '&&', 'and')
      const negated = is(second?.child('operator'), '!') ? second?.child('argument') : undefined
      return same(only(argumentsTo(first, 'isset')), only(argumentsTo(negated, 'empty')))
    },
  },
  {
    id: 'push-of-one-item',
    advice: false,
    why: 'A call does the work of an assignment.',
    better: 'Write `$rows[] = $row`.',
    flags: ['<?php array_push($rows, $row);'],
    allows: ['<?php array_push($rows, ...$more);', '<?php $count = array_push($rows, $row);'],
    on: ['expression_statement'],
    matches(node) {
      const [, ...items] = argumentsTo(node.children[0], 'array_push')
      return items.length === 1 && !is(items[0], 'variadic_unpacking')
    },
  },
]

/** Outside a test, `$value == true` is what makes a boolean of the value. */
function isCast(comparison: SyntaxNode): boolean {
  const { field, parent } = read.outermostWrapper(comparison)
  const isTested = field === 'condition' || read.givesBoolean(parent)
  return !isTested && /== *true|!= *false/i.test(comparison.text)
}

export const phpRules = ruleBook(read, {
  family: 'php',
  shared: {
    'comparison-to-boolean': [
      '<?php if ($ready == true) start();',
      '<?php if (strpos($a, $b) === false) stop();',
    ],
    'if-returning-booleans': [
      '<?php if ($age >= 18) return true; return false;',
      '<?php if ($dirty) { store(); return true; } return false;',
    ],
    'if-assigning-booleans': [
      '<?php if ($n > 0) $open = true; else $open = false;',
      '<?php if ($n) $open = true;',
    ],
    'ternary-yielding-booleans': [
      '<?php $big = $n > 9 ? true : false;',
      '<?php $big = $known ? $n > 9 : false;',
    ],
    'ternary-repeating-its-test': ['<?php $a = $name ? $name : $b;', '<?php $a = read() ? read() : $b;'],
    'negated-equality': ['<?php if (!($a === $b)) stop();', '<?php if (!($a > $b)) stop();'],
    'presence-test-before-type-test': [
      '<?php if ($shape !== null && $shape instanceof Circle) roll();',
      '<?php if ($page !== null && $page->shape instanceof Circle) roll();',
    ],
    'collapsible-nested-ifs': [
      '<?php if ($a) { if ($b) { go(); } }',
      '<?php if ($a) { if ($b) go(); log(); }',
    ],
    'else-holding-only-if': [
      '<?php if ($a) { one(); } else { if ($b) { two(); } }',
      '<?php if ($a) { one(); } elseif ($b) { two(); }',
    ],
    'identical-branches': ['<?php if ($a) run(1); else run(1);', "<?php if ($a) run('a'); else run('b');"],
    'empty-branch': ['<?php if ($done) {} else { run(); }', '<?php if ($done) { ?> Done <?php }'],
    'branches-assigning-one-target': ['<?php if ($a) $gap = 8; else $gap = 2;', '<?php $gap = $a ? 8 : 2;'],
    'else-after-exit': [
      '<?php if ($done) { return; } else { run(); }',
      '<?php if ($done) { return; } elseif ($late) { warn(); } else { run(); }',
    ],
    'adjacent-guards-with-same-exit': [
      '<?php if ($hidden) return; if ($empty) return;',
      '<?php if ($hidden) return 0; if ($empty) return 1;',
    ],
    'returned-temporary': [
      '<?php function total() { $result = a() + b(); return $result; }',
      '<?php function total() { static $sum; $sum = a() + b(); return $sum; }',
    ],
    'jump-at-the-end': [
      '<?php function save() { write(); return; }',
      '<?php function save() { return write(); }',
    ],
    'swallowed-error': [
      '<?php try { run(); } catch (Exception $error) {}',
      '<?php try { run(); } catch (Failure $error) { /* It is tried again later. */ }',
    ],
    'rethrow-only-catch': [
      '<?php try { run(); } catch (Failure $error) { throw $error; }',
      '<?php try { run(); } catch (Failure $error) { throw $first; }',
    ],
    'error-only-logged': [
      '<?php function save() { try { write(); } catch (\\Exception $error) { error_log($error); } }',
      '<?php function save() { try { write(); } catch (Timeout $error) { error_log($error); } }',
    ],
    'error-turned-into-default': [
      '<?php function load() { try { return read(); } catch (Throwable $error) { return []; } }',
      '<?php function load() { try { return read(); } catch (NotFound $error) { return []; } }',
    ],
    'check-settled-by-value': [
      '<?php $row = new Row(); if ($row === null) stop();',
      '<?php $row = find(); if ($row === null) stop();',
      '<?php $rows = []; if (!$rows) stop();',
      '<?php $xml = new SimpleXMLElement($text); if (!$xml) stop();',
    ],
    'condition-tested-again': [
      '<?php if (!$row) return; if ($row) show();',
      '<?php if (!$row) $row = find(); if ($row) show();',
    ],
    'constant-condition': ['<?php if (count($rows) >= 0) show();', '<?php if (count($rows) > 0) show();'],
    'pass-through-wrapper': [
      '<?php class A { private function load($id) { return $this->read($id); } function f() { $this->load(1); } }',
      '<?php class A { protected function load($id) { return $this->read($id); } function f() { $this->load(1); } }',
    ],
    'type-check-suppressed': [
      '<?php\n// @phpstan-ignore-next-line\nrun();',
      '<?php\n// @phpstan-ignore-next-line The stub lacks this method.\nrun();',
    ],
  },
  adjusted: {
    'comparison-to-boolean': { withholds: isCast, spares: ['<?php $open = $count == true;'] },
    'if-returning-booleans': {
      withholds: convertsToBoolean(read),
      spares: ['<?php if ($name) return true; return false;'],
    },
    'if-assigning-booleans': {
      withholds: convertsToBoolean(read),
      spares: ['<?php if ($n) $open = true; else $open = false;'],
    },
    'ternary-yielding-booleans': {
      withholds: convertsToBoolean(read),
      spares: ['<?php $has = $name ? true : false;'],
    },
    'ternary-repeating-its-test': {
      better: 'Write `$name ?: $other`, or `$name ?? $other` where the test is `!== null`.',
    },
    'returned-temporary': {
      withholds: (node) =>
        parts(enclosing(node, ...read.kinds.routines)).some(({ kind }) => kind === 'reference_modifier'),
      spares: [
        '<?php function &all() { $rows = load(); return $rows; }',
        '<?php function all() { /** @var Row[] $rows */ $rows = load(); return $rows; }',
      ],
    },
    // An empty array is false, and so is an empty XML element.
    'check-settled-by-value': {
      except: (node) => read.operands(read.condition(node), '===', '!==').length === 0,
    },
  },
  idioms,
})
