import type { Examples } from './index.ts'

/** Examples that read the same in every language that writes its statements as C does. */
export const C_STYLE_EXAMPLES: Examples = {
  'comparison-to-boolean': ['if (ready == true) start();', 'if (ready) start();'],
  'if-returning-booleans': [
    'bool isAdult() { if (age >= 18) return true; return false; }',
    'bool save() { if (dirty) { store(); return true; } return false; }',
  ],
  'if-assigning-booleans': [
    'if (count > 0) { open = true; } else { open = false; }',
    'if (count > 0) { open = true; } else { closed = false; }',
  ],
  'ternary-yielding-booleans': ['big = size > 9 ? true : false;', 'big = known ? size > 9 : false;'],
  'negated-equality': ['if (!(a == b)) stop();', 'if (!(a > b)) stop();'],
  'collapsible-nested-ifs': [
    'if (known) { if (active) { greet(); } }',
    'if (known) { if (active) greet(); count(); }',
    'if (known) { if (active) greet(); } else { ask(); }',
  ],
  'else-holding-only-if': [
    'if (a) { one(); } else { if (b) { two(); } }',
    'if (a) { one(); } else if (b) { two(); }',
  ],
  'identical-branches': [
    'if (fast) { run(1); } else { run(1); }',
    'if (fast) { run("a"); } else { run("b"); }',
  ],
  'empty-branch': ['if (done) {} else { run(); }', 'if (done) { /* Reported above. */ } else { run(); }'],
  'branches-assigning-one-target': [
    'if (wide) { gap = 8; } else { gap = 2; }',
    'if (wide) { gap = 8; } else { gap += 2; }',
  ],
  'else-after-exit': ['if (done) { return; } else { run(); }', 'if (done) { stop(); } else { run(); }'],
  'adjacent-guards-with-same-exit': [
    'void show() { if (hidden) return; if (empty) return; draw(); }',
    'int rank() { if (hidden) return 0; if (empty) return 1; return 2; }',
  ],
  'returned-temporary': [
    'int total() { int result = a + b; return result; }',
    'int total() { int sum = a + b; log(sum); return sum; }',
    'int total() { cached = a + b; return cached; }',
  ],
  'jump-at-the-end': [
    'void save() { write(); return; }',
    'void save() { if (clean) { skip(); return; } write(); }',
  ],
  'swallowed-error': [
    'try { run(); } catch (Exception error) {}',
    'try { run(); } catch (Failure error) { /* It is tried again later. */ }',
    'try { run(); } catch (Failure expected) {}',
  ],
  'error-only-logged': [
    'class A { void save() { try { write(); } catch (Exception error) { log.error(error); } } };',
    'class A { void save() { try { write(); } catch (Timeout error) { log.error(error); } } };',
    'class A { void save() { try { write(); } catch (Exception error) { log.fatal(error); } } };',
    'class A { void save() { try { write(); } catch (Exception error) { log.error(error); undo(); } } };',
    'class A { void save() { try { write(); } catch (Exception error) { /* Only a cache. */ log.warn(error); } } };',
    'class A { void save() { while (more) { try { write(); } catch (Exception error) { log.error(error); } } } };',
    'class A { void onClick() { try { write(); } catch (Exception error) { log.error(error); } } };',
  ],
  'error-turned-into-default': [
    [
      'class A { int size() { try { return read(); } catch (Exception error) { return 0; } } };',
      'class A { Row load() { try { return read(); } catch (Exception error) { log.error(error); return null; } } };',
    ],
    'class A { Row load() { try { return read(); } catch (NotFound error) { return null; } } };',
    'class A { Row tryLoad() { try { return read(); } catch (Exception error) { return null; } } };',
    'class A { Row load() { try { return read(); } catch (Exception error) { return failure(error); } } };',
  ],
  'check-settled-by-value': [
    [
      'void f() { Row row = new Row(); if (row != null) show(row); }',
      'void f() { row = new Row(); if (row == null) return; }',
    ],
    'void f() { Row row = find(); if (row != null) show(row); }',
    'void f() { Row row = new Row(); if (page != null) show(row); }',
  ],
  'condition-tested-again': [
    [
      'void f() { if (row == null) return; if (row != null) show(); }',
      'void f() { if (open) { if (open) show(); count(); } }',
      'void f() { if (open) show(); else if (!open) hide(); }',
    ],
    'void f() { if (row == null) row = find(); if (row != null) show(); }',
    'void f() { if (open) { poll(); if (open) show(); } }',
    'void f() { if (next()) { if (next()) show(); count(); } }',
  ],
  'constant-condition': [
    ['if (true) show();', 'if (rows.size() >= 0) show();'],
    'if (rows.size() > 0) show();',
    'while (true) poll();',
  ],
  'rethrow-only-catch': [
    'try { run(); } catch (Failure error) { throw error; }',
    'try { run(); } catch (Failure error) { undo(); throw error; }',
    'try { run(); } catch (Stop stop) { throw stop; } catch (Failure error) { log(error); }',
  ],
}
