import { is, ofKind, same, textMatches, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import type { Rule } from '../rule.ts'
import { hasNoComment } from './match/cautions.ts'
import { isFreeOf, isPure, isUseOf, parts, sameLists } from './match/expressions.ts'
import { FUNCTIONS } from './match/functions.ts'
import {
  after,
  before,
  conditionOf,
  declared,
  endsInJump,
  isElseIf,
  JUMPS,
  LOOPS,
  plainIf,
  returned,
  soleStatement,
  thenOf,
} from './match/statements.ts'

export const exitRules: Rule[] = [
  {
    id: 'else-after-exit',
    advice: false,
    why: 'The first branch has already left, so the `else` only adds nesting. Some prefer the symmetry.',
    better: 'Drop the `else`, and let its body follow the `if`.',
    flags: [
      'function f(a) { if (a) { return 1 } else { run() } }',
      'if (bad) { throw error } else { run() }',
    ],
    allows: [
      'if (a) { one() } else { two() }',
      'function f() { if (a) { one() } else if (b) { return } else { two() } }',
    ],
    on: ['else_clause'],
    matches: ({ parent }) => parent !== undefined && !isElseIf(parent) && endsInJump(thenOf(parent)),
  },
  {
    id: 'adjacent-guards-with-same-exit',
    advice: false,
    why: 'Two guards in a row leave in the same way.',
    better: 'Join their conditions with `||`, where the result is still easy to read.',
    flags: ['function f(a, b) { if (!a) return null; if (!b) return null; return a + b }'],
    allows: ["function f(a, b) { if (!a) return 'no a'; if (!b) return 'no b'; return a + b }"],
    on: ['if_statement'],
    matches(node) {
      const exit = exitOf(node)
      return exit !== undefined && same(exit, exitOf(before(node)))
    },
  },
  {
    id: 'guard-with-same-result',
    advice: false,
    why: 'The function returns the same thing whichever way the test goes. The guard may be there to name a case.',
    better: 'Remove the guard.',
    flags: ['function f(text) { if (text.length < 9) return text; return text }'],
    allows: [
      'function f(text) { if (text.length < 9) return text; return cut(text) }',
      'function f() { if (save()) return state; return state }',
    ],
    on: ['if_statement'],
    matches: (node) => same(returned(exitOf(node)), returned(after(node))) && isPure(conditionOf(node)),
  },
  {
    id: 'returned-temporary',
    advice: true,
    why: 'The variable lives for one line, and the function already names the result.',
    better: 'Return the expression.',
    flags: ['function total(a, b) { const result = a + b; return result }'],
    allows: [
      'function total(a, b) { const sum = a + b; log(sum); return sum }',
      'function f() { const user: User = load(); return user }',
      'function f() { const timer = setInterval(() => clearInterval(timer)); return timer }',
    ],
    spares: [
      'function f() { const Row = () => <li />; return Row }',
      'function f() {\n  /** @type {User} */\n  const user = load()\n  return user\n}',
      'function f() { const size = measure(); return size; function later() { return size } }',
    ],
    on: ['return_statement'],
    matches(node) {
      const name = ofKind(returned(node), 'identifier')
      const { target, value } = declared(name && before(node))
      return (
        same(name, target) && !target?.parent?.child('type') && isFreeOf(value, (part) => isUseOf(part, name))
      )
    },
    advises: isNeedlessName,
  },
  {
    id: 'jump-at-the-end',
    advice: true,
    why: 'The function or the turn of the loop ends here anyway.',
    better: 'Remove the statement.',
    flags: ['function save() { write(); return }', 'for (const row of rows) { show(row); continue }'],
    allows: [
      'function save() { if (clean) return; write() }',
      'outer: for (const a of b) { for (const c of a) { continue outer } }',
    ],
    on: ['return_statement', 'continue_statement'],
    matches(node) {
      const owner = ofKind(node.parent, 'statement_block')?.parent
      const owners = node.kind === 'return_statement' ? FUNCTIONS : LOOPS
      return is(owner, ...owners) && parts(node).length === 0 && !after(node) && isPlainEnd(node)
    },
  },
  {
    id: 'unreachable-statement',
    advice: true,
    why: 'The statement before always leaves, so this one never runs.',
    better: 'Remove it.',
    flags: [
      'function f(a) { switch (a) { case 1: return 2; break } }',
      'function f() { throw error; cleanUp() }',
    ],
    allows: [
      'function f() { return helper(); function helper() {} }',
      'function f(a) { if (a) return; run() }',
    ],
    on: [...JUMPS, 'expression_statement', 'if_statement', 'lexical_declaration'],
    matches: (node) => is(before(node), ...JUMPS) && !node.tree.hasErrors,
  },
  {
    id: 'case-repeating-previous',
    advice: true,
    why: 'This case has the same body as the one before it.',
    better: 'Stack the two labels over one body.',
    flags: ['switch (key) { case 1: open(); break; case 2: open(); break; }'],
    allows: [
      'switch (key) { case 1: case 2: open(); break }',
      'switch (key) { case 1: step(); case 2: step() }',
    ],
    spares: ['switch (key) { case 1: open(); break; /* Old clients. */ case 2: open(); break; }'],
    on: ['switch_case'],
    matches(node) {
      const body = caseBody(node)
      return (
        endsInJump(body.at(-1)) &&
        !is(body[0], 'break_statement') &&
        sameLists(body, caseBody(ofKind(before(node), 'switch_case')))
      )
    },
    advises: (node) => hasNoComment(node) && hasNoComment(node.previous),
  },
]

/** The jump that is all a guard does. */
const exitOf = (guard: MaybeNode): MaybeNode => ofKind(soleStatement(thenOf(plainIf(guard))), ...JUMPS)

/** A function or a class takes its name from the variable, and a comment may give the variable a type. */
function isNeedlessName(exit: SyntaxNode): boolean {
  const declaration = before(exit)
  return (
    exit.previous === declaration &&
    !after(exit) &&
    !textMatches(ofKind(declaration?.previous, 'comment'), /@type|@satisfies/) &&
    !is(declared(declaration).value, ...FUNCTIONS, 'class')
  )
}

const caseBody = (node: MaybeNode): SyntaxNode[] => parts(node).filter((part) => part.field === 'body')

/** A return that is a stub's whole body, or that answers an earlier `return value`, is there to please a checker. */
function isPlainEnd(jump: SyntaxNode): boolean {
  if (jump.kind === 'continue_statement') return true
  return before(jump) !== undefined && isFreeOf(jump.parent, (part) => returned(part) !== undefined)
}
