import { rubyRules } from '../rules/books/ruby.ts'
import { isSpelled } from '../rules/rule.ts'
import { is, textMatches, type SyntaxNode } from '../syntax/node.ts'
import { GRAMMARS } from './grammars.ts'
import { namer } from './names.ts'
import { rewriter } from './rewrites.ts'
import { defineLanguage, hasOperator, kinds, words } from './table.ts'
import { defaultsBy } from './tangle.ts'

const DECLARING_CALLS = [
  'require',
  'require_relative',
  'autoload',
  'include',
  'extend',
  'attr_reader',
  'attr_writer',
  'attr_accessor',
]

/** In this grammar a keyword has the same kind as the construct that it opens. */
const isConstruct = ({ isNamed }: SyntaxNode): boolean => isNamed

const compares = hasOperator(...words('! not == != === =~ !~ < <= > >='))
const isTest = (operand: SyntaxNode): boolean =>
  compares(operand) || textMatches(operand.child('method'), /\?$/)

const logic = { binary: hasOperator('&&', '||', 'and', 'or') }
const functions = kinds('method singleton_method block do_block')

export const ruby = defineLanguage({
  id: 'ruby',
  name: 'Ruby',
  engine: 2,
  grammars: GRAMMARS.ruby,
  testName: /_(test|spec)\.rb$|^test_/,
  testFolder: /(^|\/)(specs?|step_definitions)\//,
  vendoredPath: /(^|\/)vendor\/(bundle|cache|gems|plugins|ruby|[^/]+\/lib)\//,
  generatedPath: /(_pb|(^|\/)db\/schema)\.rb$/,
  reread: rewriter([
    // A block that is passed on without a name or parentheses, as in `rows.each a, &`.
    [/(?<=\w,? )&(?=[ \t]*(?:#.*)?\n\s*(?:end|else|elsif|when|rescue|ensure)\b)|(?<=, )&$/gm, '&_'],
    // A method of one line whose body is a call without parentheses.
    [/(\bdef [\w.?!]+(?:\(.*?\))? = )([\w.]+[?!]? [\w"':@](?:#\{|[^#\n])*)(?<![,({[|]|\bdo)$/gm, '$1($2)'],
    // A condition that goes on with an operator at the start of the next line.
    [/\n(?=[ \t]*(?:&&|\|\||and\b|or\b))/g, ' \\\n'],
  ]),
  functions,
  scopes: kinds('class module', isConstruct),
  nameOf: namer({
    wrappers: ['lambda', 'parenthesized_statements'],
    bindings: ['assignment', 'operator_assignment', 'pair'],
  }),
  decisions: {
    ...kinds('if elsif unless while until for when rescue', isConstruct),
    ...kinds(`if_modifier unless_modifier while_modifier until_modifier rescue_modifier in_clause if_guard
      unless_guard conditional &.`),
    ...logic,
    operator_assignment: hasOperator('&&=', '||='),
  },
  tangle: {
    structures: {
      ...kinds('if unless while until for case case_match rescue', isConstruct),
      ...kinds('if_modifier unless_modifier while_modifier until_modifier rescue_modifier conditional'),
    },
    rungs: kinds('elsif', isConstruct),
    steps: {
      ...kinds('elsif if_guard unless_guard', isConstruct),
      else: ({ parent }) => is(parent, 'if', 'unless', 'elsif'),
    },
    logic,
    wrappers: ['parenthesized_statements'],
    isDefault: defaultsBy({
      values: words('string simple_symbol integer float nil array hash'),
      bindings: words('assignment operator_assignment pair'),
      isTest,
    }),
    shorthand: { '&.': true, operator_assignment: hasOperator('||=') },
  },
  topLevel: {
    calls: kinds('call'),
    isStatement: ({ parent }) => is(parent, 'program', 'begin'),
    // In the body of a class, a call such as `has_many :rows` declares.
    declarations: {
      call: ({ parent }) => is(parent?.parent, 'class', 'module', 'singleton_class'),
      superclass: true,
    },
    data: kinds('array hash'),
  },
  cloneCandidates: { ...functions, ...kinds('if unless while until for case case_match begin') },
  identifiers: 'identifier constant instance_variable class_variable global_variable hash_key_symbol',
  literals: {
    string: 'string character heredoc_beginning heredoc_body string_array uninterpreted',
    symbol: 'simple_symbol delimited_symbol symbol_array',
    regex: 'regex',
    number: 'integer float',
    boolean: 'true false',
    null: 'nil',
  },
  bodies: 'program body_statement block_body then else do begin ensure case case_match',
  boilerplate: {
    call: (node) => !node.child('receiver') && isSpelled(node.child('method'), ...DECLARING_CALLS),
  },
  operations: kinds('call binary operator_assignment'),
  branches: kinds('if unless elsif else when in_clause', isConstruct),
  rules: rubyRules,
})
