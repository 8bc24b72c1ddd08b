import { is, ofKind, same, textMatches, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { enclosing, isSpelled, type Rule } from '../rule.ts'
import { ruleBook } from '../shared/index.ts'
import { areOppositeBooleans, parts, Reader } from '../shared/reader.ts'

class RustReader extends Reader {
  override bodyForAnyError(handler: SyntaxNode): MaybeNode {
    const pattern = (this.condition(handler) ?? handler).child('pattern')
    if (!textMatches(pattern, /^Err\([a-z_]\w*\)$/) || this.no(handler)) return undefined
    // Only a function that returns a `Result` has a way to pass the error on.
    const result = enclosing(handler, ...this.kinds.routines)?.child('return_type')
    return textMatches(result, /Result\b/) ? (handler.child('value') ?? this.yes(handler)) : undefined
  }

  override parameterNames(routine: SyntaxNode): (string | undefined)[] {
    return parts(routine.child('parameters'))
      .filter(({ kind }) => kind !== 'self_parameter')
      .map((parameter) => parameter.child('pattern')?.text)
  }

  override isPrivate(routine: SyntaxNode): boolean {
    const owner = routine.parent?.parent
    const isOfTrait = is(owner, 'trait_item') || owner?.child('trait') !== undefined
    return routine.text.startsWith('fn ') && !isOfTrait && !is(routine.previous, 'attribute_item')
  }
}

const read = new RustReader({
  catches: ['match_arm', 'if_expression'],
  closures: ['closure_expression', 'async_block'],
  ifs: ['if_expression'],
  ternaries: [],
  declarations: ['let_declaration'],
  returns: ['return_expression'],
  continues: ['continue_expression'],
  jumps: ['break_expression'],
  loops: ['for_expression', 'while_expression', 'loop_expression'],
  routines: ['function_item'],
  declaringConditions: ['let_condition', 'let_chain'],
  lastValues: ['identifier'],
})

/** The pattern and the value of each arm of a match with just two. */
function twoArms(match: SyntaxNode): { pattern: MaybeNode; value: MaybeNode }[] {
  const arms = parts(match.child('body'))
  if (arms.length !== 2) return []
  return arms.map((arm) => ({
    pattern: arm.child('pattern'),
    value: read.sole(arm.child('value')) ?? arm.child('value'),
  }))
}

const idioms: Rule[] = [
  {
    id: 'match-passing-on-failure',
    advice: true,
    why: 'The match takes the value out, or returns the failure as it came.',
    better: 'Use `?`.',
    flags: [
      'let row = match load() { Ok(row) => row, Err(error) => return Err(error) };',
      'let row = match find() { None => return None, Some(row) => row };',
    ],
    allows: ['let row = match load() { Ok(row) => row, Err(error) => return Err(wrap(error)) };'],
    on: ['match_expression'],
    matches(node) {
      const arms = twoArms(node)
      return (
        arms.some(({ pattern, value }) => isSpelled(pattern, `Ok(${value?.text})`, `Some(${value?.text})`)) &&
        arms.some(
          ({ pattern, value }) =>
            textMatches(pattern, /^(None$|Err\()/) && isSpelled(read.returned(value), pattern?.text ?? ''),
        )
      )
    },
    spares: [
      'const fn f() -> Option<u8> { let row = match find() { None => return None, Some(row) => row }; next(row) }',
    ],
    advises: (node) =>
      !parts(enclosing(node, 'function_item')).some(
        (part) => is(part, 'function_modifiers') && part.text.includes('const'),
      ),
  },
  {
    id: 'match-yielding-booleans',
    advice: true,
    why: 'Two arms only say whether a pattern fits.',
    better: 'Use `matches!`.',
    flags: ['let round = match shape { Shape::Circle(_) => true, _ => false };'],
    allows: ['let round = match shape { Shape::Circle => true, Shape::Square => false };'],
    on: ['match_expression'],
    matches(node) {
      const [first, second] = twoArms(node)
      return isSpelled(second?.pattern, '_') && areOppositeBooleans(first?.value, second?.value)
    },
  },
  {
    id: 'match-with-one-real-arm',
    advice: false,
    why: 'The second arm is there only to do nothing.',
    better: 'Use `if let`.',
    flags: ['match found { Some(row) => show(row), _ => {} }'],
    allows: ['match found { Some(row) => show(row), None => warn() }'],
    on: ['match_expression'],
    matches(node) {
      const second = twoArms(node)[1]
      return isSpelled(second?.pattern, '_', 'None') && isSpelled(second?.value, '{}', '()')
    },
  },
  {
    id: 'field-named-twice',
    advice: true,
    why: 'A field takes the variable of its own name by itself.',
    better: 'Write `Point { x }`.',
    flags: ['let point = Point { x: x };'],
    allows: ['let point = Point { x: y };'],
    on: ['field_initializer'],
    matches: (node) => isSpelled(ofKind(node.child('value'), 'identifier'), node.child('field')?.text ?? ''),
  },
  {
    id: 'closure-only-forwarding',
    advice: false,
    why: 'The closure hands its argument on unchanged. A coercion can still need it.',
    better: 'Pass the function: `map(parse)`.',
    flags: ['let rows = lines.map(|line| parse(line));'],
    allows: [
      'let rows = lines.map(|line| parse(line, strict));',
      'let rows = lines.map(|line| self.parse(line));',
    ],
    on: ['closure_expression'],
    matches(node) {
      const call = node.child('body')
      const [given, taken] = [parts(call?.child('arguments')), parts(node.child('parameters'))]
      return (
        is(call?.child('function'), 'identifier', 'scoped_identifier') &&
        given.length === taken.length &&
        given.every((argument, at) => same(argument, taken[at]))
      )
    },
  },
]

export const rustRules = ruleBook(read, {
  family: 'rust',
  shared: {
    'comparison-to-boolean': ['if ready == true { start() }', 'if ready { start() }'],
    'if-returning-booleans': [
      'fn is_adult() -> bool { if age >= 18 { true } else { false } }',
      'fn is_known() -> bool { if let Some(_) = age { true } else { false } }',
    ],
    'if-assigning-booleans': [
      'if n > 0 { open = true; } else { open = false; }',
      'if n > 0 { open = true; }',
    ],
    'negated-equality': ['if !(a == b) { stop() }', 'if !(a > b) { stop() }'],
    'size-compared-with-zero': ['if rows.len() == 0 { stop() }', 'if rows.len() == 1 { stop() }'],
    'collapsible-nested-ifs': [
      'if known { if active { greet(); } }',
      'if let Some(user) = found { if user.active { greet(); } }',
    ],
    'else-holding-only-if': ['if a { one() } else { if b { two() } }', 'if a { one() } else if b { two() }'],
    'identical-branches': ['if fast { run(1) } else { run(1) }', 'if fast { run("a") } else { run("b") }'],
    'empty-branch': ['if done {} else { run() }', 'if done { /* Reported above. */ } else { run() }'],
    'branches-assigning-one-target': [
      'if wide { gap = 8; } else { gap = 2; }',
      'let gap = if wide { 8 } else { 2 };',
    ],
    'else-after-exit': ['if done { return; } else { run(); }', 'if done { stop(); } else { run(); }'],
    'adjacent-guards-with-same-exit': [
      'fn show() { if hidden { return; } if empty { return; } draw() }',
      'fn rank() -> u8 { if hidden { return 0; } if empty { return 1; } 2 }',
    ],
    'returned-temporary': [
      'fn total() -> u8 { let result = a + b; result }',
      'fn all() -> Rows { let rows: Vec<_> = lines.collect(); rows }',
    ],
    'jump-at-the-end': ['fn save() { write(); return; }', 'fn save() { if clean { return; } write(); }'],
    'return-of-the-last-value': ['fn total() -> u8 { return a + b; }', 'fn total() -> u8 { a + b }'],
    'error-turned-into-default': [
      'fn load() -> Result<Rows> { match read() { Ok(rows) => Ok(rows), Err(_) => Ok(Vec::new()) } }',
      'fn load() -> Result<Rows> { match read() { Err(e) if e.is_missing() => Ok(Vec::new()), other => other } }',
    ],
    'condition-tested-again': [
      'fn f() { if !open { return; } if open { show(); } }',
      'fn f() { if !open { open = ask(); } if open { show(); } }',
    ],
    'constant-condition': ['if rows.len() >= 0 { show() }', 'if rows.len() > 0 { show() }'],
    'pass-through-wrapper': [
      'fn load(id: u8) -> Row { read(id) } fn f() { load(1); }',
      'pub fn load(id: u8) -> Row { read(id) } fn f() { load(1); }',
      '#[cfg(unix)] fn load(id: u8) -> Row { read(id) } fn f() { load(1); }',
      'impl Store for Disk { fn load(&self, id: u8) -> Row { self.read(id) } } fn f() { disk.load(1); }',
    ],
  },
  adjusted: {
    // A JSON value can be compared with a boolean, and is none.
    'comparison-to-boolean': {
      withholds: (node) => is(node.child('left'), 'index_expression'),
      spares: ['if body["ok"] == true { start() }'],
    },
    'negated-equality': {
      withholds: (node) => isSpelled(enclosing(node, 'function_item')?.child('name'), 'ne'),
      spares: ['fn ne(&self, other: &Self) -> bool { !(self == other) }'],
    },
    'empty-branch': { spares: ['if let Some(1) = found {} else { run() }'] },
    'returned-temporary': {
      spares: ['fn size() -> u8 { let cell = make(); let n = cell.borrow().size; n }'],
    },
    'return-of-the-last-value': {
      spares: ['fn size() -> u8 { let cell = make(); return cell.borrow().size; }'],
    },
  },
  idioms,
})
