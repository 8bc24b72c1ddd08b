import { is, ofKind, textMatches, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { oncePer } from '../python/match/search.ts'
import { enclosing, isSpelled, type Rule } from '../rule.ts'
import { isDiscard, unused, type Declaration } from './declarations.ts'
import { holding } from './holding.ts'
import { inFileWith, namesIn, naming, rootOf } from './names.ts'
import { isInComponent, privateMember } from './script-members.ts'

const REFERENCES = new Set([
  'identifier',
  'type_identifier',
  'shorthand_property_identifier',
  'shorthand_property_identifier_pattern',
])
/** JSDoc's types and links, the JSX pragmas, and ESLint's list of what a script exports. */
const NAME_IN_COMMENT =
  /@\w+\s+\{.*|\{@link.*|@(?:jsx\w*|extends|implements|augments|see) .*|^\/\*\s*exported\b[^]*/g
const FIELDS = ['field_definition', 'public_field_definition']
const FUNCTION_VALUES = ['arrow_function', 'function_expression', 'generator_function']
const FUNCTION_DECLARATIONS = ['function_declaration', 'generator_function_declaration']
/** Compiled JSX calls these. */
const JSX_FACTORY = /^(React|h|jsx|jsxs|Fragment|createElement|m|Preact|preact)$/

const uses = namesIn((node) => {
  if (node.isComment) return node.text.startsWith('/*') && NAME_IN_COMMENT
  return REFERENCES.has(node.kind)
})

const runsText = naming(uses, 'eval')
const hasJsx = holding('jsx_opening_element', 'jsx_self_closing_element')
const runsWhenDefined = holding('decorator', 'class_static_block', 'static')
const runsInPagesToo = inFileWith(/\btypeof (?:module|exports|require)\b/)

/** Whether the names at the top of a file are its own. Those of a classic script are globals, which a page may use. */
const hasOwnScope = oncePer((root: SyntaxNode): boolean => {
  // The markup is not parsed, and may name any of them.
  if (isInComponent(root)) return false
  if (root.children.some((child) => is(child, 'import_statement', 'export_statement', 'hash_bang_line')))
    return true
  return (
    naming(uses, 'require', 'module', 'exports')(root) &&
    !naming(uses, 'document', 'window')(root) &&
    !runsInPagesToo(root)
  )
})

/** Where the names that a statement declares can be used, if that is only in this file. */
function scopeOf(statement: MaybeNode): MaybeNode {
  const block = ofKind(statement?.parent, 'program', 'statement_block')
  if (
    !block ||
    is(statement, 'using_declaration') ||
    is(block.parent, 'ambient_declaration', 'module', 'internal_module')
  )
    return undefined
  const scope = is(statement, 'variable_declaration', ...FUNCTION_DECLARATIONS) ? hoistedTo(block) : block
  return scope && (scope.parent || hasOwnScope(scope)) && !runsText(scope) ? scope : undefined
}

/** A `var`, and a function outside strict mode, is seen all through the function around it. */
const hoistedTo = (block: SyntaxNode): MaybeNode =>
  ofKind(block, 'program') ??
  enclosing(block, 'program', 'method_definition', ...FUNCTION_VALUES, ...FUNCTION_DECLARATIONS)

function declared(name: MaybeNode, whole: SyntaxNode, statement: MaybeNode = whole): Declaration | undefined {
  const scope = scopeOf(statement)
  return scope && !isJsxFactory(name) ? { name, whole, scope, uses } : undefined
}

const isJsxFactory = (name: MaybeNode): boolean =>
  name !== undefined && JSX_FACTORY.test(name.text) && hasJsx(rootOf(name))

const holdsFunction = (node: SyntaxNode): boolean => is(node.child('value'), ...FUNCTION_VALUES)

/** A name of a letter or two is a placeholder, as in code that is there to be shown. */
function functionOf(node: SyntaxNode): Declaration | undefined {
  if (textMatches(node.child('name'), /^[a-z]{1,2}$/)) return undefined
  if (is(node, ...FUNCTION_DECLARATIONS)) return declared(node.child('name'), node)
  if (node.kind === 'method_definition') return privateMember(node)
  if (!holdsFunction(node)) return undefined
  return is(node, ...FIELDS)
    ? privateMember(node)
    : declared(ofKind(node.child('name'), 'identifier'), node, node.parent)
}

function variableOf(node: SyntaxNode): Declaration | undefined {
  if (holdsFunction(node) || isForTheChecker(node)) return undefined
  const declaration = is(node, ...FIELDS) ? privateMember(node) : boundBy(node)
  return declaration && !isDiscard(declaration.name)
    ? { ...declaration, value: node.child('value') }
    : undefined
}

/** `const rest: never = kind` proves that no case is missing, and a field of such a type brands its class. */
const isForTheChecker = (node: SyntaxNode): boolean =>
  isSpelled(node.child('type')?.named[0], 'never', 'void', 'undefined', 'true')

function boundBy(node: SyntaxNode): Declaration | undefined {
  if (node.kind === 'variable_declarator')
    return declared(ofKind(node.child('name'), 'identifier'), node, node.parent)
  const pattern = ofKind(node.parent, 'object_pattern')
  const declarator = ofKind(pattern?.parent, 'variable_declarator')
  if (!pattern || !declarator || hasRest(pattern)) return undefined
  const name =
    node.kind === 'shorthand_property_identifier_pattern' ? node : (node.child('left') ?? node.child('value'))
  return declared(ofKind(name, ...REFERENCES), node, declarator.parent)
}

/** Beside `...rest`, a property is named to leave it out. */
const hasRest = oncePer(({ children }: SyntaxNode) => children.some((child) => child.kind === 'rest_pattern'))

function typeOf(node: SyntaxNode): Declaration | undefined {
  const name = node.child('name')
  if (isDiscard(name) || runsWhenDefined(node) || assertsTypes(node)) return undefined
  return declared(name, node)
}

/** `type Check = Expect<Equal<A, B>>` is there to fail the build. */
const assertsTypes = (node: SyntaxNode): boolean =>
  /assert|expect|check|equal|satisf/i.test(node.child('value')?.child('name')?.text ?? '')

function importOf(node: SyntaxNode): Declaration | undefined {
  const name = node.children.findLast((child) => child.kind === 'identifier')
  if (!name || isDiscard(name) || isSpelled(name, 'React')) return undefined
  return declared(name, ofKind(node, 'import_specifier') ?? name, enclosing(node, 'import_statement'))
}

export const scriptRules: Rule[] = [
  unused('unused-function', {
    on: [...FUNCTION_DECLARATIONS, 'variable_declarator', 'method_definition', ...FIELDS],
    read: functionOf,
    flags: [
      'function helper() {}\nexport function run() {}',
      'const walk = (node) => walk(node.parent)\nmodule.exports = {}',
      '// helper is old\nfunction helper() {}\nexport const run = (job) => job.helper("helper")',
      'function run() { function retry() {} }',
      'class Cart { private total() { return 0 } }',
      'class Cart extends Base { #total() { return 0 } }',
      'class Cart { _total() { return 0 } }',
      'class Cart { private onSave = () => {} }',
    ],
    allows: [
      'export function run() {}\nexport default function main() {}',
      'function run() {}\nexport { run as start }',
      'function run() {}\nmodule.exports = { run }',
      'function onClick() {}',
      'const fs = require("fs")\nfunction onClick() { document.title = fs.name }',
      'function onClick() {}\nif (typeof module === "object") module.exports = {}',
      'function Row() {}\nexport const page = <Row />',
      'function run() {}\nexport type Run = typeof run',
      'function run() {}\nexport const call = (name) => eval(name)',
      'export function run(a) { if (a) { function late() {} } late() }',
      '// eslint-disable-next-line no-unused-vars\nfunction debug() {}\nexport {}',
      'class Cart { total() {} protected sum() {} private constructor() {} }',
      'class Cart { private total() {} show() { return this.total() } }',
      'class Cart { @Watch() private onChange() {} }',
      '@Component({}) class Cart { private onClick() {} }',
      'class Upper extends Transform { _transform() {} private _flush() {} }',
      'class Bot { private onPing() {} run(kind) { this[`on${kind}`]() } }',
      'class Price { private toJSON() {} }',
      'const stream = { _read() {} }',
    ],
  }),
  unused('unused-variable', {
    on: [
      'variable_declarator',
      'shorthand_property_identifier_pattern',
      'pair_pattern',
      'object_assignment_pattern',
      ...FIELDS,
    ],
    read: variableOf,
    flags: [
      'function run(rows) { const total = 0; return rows }',
      'function run(job) { const result = job.start(); return { result: job.result } }',
      'const LIMIT = 10\nexport function run() {}',
      'function run(job) { const { id, name } = job; return id }',
      'function run(job) { const { size: bytes = 0, id: key } = job }',
      'class Cart { private count = 0 }',
    ],
    allows: [
      'export const LIMIT = 10',
      'var config = {}',
      'function run() { const total = 0; return { total } }',
      'function run() { const timer = setInterval(() => clearInterval(timer)) }',
      'function run(user) { const { password, ...rest } = user; return rest }',
      'function run(pair) { const [first, second] = pair; return second }',
      'function run(kind) { const _exhaustive: never = kind }',
      'function run(kind) { const exhaustive: never = kind }',
      'function run(a) { if (a) { var found = 1 } return found }',
      'function run(rows) { for (const row of rows) count() }',
      'declare global { var cache: Cache }\nexport {}',
      'const { Pool } = require("pg")\n/** @param {Pool} pool */\nexports.run = (pool) => pool',
      'class Id { private readonly brand!: void }',
    ],
  }),
  unused('unused-type', {
    on: ['class_declaration', 'interface_declaration', 'type_alias_declaration', 'enum_declaration'],
    read: typeOf,
    flags: ['interface Row { next: Row }\nexport {}', 'class Cache {}\nexport {}'],
    allows: [
      'export interface Row {}',
      'interface Window { cache: Cache }',
      'type Row = {}\nexport const rows: Row[] = []',
      'declare module "app" { interface Options {} }\nexport {}',
      '@customElement("my-tab") class Tab {}\nexport {}',
      'type Same = Expect<Equal<A, B>>\nexport {}',
    ],
  }),
  unused('unused-import', {
    on: ['import_specifier', 'import_clause', 'namespace_import'],
    read: importOf,
    flags: [
      'import { join, resolve } from "path"\njoin()',
      'import fs from "fs"',
      'import * as fs from "fs"',
      'import { type Row as Line } from "./rows"\nlet row: Row',
    ],
    allows: [
      'import "./styles.css"',
      'import { type Row } from "./rows"\nexport let row: Row',
      'import React from "react"',
      'import { h } from "preact"\nexport const page = <p />',
      '/** @jsx dom */\nimport { dom } from "./dom"',
      'import { Row } from "./rows"\n/** See {@link Row}. */\nexport {}',
    ],
  }),
]
