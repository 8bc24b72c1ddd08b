import { is, ofKind, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { finder } from '../python/match/search.ts'
import type { Rule } from '../rule.ts'

interface Flow extends Pick<Rule, 'flags' | 'allows'> {
  /** The kinds whose children run one after another. */
  bodies: string[]
  exits: string[]
  /** Whether a statement matters without being run in its turn, as a label or a hoisted function does. */
  isNeeded: (statement: SyntaxNode, exit: SyntaxNode) => boolean
}

/** Matches an exit, and points at the statements that follow it. */
export function unreachable({ bodies, exits, isNeeded, ...examples }: Flow): Rule {
  const deadAfter = (exit: SyntaxNode): SyntaxNode[] => {
    const statement = ofKind(exit.parent, 'expression_statement') ?? exit
    const dead: SyntaxNode[] = []
    if (!is(statement.parent, ...bodies)) return dead
    for (let next = following(statement); next && !isNeeded(next, statement); next = following(next)) {
      dead.push(next)
      // What follows another exit is that one's match.
      if (is(next, ...exits) || is(next.children[0], ...exits)) break
    }
    return dead
  }
  return {
    id: 'unreachable-statement',
    advice: true,
    reviewOnly: true,
    why: 'The statement before always leaves, so this code never runs.',
    better: 'Remove it, or move it to where it was meant to run.',
    ...examples,
    on: exits,
    matches: (exit) => !exit.tree.hasErrors && deadAfter(exit).length > 0,
    focus(exit) {
      const dead = deadAfter(exit)
      return { startLine: (dead[0] ?? exit).startLine, endLine: (dead.at(-1) ?? exit).endLine }
    },
  }
}

function following(statement: SyntaxNode): MaybeNode {
  let next = statement.next
  while (next && (!next.isNamed || next.isComment || next.kind === 'empty_statement')) next = next.next
  return next
}

const findEmptyLine = finder(/\n[ \t]*\n/)

/** `#else` and `#endif` are blanked before parsing, so code after an empty line may be another build's. */
export const followsDirective = (statement: SyntaxNode, exit: SyntaxNode): boolean =>
  statement.kind.startsWith('preproc') ||
  (findEmptyLine(exit.parent ?? exit, exit.end) ?? Infinity) < statement.start
