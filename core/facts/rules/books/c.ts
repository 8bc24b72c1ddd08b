import { declaredName, isDefinition } from '../../syntax/c-definitions.ts'
import { is, ofKind, only, same, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { enclosing, isSpelled, type Rule } from '../rule.ts'
import { spansBlankedLines } from '../shared/branches.ts'
import { C_STYLE_EXAMPLES } from '../shared/c-style-examples.ts'
import { convertsToBoolean } from '../shared/conditions.ts'
import { ruleBook } from '../shared/index.ts'
import { parts, Reader } from '../shared/reader.ts'

class CReader extends Reader {
  override nameOf(routine: MaybeNode): MaybeNode {
    const name = routine && declaredName(routine)
    return name?.child('name') ?? name
  }

  /** An inline function is likely in a header, and one of a class is for its users. */
  override isPrivate(routine: SyntaxNode): boolean {
    return /^static (?!inline)/.test(routine.text) && !is(routine.parent, 'field_declaration_list')
  }
}

const read = new CReader({
  declarations: ['declaration'],
  routines: ['function_definition'],
  loops: ['for_statement', 'for_range_loop', 'while_statement', 'do_statement'],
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
      const pointer = is(node.child('operator'), '.') ? read.bare(node.child('argument')) : undefined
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

export const cRules = ruleBook(read, {
  family: 'c',
  shared: {
    ...C_STYLE_EXAMPLES,
    'size-compared-with-zero': ['if (rows.size() == 0) stop();', 'if (page->size == 0) stop();'],
    'pass-through-wrapper': [
      'static int load(int id) { return read(id); } void f() { load(1); }',
      'int load(int id) { return read(id); } void f() { load(1); }',
      'static void release(void *row) { free(row); } void f() { release(first); each(rows, release); }',
    ],
  },
  adjusted: {
    // In C any number but 0 is true, and in C++ a type can have `==` without `!=`.
    'comparison-to-boolean': { advice: false },
    'negated-equality': { advice: false },
    'collapsible-nested-ifs': {
      except: (node) => [node, read.sole(read.yes(node))].some(isCompileTimeIf),
      withholds: spansBlankedLines,
      spares: ['if (known) {\n#ifdef GREET\nif (active) greet();\n#endif\n}'],
    },
    'jump-at-the-end': { except: (node) => isMisreadBlock(read.endedBy(node)) },
    'size-compared-with-zero': { except: (node) => !is(node.child('left'), 'call_expression') },
    'if-returning-booleans': {
      withholds: convertsToBoolean(read),
      spares: ['int isSet() { if (flags & 4) return TRUE; return FALSE; }'],
    },
    'if-assigning-booleans': { withholds: convertsToBoolean(read) },
    'ternary-yielding-booleans': {
      withholds: convertsToBoolean(read),
      spares: ['set = flags & 4 ? TRUE : FALSE;'],
    },
    'empty-branch': { withholds: spansBlankedLines },
    // An error that leaves a destructor ends the program.
    'swallowed-error': {
      withholds: (node) => is(read.nameOf(enclosing(node, 'function_definition')), 'destructor_name'),
      spares: ['File::~File() { try { close(); } catch (...) {} }'],
    },
  },
  idioms,
})
