import { isSpelled, type Rule } from '../rules/rule.ts'
import { C_STYLE_EXAMPLES } from '../rules/shared/c-style-examples.ts'
import { ruleBook } from '../rules/shared/index.ts'
import { parts, Reader } from '../rules/shared/reader.ts'
import { is, ofKind, only, same, type MaybeNode, type SyntaxNode } from '../syntax/node.ts'
import { repairMacros } from './c-macros.ts'
import { rereadC } from './c-rewrites.ts'
import { withoutConditionals } from './directives.ts'
import { lastName, namer, shorten } from './names.ts'
import { defineLanguage, hasField, hasOperator, kinds, startsLadder, words, type Table } from './table.ts'

const LOOPS = 'for_statement for_range_loop while_statement do_statement'
const CLASSES = 'class_specifier struct_specifier union_specifier'
const MACRO_NAME = /^[A-Z][A-Z\d_]+$/
/** The `() const` of `operator bool() const`, which the grammar takes for a part of the name. */
const AFTER_CAST_NAME = /(?<=\w) ?\(\).+|(?<=\w \w+)\(\)$/s

const read = new Reader({
  declarations: ['declaration'],
  loops: words(LOOPS),
  blocks: ['compound_statement'],
  wrappers: ['condition_clause'],
  declaringConditions: ['condition_clause', 'declaration'],
})

function freedBy(statement: MaybeNode): MaybeNode {
  if (is(statement, 'delete_expression')) return only(parts(statement))
  return isSpelled(statement?.child('function'), 'free')
    ? only(parts(statement?.child('arguments')))
    : undefined
}

const idioms: Rule[] = [
  {
    id: 'null-test-before-free',
    advice: true,
    why: 'Freeing or deleting a null pointer does nothing.',
    better: 'Drop the test.',
    flags: ['if (rows) free(rows);', 'if (page != nullptr) { delete page; }'],
    allows: ['if (owned) free(rows);', 'if (file) fclose(file);'],
    on: ['if_statement'],
    matches(node) {
      const test = read.condition(read.plainIf(node))
      return test !== undefined && same(read.notNull(test) ?? test, freedBy(read.sole(read.yes(node))))
    },
  },
  {
    id: 'dereference-before-dot',
    advice: true,
    why: 'The arrow says the same without parentheses.',
    better: 'Write `page->size`.',
    flags: ['size = (*page).size;'],
    allows: ['size = (*pages)->size;'],
    on: ['field_expression'],
    matches(node) {
      const pointer = hasOperator('.')(node) ? read.bare(node.child('argument')) : undefined
      return is(ofKind(pointer, 'pointer_expression')?.child('operator'), '*')
    },
  },
  {
    id: 'size-of-char',
    advice: false,
    why: 'The size of a `char` is 1 by definition.',
    better: 'Leave the factor out.',
    flags: ['text = malloc(count * sizeof(char));'],
    allows: ['rows = malloc(count * sizeof(char *));'],
    on: ['sizeof_expression'],
    matches: (node) => isSpelled(node.child('type'), 'char') && read.operands(node.parent, '*').length > 0,
  },
]

const isCompileTimeIf = (node: MaybeNode): boolean => is(node?.children[1], 'constexpr')

const isMisreadBlock = (owner: MaybeNode): boolean =>
  owner?.kind === 'function_definition' && !isDefinition(owner)

const rules = ruleBook(read, {
  family: 'c',
  shared: {
    ...C_STYLE_EXAMPLES,
    'size-compared-with-zero': ['if (rows.size() == 0) stop();', 'if (page->size == 0) stop();'],
  },
  adjusted: {
    // In C any number but 0 is true, and in C++ a type can have `==` without `!=`.
    'comparison-to-boolean': { advice: false },
    'negated-equality': { advice: false },
    'collapsible-nested-ifs': { except: (node) => [node, read.sole(read.yes(node))].some(isCompileTimeIf) },
    'jump-at-the-end': { except: (node) => isMisreadBlock(read.endedBy(node)) },
    'size-compared-with-zero': { except: (node) => !is(node.child('left'), 'call_expression') },
  },
  idioms,
})

/** Within the pointers, references and parentheses around a function's name. */
function declaredName(definition: SyntaxNode): MaybeNode {
  let node = definition.child('declarator')
  while (node?.kind.endsWith('_declarator') || hasMadeUpScope(node))
    node = node?.child('declarator') ?? parts(node).at(-1)
  return node
}

