import { scriptRules } from '../rules/script/index.ts'
import { is, ofKind, type SyntaxNode } from '../syntax/node.ts'
import { GRAMMARS } from './grammars.ts'
import type { Code, KindTable, Language } from './language.ts'
import { scriptBlocks } from './script-blocks.ts'
import { boundName, scriptName } from './script-names.ts'
import { repaired } from './script-repairs.ts'
import { rereadScript } from './script-rewrites.ts'
import { scriptTangle, scriptTopLevel } from './script-tangle.ts'
import { hasOperator } from './table.ts'
import { codeLines, sizer, wholeFile } from './token-lines.ts'

const functions: KindTable = {
  function_declaration: true,
  function_expression: true,
  generator_function_declaration: true,
  generator_function: true,
  arrow_function: true,
  method_definition: true,
}

const BODIES = new Set([
  'program',
  'statement_block',
  'class_body',
  'switch_body',
  'switch_case',
  'switch_default',
])

const hasDefault = (parameter: SyntaxNode): boolean => parameter.child('value') !== undefined
const holdsNoFunction = (field: SyntaxNode): boolean => !is(field.child('value'), ...Object.keys(functions))
const isOnMethod = (node: SyntaxNode): boolean => is(node.parent, 'method_definition')
const componentCode = (text: string, format: string): Code => repaired(scriptBlocks(text, format))

/** What JavaScript and the languages built on it share. CC is that of ESLint's `complexity` rule. */
const script = {
  engine: 3,
  testName: /[._-](test|spec|cy)(-d)?\.\w+$|^tests?\.\w+$/,
  code: (text, grammar) => repaired(wholeFile(text, grammar)),
  reread: rereadScript,
  codeLines,
  functions,
  scopes: {
    class_declaration: true,
    abstract_class_declaration: true,
    class: (node) => node.isNamed,
    internal_module: true,
    object: (node) => node.isNamed && boundName(node) !== undefined,
  },
  detached: {
    field_definition: true,
    public_field_definition: true,
    class_static_block: true,
    // These run when the method is defined, not when it is called.
    decorator: isOnMethod,
    computed_property_name: isOnMethod,
  },
  nameOf: scriptName,
  decisions: {
    if_statement: true,
    for_statement: true,
    for_in_statement: true,
    while_statement: true,
    do_statement: true,
    switch_case: true,
    catch_clause: true,
    ternary_expression: true,
    binary_expression: hasOperator('&&', '||', '??'),
    augmented_assignment_expression: hasOperator('&&=', '||=', '??='),
    assignment_pattern: true,
    object_assignment_pattern: true,
    required_parameter: hasDefault,
    optional_parameter: hasDefault,
    '?.': true,
    optional_chain: (node) => node.children.length === 0,
  },
  nestedCountTwice: false,
  sizer,
  tangle: scriptTangle,
  topLevel: scriptTopLevel,
  cloneCandidates: {
    ...functions,
    // An `else if` is a clause of its ladder, as Python's elif is.
    if_statement: (node) => !is(node.parent, 'else_clause'),
    for_statement: true,
    for_in_statement: true,
    while_statement: true,
    do_statement: true,
    switch_statement: true,
    try_statement: true,
  },
  identifiers: new Set([
    'identifier',
    'property_identifier',
    'private_property_identifier',
    'shorthand_property_identifier',
    'shorthand_property_identifier_pattern',
    'statement_identifier',
    'type_identifier',
  ]),
  literals: new Map([
    ['string', 'string'],
    ['template_string', 'string'],
    ['jsx_text', 'string'],
    ['regex', 'regex'],
    ['number', 'number'],
    ['true', 'boolean'],
    ['false', 'boolean'],
    ['null', 'null'],
    ['undefined', 'null'],
  ]),
  standsAlone: ({ parent, field }) => BODIES.has(parent?.kind ?? '') && field !== 'value',
  boilerplate: {
    field_definition: holdsNoFunction,
    public_field_definition: holdsNoFunction,
    import_statement: true,
    export_statement: (node) => node.child('source') !== undefined,
    call_expression: (node) => ofKind(node.children[0], 'identifier')?.text === 'require',
  },
  operations: {
    call_expression: true,
    new_expression: true,
    binary_expression: true,
    augmented_assignment_expression: true,
    jsx_expression: true,
  },
  branches: { if_statement: true, else_clause: true, switch_case: true, switch_default: true },
  rules: scriptRules,
} satisfies Omit<Language, 'id' | 'name' | 'grammars'>

export const javascript: Language = {
  ...script,
  id: 'javascript',
  name: 'JavaScript',
  grammars: GRAMMARS.javascript,
}

export const typescript: Language = {
  ...script,
  id: 'typescript',
  name: 'TypeScript',
  grammars: GRAMMARS.typescript,
  notSource: /\.d\.([^.]+\.)?[cm]?ts$/,
}

export const svelte: Language = {
  ...script,
  id: 'svelte',
  name: 'Svelte',
  grammars: GRAMMARS.svelte,
  code: componentCode,
}

export const vue: Language = {
  ...script,
  id: 'vue',
  name: 'Vue',
  grammars: GRAMMARS.vue,
  code: componentCode,
}
