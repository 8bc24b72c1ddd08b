/** Reads comments as people do: line comments in a row are one note. */
import type { Span } from '../../../model/span.ts'
import type { MaybeNode, SyntaxNode } from '../../syntax/node.ts'

/** Comments that have their lines to themselves. */
export interface Note extends Span {
  /** One for each line of the note, without the comment's marks and with the indentation after them. */
  lines: string[]
  /** Written as documentation tools want it: `/**`, `///`, `//!`, or with a star on each line. */
  isDoc: boolean
  /** The outermost statement or part that starts on the line below. */
  subject: MaybeNode
}

const DOC_OPENER = /^(\/\*[*!]|\/\/[/!]|=begin|#!)/
const LINE_MARK = /^(\/\/[/!]?|#)/
const BLOCK_MARKS = /^\/\*[*!]*|\*+\/$|^[ \t]*\*(?=\s|$)/gm
/** These hold statements and start where their first one does. */
const LIST_KIND = /^(block|statement_list|body_statement|block_body|then)$/

// Each rule asks for the note of the same comment in turn.
const notes = new WeakMap<SyntaxNode, Note>()

/** The note that starts with this comment. */
export function noteAt(first: SyntaxNode): Note | undefined {
  if (!notes.has(first) && startsNote(first)) notes.set(first, readNote(first))
  return notes.get(first)
}

function startsNote(comment: SyntaxNode): boolean {
  const before = comment.tree.nodes[comment.index - 1]
  const above = before?.parent?.isComment ? before.parent : before
  return (
    standsAlone(isInMarkup(comment) ? (comment.parent ?? comment) : comment) &&
    !(above && goesOn(above, comment))
  )
}

/** In JSX a comment has braces around it. */
export const isInMarkup = ({ parent }: SyntaxNode): boolean =>
  parent?.kind === 'jsx_expression' && parent.children.length === 3

function readNote(first: SyntaxNode): Note {
  const { nodes } = first.tree
  const isBlock = !LINE_MARK.test(opening(first))
  const lines = first.text
    .trimEnd()
    .replace(isBlock ? BLOCK_MARKS : LINE_MARK, '')
    .split('\n')
  let last = first
  for (let next = nodes[last.endIndex]; next && goesOn(last, next); next = nodes[last.endIndex]) {
    lines.push(next.text.trimEnd().replace(LINE_MARK, ''))
    last = next
  }
  const isDoc = DOC_OPENER.test(opening(first)) || (isBlock && /\n\s*\* /.test(first.text))
  const endLine = first.startLine + lines.length - 1
  return { startLine: first.startLine, endLine, lines, isDoc, subject: subjectOn(endLine + 1, last) }
}

function subjectOn(line: number, { tree, endIndex }: SyntaxNode): MaybeNode {
  let subject = tree.nodes[endIndex]
  while (subject && LIST_KIND.test(subject.kind)) subject = subject.children[0]
  return subject?.startLine === line && !subject.isComment ? subject : undefined
}

const opening = ({ tree, start }: SyntaxNode): string => tree.source.slice(start, start + 6)

function goesOn(above: SyntaxNode, comment: SyntaxNode): boolean {
  if (!above.isComment || !comment.isComment || comment.startLine !== above.startLine + 1) return false
  const [mark, nextMark] = [above, comment].map((node) => LINE_MARK.exec(opening(node))?.[0])
  return mark !== undefined && mark === nextMark && standsAlone(above)
}

function standsAlone({ tree: { source }, start, end }: SyntaxNode): boolean {
  const isBlank = (at: number): boolean => source[at] === ' ' || source[at] === '\t'
  const endsLine = (at: number): boolean => (source[at] ?? '\n') === '\n'
  let [before, after] = [start - 1, end]
  while (isBlank(before)) before--
  while (isBlank(after)) after++
  // Rust's doc comments take in their line break.
  return endsLine(before) && (endsLine(after) || endsLine(end - 1))
}
