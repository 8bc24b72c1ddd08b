import type { Span } from '../../model/span.ts'
import type { SyntaxTree } from '../syntax/node.ts'

/** The items that are compiled only for tests, each from its attribute to its end. None lies in another. */
export const rustTests = ({ nodes }: SyntaxTree): Span[] =>
  (nodes[0]?.children ?? [])
    .filter((node) => node.kind === 'attribute_item' && node.text === '#[cfg(test)]')
    .map(({ startLine, endLine, next }) => ({ startLine, endLine: next?.endLine ?? endLine }))
