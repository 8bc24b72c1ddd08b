/** Turns a language's reading of its declarations into rules. */
import type { Span } from '../../../model/span.ts'
import { is, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import type { Rule } from '../rule.ts'
import { holding } from './holding.ts'
import { timesNamed, wordOf, type NameIndex } from './names.ts'
import { isWaived } from './waivers.ts'

/** Something that only code in the repository could use, and only by its name. */
export interface Declaration {
  name: MaybeNode
  /** Where a use would stand. */
  scope: SyntaxNode
  /** What counts as a use. */
  uses: NameIndex
  /** What would be removed. */
  whole: SyntaxNode
  /** Whether other files can reach it. */
  isShared?: boolean
  /** A variable's first value. If working it out may have effects, only the name would go. */
  value?: MaybeNode
}

interface Finder extends Pick<Rule, 'on' | 'flags' | 'allows'> {
  /** Gives nothing for what is public, or may be used without its name. */
  read: (node: SyntaxNode) => Declaration | undefined
}

const WORDING = {
  'unused-function': {
    why: 'This function is private and nothing calls it, so it is read and kept up for nothing.',
    better: 'Remove it, or call it where it was meant to be used.',
  },
  'unused-variable': {
    why: 'Nothing reads this variable.',
    better: 'Remove it. If working out its value has effects, keep that code and drop only the name.',
  },
  'unused-type': {
    why: 'This class or type is private and nothing names it.',
    better: 'Remove it.',
  },
  'unused-import': {
    why: 'Nothing in the file uses a name that is imported here.',
    better: 'Remove that name from the import.',
  },
}

export function unused(id: keyof typeof WORDING, { read, ...finder }: Finder): Rule {
  // A function that calls itself is still unused, but a timer whose callback clears it is not.
  const ownText = (name: SyntaxNode, whole: SyntaxNode): SyntaxNode =>
    id === 'unused-variable' ? name : whole
  return {
    id,
    advice: true,
    reviewOnly: true,
    ...WORDING[id],
    ...finder,
    matches(node) {
      // The use may stand in the part that did not parse.
      const declaration = node.tree.hasErrors ? undefined : read(node)
      if (!declaration?.name) return false
      const { name, scope, uses, whole } = declaration
      const word = wordOf(name)
      return (
        word !== undefined &&
        timesNamed(uses, word, scope) === timesNamed(uses, word, ownText(name, whole)) &&
        !isWaived(whole, name)
      )
    },
    focus: (node) => linesOf(read(node)) ?? node,
    unlessNamed(node) {
      const { isShared, name } = read(node) ?? {}
      return isShared && name ? wordOf(name) : undefined
    },
  }
}

/** Calls and the like, as each grammar names them. */
const mayHaveEffects = holding(
  ...`call call_expression new_expression await await_expression yield yield_expression assignment_expression
  update_expression macro_invocation method_invocation invocation_expression object_creation_expression
  function_call_expression member_call_expression scoped_call_expression`.split(/\s+/),
)

const linesOf = (declaration: Declaration | undefined): Span | undefined =>
  mayHaveEffects(declaration?.value) ? declaration?.name : declaration?.whole

/** By custom, a variable with such a name is unused on purpose. */
export const isDiscard = (name: MaybeNode): boolean => /^\$?(_|dummy|ignored?$)/.test(name?.text ?? '')

/** Python's grammar and Ruby's say this alike. */
export const isAssigned = ({ field, parent }: SyntaxNode): boolean =>
  field === 'left' && is(parent, 'assignment')
