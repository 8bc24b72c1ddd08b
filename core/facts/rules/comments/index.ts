import type { Span } from '../../../model/span.ts'
import type { SyntaxNode } from '../../syntax/node.ts'
import type { ByFamily, Rule } from '../rule.ts'
import { disabledCodeAt, type Style } from './disabled-code.ts'
import { emptyDocstring, emptyJsDoc } from './docs.ts'
import { echoAt, type EchoHabits } from './echoes.ts'
import { DOC_EXAMPLES, EXAMPLES } from './examples.ts'

interface Habits extends Style, EchoHabits {
  kinds?: string[]
}

/** A review rule that matches wherever it finds lines to remove. */
const flagging = (
  on: string[],
  find: (node: SyntaxNode) => Span | undefined,
): Pick<Rule, 'advice' | 'reviewOnly' | 'on' | 'matches' | 'focus'> => ({
  advice: true,
  reviewOnly: true,
  on,
  matches: (node) => find(node) !== undefined,
  focus: (node) => find(node) ?? node,
})

const rulesOf = (family: keyof ByFamily, { kinds = ['comment'], ...habits }: Habits = {}): Rule[] => [
  {
    id: 'commented-out-code',
    why: 'Code in a comment is never run or checked, and the reader cannot tell whether it still matters.',
    better: 'Delete it. The history keeps it.',
    ...EXAMPLES[family].disabled,
    ...flagging(kinds, (comment) => disabledCodeAt(comment, habits)),
  },
  {
    id: 'comment-repeating-code',
    why: 'The comment says only what the next line says.',
    better: 'Delete it, or give the reason that the code cannot.',
    ...EXAMPLES[family].repeating,
    ...flagging(kinds, (comment) => echoAt(comment, habits)),
  },
]

const DOC_RULE = {
  id: 'doc-repeating-signature',
  why: 'This documentation only spells out the names in the signature below it.',
  better: 'Delete it, or say what a caller cannot see in the signature.',
}
const TWO_KINDS = ['line_comment', 'block_comment']

export const commentRules: ByFamily = {
  python: [
    ...rulesOf('python'),
    { ...DOC_RULE, ...DOC_EXAMPLES.python, ...flagging(['function_definition'], emptyDocstring) },
  ],
  script: [
    ...rulesOf('script', { readsSurroundings: true }),
    { ...DOC_RULE, ...DOC_EXAMPLES.script, ...flagging(['comment'], emptyJsDoc) },
  ],
  go: rulesOf('go', { hasBareTypes: true, documentsDefinitions: true }),
  rust: rulesOf('rust', { kinds: TWO_KINDS, needsSemicolon: true }),
  java: rulesOf('java', { kinds: TWO_KINDS, needsSemicolon: true, hasBareTypes: true }),
  csharp: rulesOf('csharp', { needsSemicolon: true, hasBareTypes: true }),
  c: rulesOf('c', { needsSemicolon: true, hasBareTypes: true, documentsDefinitions: true }),
  ruby: rulesOf('ruby', { documentsDefinitions: true }),
  php: rulesOf('php', { needsSemicolon: true }),
}
