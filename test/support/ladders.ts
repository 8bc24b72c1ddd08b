/**
 * One function in each language, laid out alike: an import on line 1, the function on lines 2 to 18, and in it three
 * like `if`s on lines 3 to 7, 8 to 12 and 13 to 17. Each has an `&&`, a comparison to `true` and a comment.
 */
const ladder = (head, branch, end = '}') =>
  `${head}\n${['add', 'drop', 'sort'].map(branch).join('\n')}\n${end}\n`

const braced = (name) => `  if (command == "${name}" && ready == true) {
    // Keep
    found = find(rows, ${name});
    show(found, limit + 1);
  }`
const unparenthesised = (name) => braced(name).replace(/if \((.*)\) \{/, 'if $1 {')
const C = ladder('#include <rows.h>\nvoid run(int command) {', braced)

export const LADDERS = {
  go: ladder('package store\nfunc run(command string) {', (name) =>
    unparenthesised(name).replaceAll(';', ''),
  ),
  rust: ladder('use store::find;\nfn run(command: &str) {', unparenthesised),
  java: ladder('import store.Rows;\nvoid run(String command) {', braced),
  csharp: ladder('using Store;\nvoid run(string command) {', braced),
  c: C,
  cpp: C,
  ruby: ladder(
    "require 'store'\ndef run(command)",
    (name) =>
      unparenthesised(name).replace(' {', '').replace('//', '#').replace('}', 'end').replaceAll(';', ''),
    'end',
  ),
  php: ladder('<?php use Store\\Rows;\nfunction run($command) {', (name) =>
    braced(name).replace(/\b(command|ready|found|rows|limit)\b/g, '$$$1'),
  ),
}
