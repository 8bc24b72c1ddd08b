import { is, ofKind, only, same, textMatches, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { oncePer } from '../python/match/search.ts'
import { enclosing, isSpelled, type Rule } from '../rule.ts'
import { convertsToBoolean } from '../shared/conditions.ts'
import { ruleBook } from '../shared/index.ts'
import { firstLineOf, parts, Reader } from '../shared/reader.ts'

const ITERATORS = ['map', 'each', 'select', 'reject', 'flat_map', 'sort_by', 'any?', 'all?']

/** The place of the word `private` among the statements of a class. */
const privateFrom = oncePer(({ children }: SyntaxNode) =>
  children.findIndex((statement) => isSpelled(statement, 'private')),
)

class RubyReader extends Reader {
  override givesBoolean(test: MaybeNode): boolean {
    // `&&` and `||` give one of their operands.
    const isPredicate = textMatches(test?.child('method'), /\?$/) && !is(test?.child('operator'), '&.')
    return isPredicate || (super.givesBoolean(test) && this.operands(test, '&&', '||').length === 0)
  }

  override isNeverNull(value: MaybeNode): boolean {
    return is(value, 'array', 'hash') || isSpelled(value?.child('method'), 'new')
  }

  override isPrivate({ kind, parent, position }: SyntaxNode): boolean {
    const from = kind === 'method' && parent ? privateFrom(parent) : -1
    return from >= 0 && from < position
  }
}

const read = new RubyReader({
  loops: ['while', 'until', 'for'],
  closures: ['block', 'do_block'],
  ifs: ['if', 'unless', 'if_modifier', 'unless_modifier'],
  ternaries: ['conditional'],
  binaries: ['binary'],
  negations: ['unary'],
  assignments: ['assignment'],
  declarations: ['assignment'],
  returns: ['return'],
  continues: ['next'],
  jumps: ['break'],
  catches: ['rescue'],
  routines: ['method', 'singleton_method'],
  blocks: ['then', 'else', 'body_statement', 'block_body', 'do', 'begin'],
  wrappers: ['parenthesized_statements', 'argument_list'],
  lastValues: ['identifier'],
})

/** The `rows` of `rows.name`, when the call has no arguments and no block. */
function plainReceiver(call: MaybeNode): MaybeNode {
  return call?.children.length === 3 && is(call.child('operator'), '.') ? call.child('receiver') : undefined
}

const idioms: Rule[] = [
  {
    id: 'block-only-calling-method',
    advice: true,
    why: 'The block names its argument only to call one method on it.',
    better: 'Write `rows.map(&:size)`.',
    flags: ['rows.map { |row| row.size }'],
    allows: ['rows.map { |row| row.fetch(:size) }', 'pairs.map { |key, value| key.size }'],
    on: ['block', 'do_block'],
    matches: (node) =>
      isSpelled(node.parent?.child('method'), ...ITERATORS) &&
      same(only(parts(node.child('parameters'))), plainReceiver(read.sole(node.child('body')))),
  },
  {
    id: 'filter-before-query',
    advice: true,
    why: 'One method does the work of both, without the list in between.',
    better: 'Use `find`, `count` or `any?` with the block.',
    flags: ['rows.select { |row| row.size > 9 }.first'],
    allows: ['rows.select { |row| row.size > 9 }.first(2)'],
    on: ['call'],
    matches(node) {
      const filter = isSpelled(node.child('method'), 'first', 'count', 'size', 'length', 'any?')
        ? plainReceiver(node)
        : undefined
      return (
        isSpelled(filter?.child('method'), 'select', 'filter', 'find_all') &&
        filter?.child('block') !== undefined
      )
    },
  },
  {
    id: 'begin-around-whole-method',
    advice: true,
    why: 'A method can hold `rescue` and `ensure` by itself.',
    better: 'Drop the `begin` and its `end`.',
    flags: ['def save\n  begin\n    write\n  rescue IOError\n    retry\n  end\nend'],
    allows: ['def save\n  write\nrescue IOError\n  retry\nend'],
    on: ['begin'],
    matches: (node) => is(read.endedBy(node), ...read.kinds.routines) && !read.before(node),
    focus: firstLineOf,
  },
  {
    id: 'unless-with-else',
    advice: false,
    why: 'The `else` of an `unless` is a double negative.',
    better: 'Write `if`, and swap the branches.',
    flags: ['unless done then run else stop end'],
    allows: ['unless done then run end'],
    on: ['else'],
    matches: (node) => is(node.parent, 'unless'),
  },
  {
    id: 'hand-written-reader',
    advice: true,
    why: 'The method only gives back the variable of its own name.',
    better: 'Write `attr_reader :size`.',
    flags: ['def size\n  @size\nend'],
    allows: ['def size\n  @size ||= count\nend', 'def open?\n  @open\nend'],
    on: ['method'],
    matches: (node) =>
      !node.child('parameters') &&
      isSpelled(ofKind(read.sole(node.child('body')), 'instance_variable'), `@${node.child('name')?.text}`),
  },
]

/** A comment that is all of a `rescue` is parsed as following it. */
const isFollowedByComment = ({ tree, endIndex }: SyntaxNode): boolean =>
  tree.nodes[endIndex]?.isComment === true

export const rubyRules = ruleBook(read, {
  family: 'ruby',
  shared: {
    'comparison-to-boolean': ['start if ready == true', 'start if ready'],
    'if-returning-booleans': ['if age >= 18 then true else false end', 'if age >= 18 then true else nil end'],
    'if-assigning-booleans': ['if n > 0 then open = true else open = false end', 'open = true if n > 0'],
    'ternary-yielding-booleans': ['big = size > 9 ? true : false', 'big = known ? size > 9 : false'],
    'ternary-repeating-its-test': ['shown = name ? name : other', 'shown = name ? name.first : other'],
    'negated-equality': ['stop if !(a == b)', 'stop if !(a > b)'],
    'size-compared-with-zero': ['stop if rows.size == 0', 'stop if rows.size == 1'],
    'collapsible-nested-ifs': [
      'if known\n  if active\n    greet\n  end\nend',
      'if known\n  greet if active\n  count\nend',
    ],
    'else-holding-only-if': [
      'if a then one else\n  if b then two end\nend',
      'if a then one elsif b then two end',
    ],
    'identical-branches': ['if fast then run(1) else run(1) end', "if fast then run('a') else run('b') end"],
    'branches-assigning-one-target': ['if wide then gap = 8 else gap = 2 end', 'gap = wide ? 8 : 2'],
    'else-after-exit': ['if done then return else run end', 'if done then stop else run end'],
    'returned-temporary': [
      'def total\n  result = a + b\n  result\nend',
      'def total\n  @sum = a + b\n  @sum\nend',
    ],
    'return-of-the-last-value': ['def total\n  return a + b\nend', 'def bounds\n  return low, high\nend'],
    'swallowed-error': [
      'begin\n  run\nrescue StandardError\nend',
      'begin\n  run\nrescue IOError\n  # It is tried again.\nend',
    ],
    'rethrow-only-catch': [
      'begin\n  run\nrescue IOError => error\n  raise error\nend',
      'begin\n  run\nrescue IOError\n  raise Failure\nend',
    ],
    'error-only-logged': [
      'def save\n  write\nrescue => error\n  Rails.logger.error(error)\nend',
      'def save\n  write\nrescue Timeout::Error => error\n  Rails.logger.error(error)\nend',
      'def save\n  write\nrescue => error\n  Rails.logger.error(error)\n  raise\nend',
    ],
    'error-turned-into-default': [
      ['def load\n  read\nrescue StandardError\n  nil\nend', 'def load\n  read\nrescue\n  return []\nend'],
      'def load\n  read\nrescue KeyError\n  nil\nend',
      'def readable?\n  read\nrescue\n  false\nend',
    ],
    'check-settled-by-value': ['row = Row.new\nshow(row) if row', 'row = Row.find_by(id)\nshow(row) if row'],
    'constant-condition': ['show if true', 'show if open'],
    'pass-through-wrapper': [
      'class A\n  def f = load(1)\n  private\n  def load(id)\n    read(id)\n  end\nend',
      'class A\n  def f = load(1)\n  def load(id)\n    read(id)\n  end\nend',
    ],
  },
  adjusted: {
    // Any value can be tested, so these are the ways to tell `false` from `nil`, or to get a real boolean.
    'comparison-to-boolean': { advice: false },
    'ternary-yielding-booleans': { advice: false },
    'negated-equality': {
      except: (node) => node.text.includes('==='),
      withholds: (node) => isSpelled(read.nameOf(enclosing(node, 'method')), '!='),
      spares: ['def !=(other)\n  !(self == other)\nend'],
    },
    'swallowed-error': {
      except: isFollowedByComment,
      spares: ["begin\n  require 'yaml'\nrescue LoadError\nend"],
    },
    'if-returning-booleans': {
      withholds: convertsToBoolean(read),
      spares: ['if name then true else false end'],
    },
    'if-assigning-booleans': { withholds: convertsToBoolean(read) },
    'ternary-repeating-its-test': {
      better: 'Write `name || other`.',
      withholds: (node) => read.notNull(read.condition(node)) !== undefined,
      spares: ['shown = open != nil ? open : true'],
    },
    // `&&` does not join an `unless`, and a modifier adds no level.
    'collapsible-nested-ifs': {
      withholds: (node) => ![node, read.sole(read.yes(node))].every((level) => is(level, 'if')),
      spares: ['unless known\n  if active\n    greet\n  end\nend'],
    },
    'return-of-the-last-value': { spares: ['def all\n  return *rows\nend'] },
  },
  idioms,
})
