import { lines, testBranches, testComplexity, testNames, testPaths } from '../../../support/language.ts'

const inFunction = (body) => `<?php function f() {\n${body}\n}`

testComplexity('a.php', inFunction, [
  ['if ($a && $b) g(); elseif ($c) h($d ? 1 : 2); else if ($e) i();', 6],
  ['for (;;) {} foreach ($a as $b) {} while ($c or $d) {} do {} while ($e);', 6],
  ['switch ($a) { case 1: case 2: g(); break; default: h(); }', 3],
  ['$b = match ($a) { 1, 2 => 1, 3 => 2, default => 3 };', 3],
  ['try { g(); } catch (B | C $e) { h(); } finally { i(); }', 2],
  ['$a ??= $b?->c ?? $d ?: 1;', 5],
  ['if ($a): ?> <p>if and while</p> <?php endif;', 2],
  ['array_map(fn(?int $a) => $a ? 1 : 2, $rows);', 1, 2],
])

testNames('a.php', [
  ['<?php namespace N; abstract class A { abstract function b(); static function c() {} }', ['A.c']],
  ['<?php class A { public int $size { get => 1; } } trait B { function c() {} }', ['A.$size.get', 'B.c']],
  [
    inFunction("$add = function () {}; \\usort($a, fn() => 1); $b = ['key' => fn() => 1];"),
    ['f', 'f.$add', 'f.usort()', 'f.key'],
  ],
  [
    "<?php Route::get('/home', function () {}); $task = new class { function run() {} };",
    ["get('/home')", '$task.run'],
  ],
])

testBranches('a.php', [
  [inFunction(lines('if ($a) {', 'g($b);', 'h($b);', '} elseif ($d) {', 'g($c);', 'h($c);', '}')), '2-5 5-8'],
  [
    inFunction(lines('switch ($a) {', 'case 1:', 'g($b);', 'h($b);', 'default:', 'g($c);', 'h($c);', '}')),
    '3-5 6-8',
  ],
])

testPaths({
  source: ['src/Contest.php', 'src/Cache/Pool.php'],
  test: ['StackTest.php', 'src/Console/Tests/Fixture.php'],
  generated: ['var/cache/dev/Container.php', '_ide_helper.php'],
  vendored: ['vendor/autoload.php'],
})
