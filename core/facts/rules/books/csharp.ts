import { is, ofKind, same, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { isSpelled, type Rule } from '../rule.ts'
import { spansBlankedLines } from '../shared/branches.ts'
import { C_STYLE_EXAMPLES } from '../shared/c-style-examples.ts'
import { ruleBook } from '../shared/index.ts'
import { parts, Reader } from '../shared/reader.ts'

const QUERIES = [
  'Any',
  'Count',
  'First',
  'FirstOrDefault',
  'Last',
  'LastOrDefault',
  'Single',
  'SingleOrDefault',
]

const read = new Reader({
  closures: ['lambda_expression', 'anonymous_method_expression'],
  suppressions: ['preproc_pragma', 'preproc_nullable'],
  negations: ['prefix_unary_expression'],
  routines: [
    'method_declaration',
    'constructor_declaration',
    'accessor_declaration',
    'local_function_statement',
  ],
  declarations: ['local_declaration_statement'],
})

/** The `rows` of `rows.Name(…)`, when the call has that many arguments. */
function receiverOf(call: MaybeNode, argumentCount: number, ...names: string[]): MaybeNode {
  const member = ofKind(call?.child('function'), 'member_access_expression')
  const fits =
    isSpelled(member?.child('name'), ...names) && parts(call?.child('arguments')).length === argumentCount
  return fits ? member?.child('expression') : undefined
}

const idioms: Rule[] = [
  {
    id: 'filter-before-query',
    advice: true,
    why: 'The query takes the test itself.',
    better: 'Write `rows.Any(row => row.Open)`.',
    flags: ['var any = rows.Where(row => row.Open).Any();'],
    allows: ['var open = rows.Where(row => row.Open).ToList();'],
    on: ['invocation_expression'],
    matches: (node) => receiverOf(receiverOf(node, 0, ...QUERIES), 1, 'Where') !== undefined,
    spares: ['var any = rows.Where((row, at) => at > 2).Any();', 'var row = query.Where("open").First();'],
    advises(node) {
      const test = parts(parts(receiverOf(node, 0, ...QUERIES)?.child('arguments'))[0])[0]
      return is(test, 'lambda_expression') && parts(test?.child('parameters')).length < 2
    },
    focus: ({ endLine }) => ({ startLine: endLine, endLine }),
  },
  {
    id: 'count-compared-with-zero',
    advice: true,
    why: 'The code runs through every item to ask whether there is one.',
    better: 'Call `Any()`.',
    flags: ['if (rows.Count() > 0) Show();'],
    allows: ['if (rows.Count > 0) Show();'],
    on: ['binary_expression'],
    matches(node) {
      const [count, zero] = read.operands(node, '==', '!=', '>')
      return isSpelled(zero, '0') && receiverOf(count, 0, 'Count') !== undefined
    },
  },
  {
    id: 'guard-before-call',
    advice: false,
    why: 'The value is written once to check it and again to call it.',
    better: 'Write `stream?.Close()`.',
    flags: ['if (stream != null) { stream.Close(); }'],
    allows: ['if (stream != null) { Close(stream); }'],
    on: ['if_statement'],
    matches(node) {
      const value = read.notNull(read.condition(read.plainIf(node)))
      const callee = value && read.sole(read.yes(node))?.child('function')
      return same(value, callee?.child('expression') ?? callee)
    },
  },
]

const isInOperator = (node: SyntaxNode): boolean =>
  [node.parent?.parent, node.parent?.parent?.parent].some((owner) => is(owner, 'operator_declaration'))

export const csharpRules = ruleBook(read, {
  family: 'csharp',
  shared: {
    ...C_STYLE_EXAMPLES,
    'ternary-repeating-its-test': [
      'shown = name != null ? name : other;',
      'shown = name != null ? name.First : other;',
    ],
    'presence-test-before-type-test': [
      'if (shape != null && shape is Circle) Roll();',
      'if (shape != null && shape is not Circle) Slide();',
    ],
    'pass-through-wrapper': [
      [
        'class A { private Row Load(int id) => Read(id); void F() { Load(1); } }',
        'class A { private void Save(Row row) { this.Write(row); } void F() { Save(first); } }',
      ],
      'class A { public Row Load(int id) => Read(id); void F() { Load(1); } }',
      'class A { private void Saved(Row row) => Show(row); void F() { Saved(first); store.Saved += Saved; } }',
    ],
    'type-check-suppressed': [
      ['#nullable disable\nclass A {}', '#pragma warning disable\nclass A {}'],
      '#pragma warning disable CS0618\nclass A {}',
    ],
  },
  adjusted: {
    // A `bool?` needs the comparison, and `operator !=` is written as the negation of `==`.
    'comparison-to-boolean': { advice: false, except: (node) => node.text.includes('?.') },
    'negated-equality': { except: isInOperator },
    'ternary-repeating-its-test': { better: 'Write `name ?? other`.' },
    'empty-branch': { withholds: spansBlankedLines, spares: ['if (done) {\n#if false\nRun();\n#endif\n}'] },
    'collapsible-nested-ifs': { withholds: spansBlankedLines },
    'swallowed-error': { spares: ['try { Run(); } catch (OperationCanceledException) {}'] },
    'rethrow-only-catch': { spares: ['try { Run(); } catch (Failure error) when (Log(error)) { throw; }'] },
  },
  idioms,
})
