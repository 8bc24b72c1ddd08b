/** Tells a comment that gives a reason from one that only fills a gap. */
import { remembered } from '../../../../model/collections.ts'
import type { SyntaxNode } from '../../../syntax/node.ts'
import { perTree } from './per-tree.ts'

// With only these words, a comment says that an error is dropped or what is returned, which the code says too.
const FILLER = new Set(
  `a all an and any anything array as back by call case catch continue default defaults do e empty err error errors
  exception exceptions fail fails failure failures fall fallback fallthrough false for gracefully handle handled here if
  ignore ignored ignoring in instead it just list log no noop nothing null object of on op or parse parsing pass quietly return silent
  silently skip string swallow swallowed the this through to todo true undefined use value we`.split(/\s+/),
)
// What a directive says to its tool is no reason. Its author's words follow `--` or a colon.
const DIRECTIVE =
  /(?:eslint|oxlint|biome|deno-lint|istanbul|[cv]8)[- ](?:disable|ignore)\S*(?:(?! -- |: ).)*|@ts-[\w-]+/

// "Ignore read errors" says which errors, and not why. That the work is on the side is a reason.
const ONLY_IGNORES =
  /^\W*(?:silently )?(?:ignore|swallow)(?: (?!log|callback|listener|clean|close)[\w-]+){0,2} (?:errors?|failures?)\W*$/i

export const givesReason = (comment: SyntaxNode): boolean =>
  !ONLY_IGNORES.test(comment.text) &&
  comment.text
    .replace(DIRECTIVE, '')
    .toLowerCase()
    .match(/\p{L}+/gu)
    ?.some((word) => !FILLER.has(word)) === true

/** The comments that speak of each line: the one at its end, or the one just above it. */
const commentsIn = perTree(({ nodes }) => {
  const byLine = new Map<number, SyntaxNode[]>()
  for (const node of nodes) {
    if (!node.isComment) continue
    const isTrailing = node.previous?.endLine === node.startLine
    remembered(byLine, isTrailing ? node.startLine : node.endLine + 1, () => []).push(node)
  }
  return byLine
})

const MAX_COMMENTS_ON_LINE = 4

export const commentsOn = (node: SyntaxNode): SyntaxNode[] =>
  commentsIn(node).get(node.startLine)?.slice(0, MAX_COMMENTS_ON_LINE) ?? []

/** Whether a remark on the node's first line explains something. A doc comment describes the function instead. */
export const hasReason = (node: SyntaxNode): boolean =>
  commentsOn(node).some((comment) => !comment.text.startsWith('/**') && givesReason(comment))
