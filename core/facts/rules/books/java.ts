import { is, ofKind, only, same } from '../../syntax/node.ts'
import { isSpelled, type Rule } from '../rule.ts'
import { C_STYLE_EXAMPLES } from '../shared/c-style-examples.ts'
import { ruleBook } from '../shared/index.ts'
import { firstLineOf, parts, Reader } from '../shared/reader.ts'

const read = new Reader({
  suppressions: ['annotation'],
  ternaries: ['ternary_expression'],
  declarations: ['local_variable_declaration'],
  loops: ['for_statement', 'enhanced_for_statement', 'while_statement', 'do_statement'],
  blocks: ['block', 'constructor_body'],
})

const idioms: Rule[] = [
  {
    id: 'lambda-block-only-returning',
    advice: true,
    why: 'Braces and a `return` wrap one expression.',
    better: 'Write `row -> row.size()`.',
    flags: ['rows.map(row -> { return row.size(); });'],
    allows: ['rows.map(row -> { log(row); return row.size(); });'],
    on: ['lambda_expression'],
    matches: (node) => read.returned(only(ofKind(node.child('body'), 'block')?.named)) !== undefined,
    focus: firstLineOf,
  },
  {
    id: 'repeated-type-arguments',
    advice: false,
    why: 'The declaration has just given the same type arguments.',
    better: 'Write `new ArrayList<>()`.',
    flags: ['List<String> names = new ArrayList<String>();'],
    allows: ['List<String> names = new ArrayList<>();', 'var names = new ArrayList<String>();'],
    on: ['type_arguments'],
    matches(node) {
      const creation = ofKind(node.parent?.parent, 'object_creation_expression')
      const declared = ofKind(creation?.parent, 'variable_declarator')?.parent?.child('type')
      return same(node, declared?.children.at(-1)) && !is(creation?.children.at(-1), 'class_body')
    },
  },
  {
    id: 'empty-super-call',
    advice: false,
    why: 'A constructor makes this call by itself.',
    better: 'Remove it.',
    flags: ['class Door { Door() { super(); } }'],
    allows: ['class Door { Door() { super(2); } }'],
    on: ['explicit_constructor_invocation'],
    matches: (node) => isSpelled(node, 'super();'),
  },
  {
    id: 'string-of-a-string',
    advice: false,
    why: 'The literal is a string already. Only a test of identity needs a second one.',
    better: 'Use the literal.',
    flags: ['String name = new String("a");'],
    allows: ['String name = new String(bytes);'],
    on: ['object_creation_expression'],
    matches: (node) =>
      isSpelled(node.child('type'), 'String') && is(only(parts(node.child('arguments'))), 'string_literal'),
  },
]

export const javaRules = ruleBook(read, {
  family: 'java',
  shared: {
    ...C_STYLE_EXAMPLES,
    'if-returning-booleans': [
      'boolean isAdult() { if (age >= 18) return true; return false; }',
      'boolean isShown() { if (hidden) return false; if (empty) return false; return true; }',
    ],
    'size-compared-with-zero': ['if (rows.size() == 0) stop();', 'if (cells.length == 0) stop();'],
    'presence-test-before-type-test': [
      'if (shape != null && shape instanceof Circle) roll();',
      'if (page != null && page.shape instanceof Circle) roll();',
    ],
    'pass-through-wrapper': [
      'class A { private Row load(int id) { return read(id); } void f() { load(1); } }',
      'class A { public Row load(int id) { return read(id); } void f() { load(1); } }',
      'class A { private Row load(int id) { return store.read(id); } void f() { load(1); } }',
      'class A { private Row load(int id) { return read(id, true); } void f() { load(1); } }',
      'class A { @Inject private void load(int id) { read(id); } void f() { load(1); } }',
    ],
    'type-check-suppressed': [
      '@SuppressWarnings("all") class A {}',
      '@SuppressWarnings("unchecked") class A {}',
    ],
  },
  adjusted: {
    // An array has a length, and no `isEmpty`.
    'size-compared-with-zero': { except: (node) => is(node.child('left'), 'field_access') },
    'collapsible-nested-ifs': {
      spares: [
        'if (known || invited) { if (active) greet(); }',
        'if (known) { if ((row = next()) != null) show(); }',
      ],
    },
    'identical-branches': { spares: ['if (old) { /* Until 2.0. */ run(); } else { run(); }'] },
    'returned-temporary': {
      spares: [
        'int[] sizes() { int[] all = {1, 2}; return all; }',
        'Object size() { long n = count(); return n; }',
      ],
    },
  },
  idioms,
})
