import { textMatches } from '../../syntax/node.ts'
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
  },
} satisfies Record<string, Pattern>
