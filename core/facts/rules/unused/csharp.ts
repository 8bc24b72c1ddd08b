import { is, ofKind, textMatches, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { oncePer } from '../python/match/search.ts'
import type { Rule } from '../rule.ts'
import { isDiscard, unused, type Declaration } from './declarations.ts'
import { holding } from './holding.ts'
import { inFileWith, namesInCode, rootOf } from './names.ts'
import { followsDirective, unreachable } from './unreachable.ts'

/** The compiler, the designers and Harmony call these by name, and ASP.NET those such as `Page_Load`. */
const CALLED_BY_CONVENTION =
  /^(?:Main|Dispose\w*|Deconstruct|GetEnumerator|PrintMembers|Prefix|Postfix|Transpiler|Finalizer|TargetMethods?)$|^ShouldSerialize|^[A-Z]\w*_[A-Z]/
/** Unity sends these to the classes that inherit from its own. */
const ENGINE_MESSAGE = /^(?:Awake|Start|Reset|(?:Fixed|Late)?Update|CreateGUI)$|^On[A-Z]/
const NOT_PRIVATE = ['public', 'protected', 'internal', 'partial', 'extern', 'override']

const hasUnseenCallers = inFileWith(
  /\bBindingFlags\.NonPublic|#pragma warning disable.*\b(?:IDE005[19]|(?:CS)?0?(?:16[89]|219|414))\b/,
)
const hasYield = holding('yield_statement')

const has = (node: SyntaxNode, ...modifiers: string[]): boolean =>
  node.children.some((part) => part.kind === 'modifier' && modifiers.includes(part.text))
const hasPart = (node: SyntaxNode, ...kinds: string[]): boolean =>
  node.children.some((part) => is(part, ...kinds))

/** The rest of a partial class is mostly XAML, Razor or generated code, which is not read. */
const traitsOf = oncePer((type: SyntaxNode) => ({
  isClosed:
    is(type, 'class_declaration', 'record_declaration', 'struct_declaration') && !has(type, 'partial'),
  inherits: hasPart(type, 'base_list'),
  hasLayout: is(type, 'struct_declaration') || hasPart(type, 'attribute_list'),
}))

function member(node: SyntaxNode, name: MaybeNode, whole = node): Declaration | undefined {
  const type = ofKind(node.parent, 'declaration_list')?.parent
  if (!type || !traitsOf(type).isClosed || has(node, ...NOT_PRIVATE) || hasUnseenCallers(node))
    return undefined
  if (hasPart(node, 'attribute_list', 'explicit_interface_specifier')) return undefined
  if (isHook(name, type)) return undefined
  return { name, whole, scope: rootOf(node), uses: namesInCode, isShared: true }
}

const isHook = (name: MaybeNode, type: SyntaxNode): boolean =>
  textMatches(name, CALLED_BY_CONVENTION) || (traitsOf(type).inherits && textMatches(name, ENGINE_MESSAGE))

function local(statement: SyntaxNode, name: MaybeNode, whole = statement): Declaration | undefined {
  const { parent } = statement
  const scope = is(parent, 'switch_section', 'global_statement') ? parent?.parent : parent
  if (!scope || isDiscard(name) || hasUnseenCallers(statement)) return undefined
  return hasPart(statement, 'using', 'attribute_list') ? undefined : { name, whole, scope, uses: namesInCode }
}

function field(statement: SyntaxNode, name: MaybeNode, whole: SyntaxNode): Declaration | undefined {
  const type = statement.parent?.parent
  // A field can be there to take up room, or to be serialised.
  return type && traitsOf(type).hasLayout && !has(statement, 'const', 'static')
    ? undefined
    : member(statement, name, whole)
}

function variable(declarator: SyntaxNode): Declaration | undefined {
  const statement = ofKind(declarator.parent?.parent, 'field_declaration', 'local_declaration_statement')
  const read = is(statement, 'field_declaration') ? field : local
  const declaration = statement && read(statement, declarator.child('name'), declarator)
  return declaration && { ...declaration, value: declarator.children.at(-1) }
}

export const csharpRules: Rule[] = [
  unused('unused-function', {
    on: ['method_declaration', 'local_function_statement'],
    read: (node) => (node.kind === 'method_declaration' ? member : local)(node, node.child('name')),
    flags: [
      'class Cart { private int Total() => 0; }',
      'class Cart : Base { int Total() => 0; }',
      'class Cart { public void Run() { void Retry() {} } }',
    ],
    allows: [
      'class Cart { internal int Total() => 0; static void Main() {} }',
      'interface ICart { int Total(); }',
      'class Cart : ICart { int ICart.Total() => 0; }',
      'partial class Page { private void Save() {} }',
      'class Player : MonoBehaviour { void Update() {} void OnEnable() {} }',
      'class Cart { [OnDeserialized] private void Load() {} }',
      'class Cart { private void Load() {} public string Name => nameof(Load); }',
    ],
  }),
  unused('unused-variable', {
    on: ['variable_declarator'],
    read: variable,
    flags: ['class Cart { public void Run() { var total = 0; } }', 'class Cart { private int _count; }'],
    allows: [
      'class Cart { public void Run() { using var file = Open(); } }',
      'class Cart { public string Run() { var total = 0; return $"{total}"; } }',
      'class Cart { [SerializeField] private int count; }',
      'struct Header { private int reserved; }',
      'var total = 0;\nShow(total);',
    ],
  }),
  unreachable({
    bodies: ['block'],
    exits: ['return_statement', 'throw_statement', 'break_statement', 'continue_statement'],
    isNeeded: (next, exit) =>
      is(next, 'local_function_statement', 'labeled_statement') ||
      hasYield(next) ||
      followsDirective(next, exit),
    flags: ['class Cart { public void Run() { return; CleanUp(); } }'],
    allows: [
      'class Cart { public int Run() { return Sum(); int Sum() => 0; } }',
      'class Cart { public int Run() {\n#if DEBUG\nreturn 1;\n#else\nreturn 2;\n#endif\n} }',
    ],
  }),
]
