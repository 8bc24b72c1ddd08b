import { is, only, same, type MaybeNode } from '../../syntax/node.ts'
import { isSpelled, type Rule } from '../rule.ts'
import { ruleBook } from '../shared/index.ts'
import { parts, Reader } from '../shared/reader.ts'

const read = new Reader({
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
      '<?php if ($n) $open = true; else $open = false;',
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
      '<?php try { run(); } catch (Failure $error) {}',
      '<?php try { run(); } catch (Failure $error) { /* It is tried again later. */ }',
    ],
    'rethrow-only-catch': [
      '<?php try { run(); } catch (Failure $error) { throw $error; }',
      '<?php try { run(); } catch (Failure $error) { throw $first; }',
    ],
  },
  idioms,
})
