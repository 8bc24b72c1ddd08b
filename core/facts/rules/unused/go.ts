/** Go's compiler refuses unused locals and imports, so only a package's own declarations are left to find. */
import { is, only, textMatches, type MaybeNode, type SyntaxNode, type SyntaxTree } from '../../syntax/node.ts'
import { containing } from '../python/match/search.ts'
import type { Rule } from '../rule.ts'
import { unused, type Declaration } from './declarations.ts'
import { freeNames } from './free-names.ts'
import { holding } from './holding.ts'
import { inFileWith, namesOutside, rootOf, wordsOf } from './names.ts'
import { unreachable } from './unreachable.ts'

const UNEXPORTED = /^(?!(?:main|init)$)[a-z]/
const DIRECTIVE = /^\/\/(?:go:|export ).*/g

const uses = namesOutside(
  (node) => node.isComment || is(node, 'interpreted_string_literal', 'raw_string_literal'),
  DIRECTIVE,
)

/** C, assembly and generated files are not read, and may use any name of the package. */
const hasUnseenCallers = inFileWith(
  /^import "C"|^\/\/go:(?:generate|wasmexport)|^\/\/(?:go:build| \+build) .*\b(?:ignore|mage|ruleguard)\b/m,
)
const countsByPlace = holding('iota')

function declared(name: MaybeNode, whole: SyntaxNode): Declaration | undefined {
  if (!textMatches(name, UNEXPORTED) || hasUnseenCallers(whole)) return undefined
  return { name, whole, scope: rootOf(whole), uses, isShared: true }
}

/** One with no body is written in assembly, and an empty method marks its type as one of a closed set. */
function functionOf(node: SyntaxNode): Declaration | undefined {
  const body = node.child('body')
  if (!body || (node.kind === 'method_declaration' && body.named.length === 0)) return undefined
  return declared(node.child('name'), node)
}

function specified(spec: SyntaxNode): Declaration | undefined {
  const group = is(spec.parent, 'var_spec_list') ? spec.parent?.parent : spec.parent
  if (!is(group?.parent, 'source_file') || countsByPlace(group)) return undefined
  const declaration = declared(only(spec.children.filter(({ field }) => field === 'name')), spec)
  return declaration && { ...declaration, value: spec.child('value') }
}

function bound(name: SyntaxNode): [MaybeNode, MaybeNode] | undefined {
  const { parent, field } = name
  const around = parent?.parent
  if (field === 'name' && is(parent, 'parameter_declaration', 'variadic_parameter_declaration'))
    return [parent, around?.parent]
  return parent?.field === 'left' &&
    is(around, 'short_var_declaration', 'range_clause') &&
    is(parent.next, ':=')
    ? [around, around?.parent]
    : undefined
}

const isName = (node: SyntaxNode): boolean =>
  is(node, 'identifier', 'field_identifier', 'type_identifier') && textMatches(node, UNEXPORTED)

export const goMentions = (tree: SyntaxTree): string[] => [
  ...freeNames(tree, { isName, bound }),
  ...(tree.source.match(/(?<=^\/\/go:linkname ).*/gm) ?? []).flatMap(wordsOf),
]

export const goRules: Rule[] = [
  unused('unused-function', {
    on: ['function_declaration', 'method_declaration'],
    read: functionOf,
    flags: [
      'func total() int { return 0 }',
      '// total sums.\nfunc (c *Cart) total() int { return c.total() }',
      'func total() { log("total") }\nfunc Run() { log("total") }',
    ],
    allows: [
      'func Total() {}\nfunc main() {}\nfunc init() {}\nfunc _() {}',
      'func total() {}\nvar Hook = total',
      'type Sum interface{ total() int }\nfunc (c Cart) total() int { return 0 }',
      'func (Cart) isNode() {}',
      'func sum(a []int) int',
      '//go:linkname now time.now\nfunc now() {}',
      'import "C"\nfunc onEvent() {}',
      '//nolint:unused\nfunc debug() {}',
    ],
  }),
  unused('unused-variable', {
    on: ['var_spec', 'const_spec'],
    read: specified,
    flags: ['const limit = 10', 'var (\n\tcache map[string]int\n)'],
    allows: [
      'const Limit = 10',
      'var _ Reader = (*File)(nil)',
      'const (\n\tunknown = iota\n\tOpen\n)',
      'var limit = 10\nfunc Limit() int { return limit }',
    ],
  }),
  unused('unused-type', {
    on: ['type_spec', 'type_alias'],
    read: specified,
    flags: ['type row struct{ next *row }'],
    allows: ['type Row struct{}', 'type row struct{}\nfunc First() row { return row{} }'],
  }),
  unreachable({
    bodies: ['statement_list'],
    exits: ['return_statement', 'break_statement', 'continue_statement', 'goto_statement'],
    // A function's last statement must be an exit, whether or not it can be reached.
    isNeeded: (next) => is(next, 'labeled_statement', 'return_statement') || endsInPanic(next),
    flags: ['func Run() {\n\treturn\n\tcleanUp()\n}'],
    allows: ['func Run() {\n\treturn\nfail:\n\tcleanUp()\n}'],
  }),
]

const endsInPanic = containing(/\bpanic\(/)
