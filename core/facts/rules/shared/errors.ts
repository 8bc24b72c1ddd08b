import { is, textMatches } from '../../syntax/node.ts'
import { mentions, parts, type Pattern } from './reader.ts'

const IGNORED_BY_NAME = /\b(expected|ignored?|unused|_)\b/
const RETHROW = /^(?:throw|raise)\b\s*(\$?\w*);?$/

export const errorPatterns = {
  'swallowed-error': {
    advice: true,
    why: 'The error is dropped, and nothing says why that is safe.',
    better: 'Handle it, let it through, or say in a comment why it does not matter.',
    on: ['catches'],
    matches: (node, read) =>
      read.statements(node.child('body')).length === 0 &&
      !node.subtree.some((part) => part.isComment) &&
      !textMatches(node, IGNORED_BY_NAME),
    // A handler that names its error says which failure it expects.
    advises: (node, read) => read.catchesAll(node),
  },
  'rethrow-only-catch': {
    advice: true,
    why: 'The handler passes the error on as it came.',
    better: 'Remove the handler.',
    on: ['catches'],
    matches(node, read) {
      const statement = read.sole(node.child('body'))
      const name = RETHROW.exec(statement?.text ?? '')?.[1]
      // An earlier handler keeps its errors from the ones after it.
      const isLast = parts(node.parent).findLast(({ kind }) => kind === node.kind) === node
      return name !== undefined && isLast && (name === '' || mentions(node, name).length > 1)
    },
    // A filter can log, and Ruby's `else` needs a `rescue`.
    advises: (node) => ![...parts(node), node.next].some((part) => is(part, 'catch_filter_clause', 'else')),
  },
} satisfies Record<string, Pattern>
