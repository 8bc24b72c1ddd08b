import { is, ofKind, type SyntaxNode } from '../../syntax/node.ts'
import { isSpelled, type Rule } from '../rule.ts'
import { userOf } from './match/expressions.ts'
import { FUNCTIONS } from './match/functions.ts'
import { givesReason, hasReason } from './match/reasons.ts'
import { bodyOf } from './match/statements.ts'

export const typeEscapeRules: Rule[] = [
  {
    id: 'cast-to-any',
    advice: true,
    reviewOnly: true,
    why: 'The cast turns the type checker off for this value and all that is read from it.',
    better: 'Mend the type, narrow the value with a test, or cast to the shape that you need.',
    flags: [
      'const name = (user as any).name',
      'save(rows as any[])',
      'const row = data as Record<string, any>',
    ],
    allows: [
      'const name = (user as User).name',
      'const user = row as any as User',
      '// The published types lack this option.\nstart({ quiet: true } as any)',
    ],
    on: ['predefined_type'],
    matches(node) {
      const cast = isSpelled(node, 'any') ? ofKind(looseTypeAround(node).parent, 'as_expression') : undefined
      const isDouble = cast !== undefined && cast === node.parent && is(userOf(cast), 'as_expression')
      return cast !== undefined && !isDouble && !hasReason(node)
    },
  },
  {
    id: 'declared-as-any',
    advice: true,
    reviewOnly: true,
    why: 'Nothing that is done with this value is checked, and `any` spreads to whatever is made from it.',
    better: 'Name its type, let it be inferred, or use `unknown` and test the value.',
    flags: [
      'const user: any = load()',
      'function nameOf(user: any) { return user.name }',
      'const names = rows.map((row: any) => row.name)',
      'function load(): any { return read() }',
      'const rows: any[] = []',
      'try { run() } catch (error: any) { show(error.message) }',
    ],
    allows: [
      'const user: unknown = load()',
      'type Listener = (event: any) => void',
      'function call<T extends Box<any>>(box: T) {}',
      'function trace(...values: any[]) {}',
      'function isUser(value: any): value is User { return value.name }',
      'function read(key: string): string\nfunction read(key: any): any { return table[key] }',
      'try { run() } catch (error: unknown) { report(error) }',
    ],
    on: ['predefined_type'],
    matches: (node) => isSpelled(node, 'any') && annotatesValue(looseTypeAround(node)) && !hasReason(node),
  },
  {
    id: 'type-check-suppressed',
    advice: true,
    reviewOnly: true,
    why: 'The comment hides every type error here, also those that come later.',
    better: 'Mend the type. If the checker is wrong, write `@ts-expect-error` with the reason.',
    flags: [
      '// @ts-ignore\nrun(1)',
      '// @ts-nocheck\nrun(1)',
      '// @ts-expect-error\nrun(1)',
      '/* @ts-ignore */\nrun(1)',
    ],
    allows: [
      '// @ts-expect-error: the published types lack this option.\nrun(1)',
      '// The published types lack this option.\n// @ts-expect-error\nrun(1)',
      '// Never use @ts-ignore here.\nrun(1)',
      '// @ts-check\nrun(1)',
    ],
    on: ['comment'],
    matches(node) {
      const [, directive] = /^\/[/*]+\s*@ts-(ignore|nocheck|expect-error)\b/.exec(node.text) ?? []
      return directive === 'expect-error' ? !givesReason(node) && !hasReason(node) : directive !== undefined
    },
  },
]

/** The `any[]`, `Promise<any>` or `Record<string, any>` that an `any` is the point of, or the `any` itself. */
function looseTypeAround(any: SyntaxNode): SyntaxNode {
  const { parent } = any
  if (parent?.kind === 'array_type') return parent
  const generic = ofKind(parent, 'type_arguments')?.parent
  const isLoose = is(any.next, '>') && isSpelled(generic?.child('name'), 'Array', 'Promise', 'Record')
  return generic && isLoose ? generic : any
}

/** A variable, or a parameter or the result of a function that has a body and one signature. */
function annotatesValue(type: SyntaxNode): boolean {
  const owner = ofKind(type.parent, 'type_annotation')?.parent
  if (is(owner, 'variable_declarator', 'public_field_definition', 'catch_clause')) return true
  if (is(owner?.child('pattern'), 'rest_pattern')) return false
  const callable = is(owner, 'required_parameter', 'optional_parameter') ? owner?.parent?.parent : owner
  return (
    is(callable, ...FUNCTIONS) &&
    bodyOf(callable) !== undefined &&
    !hasPreciseSignature(callable as SyntaxNode)
  )
}

/** A type guard must take anything, and callers never see the signature that implements overloads. */
function hasPreciseSignature(callable: SyntaxNode): boolean {
  const above = (ofKind(callable.parent, 'export_statement') ?? callable).previous
  const declaration = is(above, ';') ? above?.previous : (above?.child('declaration') ?? above)
  return (
    is(callable.child('return_type'), 'type_predicate_annotation', 'asserts_annotation') ||
    is(declaration, 'function_signature', 'method_signature')
  )
}
