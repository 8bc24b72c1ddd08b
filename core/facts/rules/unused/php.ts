import { is, ofKind, textMatches, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { containing, oncePer } from '../python/match/search.ts'
import { enclosing, isSpelled, type Rule } from '../rule.ts'
import { isDiscard, unused, type Declaration } from './declarations.ts'
import { holding } from './holding.ts'
import { inFileWith, namesAnywhere, namesIn, namesInCode, rootOf } from './names.ts'
import { unreachable } from './unreachable.ts'

const FUNCTIONS = ['function_definition', 'method_declaration', 'anonymous_function']
const GLOBAL = /^\$(?:GLOBALS|_[A-Z]+|this|http_response_header)$/

/** A computed name, an included template or reflection can reach any member. */
const hasUnseenCallers = inFileWith(
  /(?:->|::)\{|->\$|(?:self|static)::\$\w+\(|(?:\$this|::class|__CLASS__), *(?:\$|["'][^"'\n]*(?:\$|["'] *\.))|get_object_vars|get_class_methods|\bconstant\(|\bReflection|^[ \t]+(?:include|require)/m,
)
const sharesItsLocals = containing(
  /\b(?:compact|get_defined_vars|eval|func_get_args?) ?\(|\b(?:include|require)(?:_once)?\b|\$\$|\$\{/,
)
const hasYield = holding('yield_expression')

const isAssigned = ({ field, parent }: SyntaxNode): boolean =>
  field === 'left' && is(parent, 'assignment_expression')

const reads = namesIn((node) => node.kind === 'variable_name' && !isAssigned(node))

/** A trait's members are used by classes elsewhere, and a trait from a library may use those of its class. */
const isClosed = oncePer(
  (body: SyntaxNode) =>
    is(body.parent, 'class_declaration') && !body.children.some((part) => is(part, 'use_declaration')),
)

const isPrivate = oncePer(
  (node: SyntaxNode) =>
    node.children.some((part) => is(part, 'visibility_modifier') && isSpelled(part, 'private')) &&
    !node.child('attributes') &&
    // An annotation, as in `@ORM\Column`, has a capital that PHPDoc's tags lack.
    !(node.previous?.isComment && textMatches(node.previous, /@[A-Z]/)),
)

function member(node: MaybeNode, name: MaybeNode, whole: SyntaxNode): Declaration | undefined {
  if (!node?.parent || !isPrivate(node) || !isClosed(node.parent)) return undefined
  if (textMatches(name, /^__/) || hasUnseenCallers(node)) return undefined
  return { name, whole, scope: rootOf(node), uses: namesInCode, isShared: true }
}

/** Such an object works for as long as a name keeps it alive. */
const isKeptAlive = containing(/lock|guard|tmpfile/i)

function local(node: SyntaxNode): Declaration | undefined {
  const name = ofKind(node.child('left'), 'variable_name')
  const scope = name && enclosing(node, ...FUNCTIONS)
  if (!scope || isDiscard(name) || textMatches(name, GLOBAL) || sharesItsLocals(scope) || isKeptAlive(node))
    return undefined
  return { name, whole: node, scope, uses: reads, value: node.child('right') }
}

const lastName = ({ children }: SyntaxNode): MaybeNode => {
  const last = children.at(-1)
  return ofKind(last, 'name') ?? last?.children.at(-1)
}

export const phpRules: Rule[] = [
  unused('unused-function', {
    on: ['method_declaration'],
    read: (node) => member(node, node.child('name'), node),
    flags: ['<?php class Cart extends Base { private function total() {} }'],
    allows: [
      '<?php class Cart { protected function total() {} private function __clone() {} }',
      "<?php class Cart { private function order() {} function run() { usort($rows, [$this, 'order']); } }",
      '<?php class Bot { private function onPing() {} function run($name) { $this->$name(); } }',
      "<?php class Bot { private function onPing() {} function run($kind) { call([$this, 'on' . $kind]); } }",
      '<?php trait Sums { private function total() {} }',
      '<?php class Cart { use Sums; private function rows() {} }',
    ],
  }),
  unused('unused-variable', {
    on: ['assignment_expression', 'property_element', 'const_element'],
    read: (node) =>
      node.kind === 'assignment_expression' ? local(node) : member(node.parent, node.children[0], node),
    flags: [
      '<?php function run($cart) { $total = 0; return $cart->total; }',
      '<?php class Cart { private int $count = 0; }',
      '<?php class Cart { private const LIMIT = 10; }',
    ],
    allows: [
      '<?php $title = "Cart";',
      '<?php function run() { $total = 0; return "$total"; }',
      "<?php function run() { $total = 0; return compact('total'); }",
      "<?php function run() { $total = 0; include 'page.php'; }",
      '<?php function run(&$total) { $total = 0; }',
      '<?php function run() { global $total; $total = 0; }',
      '<?php class Cart { #[Column] private int $id; /** @ORM\\Column */ private $size; }',
    ],
  }),
  unused('unused-import', {
    on: ['namespace_use_clause'],
    // Annotations and PHPDoc's types need their imports too.
    read: (node) => ({ name: lastName(node), whole: node, scope: rootOf(node), uses: namesAnywhere }),
    flags: ['<?php use Shop\\Cart;', '<?php use Shop\\{Cart, Order as Sale}; new Cart();'],
    allows: [
      '<?php use Shop\\Cart; new Cart();',
      '<?php use Shop\\Cart; /** @return Cart */ function run() {}',
    ],
  }),
  unreachable({
    bodies: ['compound_statement'],
    exits: ['return_statement', 'throw_expression', 'break_statement', 'continue_statement'],
    isNeeded: (next) =>
      is(
        next,
        'named_label_statement',
        'function_definition',
        'class_declaration',
        'text_interpolation',
        'break_statement',
      ) || hasYield(next),
    flags: ['<?php function run() { return 1; cleanUp(); }'],
    allows: [
      '<?php function rows() { return; yield; }',
      '<?php function run($a) { if ($a) return 1; cleanUp(); }',
    ],
  }),
]
