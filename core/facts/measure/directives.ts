/** Comments of the form `slopeline-ignore KIND-OR-RULE: reason`. */
import type { Span } from '../../model/span.ts'
import type { MaybeNode, SyntaxNode, SyntaxTree } from '../syntax/node.ts'

/** Its span runs over the comment and the statement or function that it speaks of. */
export interface Directive extends Span {
  line: number
  /** The whole comment. */
  text: string
  /** Empty when the comment is not of the right form. */
  names: string[]
  reason: string
}

const ATTEMPT = /^\W*slope-?line[-_: ]*(?:ig[nor]{2}|disab)/i
const FORM = /^\W*slopeline-ignore\s+([\w-]+(?:\s*,\s*[\w-]+)*)\s*(?::([^]*))?$/
const CLOSING_MARK = /\s*\*+\/\s*$/
/** These hold statements, and start where their first one does. */
const LIST_KIND = /^(block|statement_list|body_statement|block_body|then)$/
/** These stand before a definition, and belong to it. */
const PRELUDE_KIND = /^(attribute_item|attribute_list|decorator)$/

export function directivesIn(tree: SyntaxTree): Directive[] {
  if (!/slope-?line/i.test(tree.source)) return []
  return tree.nodes
    .filter((node) => node.isComment && !node.parent?.isComment && ATTEMPT.test(node.text))
    .map((comment) => {
      const [, names, reason = ''] = FORM.exec(comment.text.replace(CLOSING_MARK, '').trim()) ?? []
      const { startLine, endLine } = subjectOf(comment) ?? comment
      return {
        line: comment.startLine,
        startLine: Math.min(startLine, comment.startLine),
        endLine: Math.max(endLine, comment.startLine),
        text: comment.text.trimEnd(),
        names: names?.split(/\s*,\s*/) ?? [],
        reason: reason.trim(),
      }
    })
}

function subjectOf(comment: SyntaxNode): MaybeNode {
  const { tree, previous, startLine, start, endIndex } = comment
  const isTrailing = /[^\s{]/.test(tree.source.slice(tree.source.lastIndexOf('\n', start) + 1, start))
  if (isTrailing) return previous?.isNamed && previous.endLine === startLine ? previous : undefined
  for (let index = endIndex; index < tree.nodes.length;) {
    const node = tree.nodes[index] as SyntaxNode
    if (node.isComment || PRELUDE_KIND.test(node.kind)) index = node.endIndex
    else if (LIST_KIND.test(node.kind)) index++
    else return node.isNamed ? node : ofClause(tree.nodes[node.endIndex])
  }
  return undefined
}

/** After `}`, only a clause such as `catch` goes on the same statement. */
const ofClause = (node: MaybeNode): MaybeNode => (node?.kind.endsWith('_clause') ? node : undefined)

/** Rules take a comment for a reason. A directive must move no score, so they are given the text without it. */
export const withoutDirectives = (text: string, directives: Directive[]): string =>
  directives.reduce(
    (rest, directive) => rest.replace(directive.text, (comment) => comment.replace(/[^\n]/g, ' ')),
    text,
  )
