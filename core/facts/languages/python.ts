import { pythonRules } from '../rules/python/index.ts'
import { is, type SyntaxNode } from '../syntax/node.ts'
import { GRAMMARS } from './grammars.ts'
import type { Language } from './language.ts'
import { codeLines, ownSizer, pythonLines, sizer } from './python-lines.ts'
import { COMPREHENSIONS, pythonTangle, pythonTopLevel, testsItsSubject } from './python-tangle.ts'
import { bracketed, rewriter } from './rewrites.ts'
import { kinds } from './table.ts'

const DECISIONS = kinds(`if_statement elif_clause for_statement while_statement except_clause assert_statement
  if_clause boolean_operator conditional_expression`)

/** Python, counted exactly as the scorer of SlopCodeBench v1 counts it. */
const byPaper: Language = {
  id: 'python',
  name: 'Python',
  engine: 3,
  grammars: GRAMMARS.python,
  testName: /^(test_.*|.*_test|tests?|conftest)\.py$/,
  code: (text, grammar) => ({ text, grammar, lines: pythonLines(text).length }),
  // The paper's scorer runs on Python 3.12 and drops files with this syntax, so no figure of its is at stake.
  reread: rewriter([
    // The default of a type parameter, as in `def first[T = int]`, reads as a union.
    [
      new RegExp(String.raw`\b(?:def|class|type) \w+${bracketed('[]')}`, 'g'),
      (head) => head.replace(/= ?\*?/g, '| '),
    ],
    [/^([ \t]*)lazy (?=import |from )/gm, '$1'],
  ]),
  // The scorer uses the same grammar, and counts what that makes of the valid code that it misreads.
  keepsErrors: true,
  codeLines,
  functions: { function_definition: isUnconditional },
  scopes: { class_definition: true },
  detached: {},
  nameOf: (node) => node.child('name')?.text ?? '(unnamed)',
  decisions: { ...DECISIONS, ...kinds(COMPREHENSIONS) },
  nestedCountTwice: true,
  sizer,
  tangle: pythonTangle,
  topLevel: pythonTopLevel,
  cloneCandidates: {
    function_definition: true,
    if_statement: true,
    for_statement: true,
    while_statement: true,
    with_statement: true,
    try_statement: true,
    match_statement: true,
  },
  identifiers: new Set(['identifier']),
  literals: new Map([
    ['string', 'string'],
    ['integer', 'integer'],
    ['float', 'float'],
    ['true', 'boolean'],
    ['false', 'boolean'],
    ['none', 'none'],
  ]),
  standsAlone: ({ parent }) => is(parent, 'module', 'block', 'decorated_definition'),
  boilerplate: {
    import_statement: true,
    import_from_statement: true,
    future_import_statement: true,
    expression_statement: ({ parent }) => is(parent?.parent, 'class_definition'),
  },
  operations: { call: true, binary_operator: true, augmented_assignment: true },
  branches: { if_statement: true, elif_clause: true, else_clause: true, case_clause: true },
  rules: pythonRules,
}

export const python: Language = {
  ...byPaper,
  withoutQuirks: {
    ...byPaper,
    functions: { function_definition: true },
    decisions: { ...DECISIONS, for_in_clause: true, case_clause: testsItsSubject },
    nestedCountTwice: false,
    sizer: ownSizer,
  },
}

const TRANSPARENT = [
  'module',
  'block',
  'class_definition',
  'function_definition',
  'decorated_definition',
  'ERROR',
]

/** The paper's scorer does not see a def beneath an if, try, with, for, while or match. */
function isUnconditional(definition: SyntaxNode): boolean {
  let ancestor = definition.parent
  while (ancestor && is(ancestor, ...TRANSPARENT)) ancestor = ancestor.parent
  return ancestor === undefined
}
