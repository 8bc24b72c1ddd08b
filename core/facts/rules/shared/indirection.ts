/** Code that only stands between a caller and a function, or between the code and its type checker. */
import { remembered } from '../../../model/collections.ts'
import { is, textMatches, type MaybeNode, type SyntaxNode, type SyntaxTree } from '../../syntax/node.ts'
import { oncePer } from '../python/match/search.ts'
import { firstLineOf, isCommented, parts, type Pattern, type Reader } from './reader.ts'
import { saysNoMoreThan } from './wrapper-names.ts'

const MAX_WRAPPER_LENGTH = 500

/** A function, a method of the same object, or a member of a class or a module. Not a field's method. */
const CALLEE = /^(?:(?:this|self)\.|\$this->|(?:\w+::)+|[A-Z]\w*\.)?(\w+[?!]?)$/
const SUPPRESSION =
  /^(?:@SuppressWarnings\(\{?\s*"all"\s*\}?\)|#\s*pragma\s+warning\s+disable\s*|#\s*nullable\s+disable\s*|\W+@(?:phpstan-ignore-(?:next-)?line|psalm-suppress all)\W*)$/

export const indirectionPatterns = {
  'pass-through-wrapper': {
    advice: true,
    reviewOnly: true,
    why: 'The function only hands its arguments to another, so there are two names to learn for one thing.',
    better: 'Call the other function, and remove this one.',
    on: ['routines'],
    matches(node, read) {
      if (node.end - node.start > MAX_WRAPPER_LENGTH) return false
      const call = soleExpressionOf(node, read)
      const name = read.nameOf(node)?.text ?? ''
      return (
        forwards(call, node, read) &&
        ![name, undefined].includes(calleeOf(call, read)) &&
        saysNoMoreThan(name, calleeOf(call, read) ?? '') &&
        read.isPrivate(node) &&
        !isCommented(node) &&
        isOnlyCalled(name, node.tree)
      )
    },
  },
  'type-check-suppressed': {
    advice: true,
    reviewOnly: true,
    why: 'This hides every complaint of its kind from the type checker, also those that come later.',
    better: 'Mend the types, or name the one error that is hidden and say why.',
    on: ['suppressions'],
    matches: (node) => textMatches(node, SUPPRESSION),
    focus: firstLineOf,
  },
} satisfies Record<string, Pattern>

function soleExpressionOf(routine: SyntaxNode, read: Reader): MaybeNode {
  const body = routine.child('body')
  const statement = is(body, 'arrow_expression_clause') ? parts(body)[0] : read.sole(body)
  return read.returned(statement) ?? statement
}

/** Whether the call's arguments are the function's parameters, as they came. */
function forwards(call: MaybeNode, routine: SyntaxNode, read: Reader): boolean {
  const list = call?.child('arguments')
  if (!list || list !== call?.children.at(-1) || /new|creation/.test(call.kind)) return false
  const given = parts(list).map(({ text }) => text.replaceAll('...', ''))
  const taken = read.parameterNames(routine)
  return given.length > 0 && given.length === taken.length && given.every((name, at) => name === taken[at])
}

function calleeOf(call: MaybeNode, read: Reader): string | undefined {
  const callee = call?.tree.source.slice(call.start, call.child('arguments')?.start).trim() ?? ''
  return CALLEE.exec(read.withoutModule(callee))?.[1]
}

interface Uses {
  calls: number
  others: number
}

const usesIn = oncePer(({ nodes, source }: SyntaxTree) => {
  const uses = new Map<string, Uses>()
  for (const node of nodes) {
    if (!is(node, 'identifier', 'field_identifier', 'name', 'string_content', 'simple_symbol')) continue
    const use = remembered(uses, node.text.replace(':', ''), () => ({ calls: 0, others: 0 }))
    use[source[node.end] === '(' ? 'calls' : 'others']++
  }
  return uses
})

/** A function that is passed as a value may be there for its signature. Its definition counts as one call. */
function isOnlyCalled(name: string, tree: SyntaxTree): boolean {
  const { calls = 0, others } = usesIn(tree).get(name) ?? {}
  return calls > 1 && others === 0
}