const closureName = namer({
  wrappers: ['parenthesized_expression'],
  bindings: ['init_declarator', 'assignment_expression'],
})

function nameOf(node: SyntaxNode): string {
  if (node.kind === 'lambda_expression') return closureName(node)
  const name = node.kind === 'function_definition' ? declaredName(node) : node.child('name')
  if (!name) return '(unnamed)'
  // All that tells `TEST(Stack, Pops)` from the next test is its arguments.
  const isMacro = node.kind === 'function_definition' && !node.child('type') && MACRO_NAME.test(name.text)
  return shorten(isMacro ? (name.parent ?? name).text : dotted(name))
}

/** `Stack<T>::pop` is `Stack.pop`, as it is when it is defined within its class. */
function dotted(name: SyntaxNode): string {
  const names: (string | undefined)[] = []
  let node: MaybeNode = name
  for (; node?.kind === 'qualified_identifier'; node = node.child('name'))
    names.push(lastName(node.child('scope')))
  names.push(node?.kind.startsWith('operator') ? node.text.replace(AFTER_CAST_NAME, '') : lastName(node))
  return names.filter((part) => part !== undefined).join('.')
}

/** To read `int EXPORT pop(`, the parser makes up a `::` after the macro. */
const hasMadeUpScope = (name: MaybeNode): boolean =>
  ofKind(name, 'qualified_identifier')?.children.some(({ start, end }) => start === end) === true

/** A macro before a class or a block is misread as a function. A real one has parameters, and lies in no other. */
function isDefinition(node: SyntaxNode): boolean {
  const name = declaredName(node)
  const hasParameters = name?.parent !== node || name.text.includes('(')
  return name !== undefined && hasParameters && hasBody(node) && !isStatement(node)
}

const hasBody = ({ children }: SyntaxNode): boolean =>
  is(children.at(-1), 'compound_statement', 'try_statement')

const isStatement = (node: SyntaxNode): boolean =>
  !node.child('type') && is(node.parent, 'compound_statement', 'case_statement')

const functions = { function_definition: isDefinition, lambda_expression: hasField('body') }

/** C is read with the grammar of C++, so the two differ only in their extensions. */
const table = {
  engine: 2,
  testName: /^tests?[-_.]|[-_.](unit)?tests?\.\w+$|[a-z]Tests?\.\w+$/,
  generatedPath: /\.(pb|pb-c|tab|yy)\.\w+$|(^|\/)(CMakeFiles\/|(moc|qrc)_[^/]+$)/,
  generatedText: /A Bison parser, made by|A lexical scanner generated by flex/,
  repair: (text) => repairMacros(withoutConditionals(text)),
  reread: rereadC,
  functions,
  scopes: kinds(CLASSES, (node) => hasField('body')(node) && hasField('name')(node)),
  detached: kinds('field_declaration'),
  nameOf,
  nameNode: declaredName,
  decisions: {
    ...kinds(`if_statement conditional_expression catch_clause ${LOOPS}`),
    case_statement: hasField('value'),
    binary_expression: hasOperator('&&', '||', 'and', 'or'),
  },
  cloneCandidates: {
    ...functions,
    ...kinds(`switch_statement try_statement ${LOOPS}`),
    if_statement: startsLadder,
  },
  identifiers: 'identifier field_identifier type_identifier namespace_identifier statement_identifier',
  literals: {
    string: 'string_literal raw_string_literal char_literal',
    number: 'number_literal',
    boolean: 'true false',
    null: 'null',
  },
  bodies: `translation_unit declaration_list field_declaration_list compound_statement case_statement
    enumerator_list`,
  boilerplate: kinds('preproc_include preproc_def using_declaration field_declaration enumerator_list'),
  operations: kinds('call_expression new_expression binary_expression update_expression'),
  branches: kinds('if_statement else_clause case_statement'),
  rules,
} satisfies Omit<Table, 'id' | 'name' | 'grammars'>

const readAsCpp = (extensions: string): Record<string, string> =>
  Object.fromEntries(words(extensions).map((extension) => [extension, 'cpp']))

export const c = defineLanguage({ ...table, id: 'c', name: 'C', grammars: readAsCpp('.c .h') })

export const cpp = defineLanguage({
  ...table,
  id: 'cpp',
  name: 'C++',
  grammars: readAsCpp('.cpp .cc .cxx .c++ .C .hpp .hh .hxx .h++ .ipp .tpp .inl'),
})
