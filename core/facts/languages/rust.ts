import { rustRules } from '../rules/books/rust.ts'
import { is, ofKind, type SyntaxNode } from '../syntax/node.ts'
import { GRAMMARS } from './grammars.ts'
import { lastName, namer } from './names.ts'
import { rewriter } from './rewrites.ts'
import { rustTests } from './rust-tests.ts'
import {
  defineLanguage,
  hasChild,
  hasField,
  hasOperator,
  isAlternative,
  kinds,
  startsLadder,
} from './table.ts'

const plainName = namer({
  wrappers: ['parenthesized_expression', 'reference_expression'],
  bindings: ['assignment_expression', 'field_initializer'],
})

function nameOf(node: SyntaxNode): string {
  const bound = ofKind(ofKind(node.parent, 'let_declaration')?.child('pattern'), 'identifier')
  return lastName(node.kind === 'impl_item' ? node.child('type') : bound) ?? plainName(node)
}

/** A match covers every case, so its last arm is taken without a test. */
function isTestedArm(arm: SyntaxNode): boolean {
  let next = arm.next
  while (next?.isComment) next = next.next
  return next?.isNamed === true
}

const isIn =
  (...parents: string[]) =>
  (node: SyntaxNode): boolean =>
    is(node.parent, ...parents)

const functions = kinds('function_item closure_expression')

export const rust = defineLanguage({
  id: 'rust',
  name: 'Rust',
  engine: 2,
  grammars: GRAMMARS.rust,
  testName: /^(.*_)?tests?\.rs$/,
  vendoredPath: /(^|\/)vendor\/[^/]+\/(build\.rs$|(src|tests|benches|examples)\/)/,
  generatedPath: /(^|\/)target\/([^/]+\/)?(debug|release|package)\//,
  reread: rewriter([
    [/\b(?:unsafe (?=extern(?: "[\w-]+")? \{|static )|safe (?=fn |static ))/g, ''],
    // Names that the grammar takes for keywords: the macros `str!` and `try!`, and `raw` where it is borrowed.
    [/\b(?:str|try)(?=!)|(?<=&)raw\b(?! const| mut)/g, '$&_'],
    // A closure's lifetimes, and attributes on the fields of a pattern or the items of a tuple.
    [/\bfor<[^<>\n]*> (?=(?:move )?\|)/g, ''],
    [/(?<=[({,]\s*)#\[(?:cfg|allow|expect)\(.*?\)\]/g, ''],
    [/(?<=[,{] ?)\.\.(?= ?\} = )/g, '.._'],
    [/\bdyn '\w+ \+/g, 'dyn'],
  ]),
  functions,
  scopes: kinds('impl_item trait_item mod_item'),
  nameOf,
  decisions: {
    // The keywords are counted, since they are all that is seen of the code inside a macro call.
    ...kinds('if while loop try_expression'),
    for: isIn('for_expression', 'token_tree'),
    ...kinds('&& ||', isIn('binary_expression', 'let_chain')),
    match_arm: isTestedArm,
    let_declaration: hasField('alternative'),
  },
  tangle: {
    structures: {
      ...kinds('if_expression match_expression for_expression while_expression loop_expression'),
      let_declaration: hasField('alternative'),
    },
    rungs: { if_expression: isAlternative },
    steps: {
      else_clause: true,
      ...kinds('break_expression continue_expression', hasChild('label')),
      // A guard, and the keywords in a macro call, whose nesting is not seen.
      ...kinds('if for while loop', isIn('match_pattern', 'token_tree')),
    },
    logic: { binary_expression: hasOperator('&&', '||'), let_chain: true },
    wrappers: ['parenthesized_expression'],
    shorthand: kinds('try_expression'),
  },
  cloneCandidates: {
    ...functions,
    ...kinds('for_expression while_expression loop_expression match_expression'),
    if_expression: startsLadder,
  },
  identifiers: 'identifier field_identifier type_identifier shorthand_field_identifier',
  literals: {
    string: 'string_literal raw_string_literal char_literal',
    number: 'integer_literal float_literal',
    boolean: 'boolean_literal',
  },
  bodies: 'source_file block declaration_list match_block field_declaration_list enum_variant_list',
  boilerplate: kinds('use_declaration extern_crate_declaration struct_item enum_item const_item'),
  operations: kinds('call_expression macro_invocation binary_expression compound_assignment_expr'),
  branches: {
    ...kinds('if_expression else_clause match_arm'),
    // This links an `if` to the one on the line before.
    expression_statement: ({ children }) => is(children[0], 'if_expression'),
  },
  inlineTests: rustTests,
  rules: rustRules,
})
