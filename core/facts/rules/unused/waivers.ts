/** Comments by which an author tells a linter that something is unused on purpose. */
import type { SyntaxNode, SyntaxTree } from '../../syntax/node.ts'
import { oncePer } from '../python/match/search.ts'

const FOR_ANY_FINDING =
  /\b(?:noqa(?!:)|nolint(?![:(])|NOSONAR|@?phpstan-ignore|ts-ignore|ts-expect-error|eslint-disable(?:-next-line|-line)?\s*(?:\*\/)?$)/i
const DIRECTIVE = /noqa|nolint|disable|ignore|noinspection|suppress/i
const ABOUT_UNUSED_CODE = /unused|useless|dead_?code|\b(?:F401|F841|U1000|W061[12])\b/i
const FOR_THE_FILE = /eslint-disable(?!-)|(?:ruff|flake8): ?noqa|file-ignore|ignore-all|^# ?pylint: ?disable/
const WHOLE_FILE = 0

const isWaiver = (text: string): boolean =>
  FOR_ANY_FINDING.test(text) || (DIRECTIVE.test(text) && ABOUT_UNUSED_CODE.test(text))

const waivedLines = oncePer(({ nodes }: SyntaxTree) => {
  const lines = new Set<number>()
  for (const { text, startLine, endLine, previous } of nodes.filter((node) => node.isComment)) {
    if (!isWaiver(text)) continue
    lines.add(startLine)
    if (previous?.endLine === startLine) continue
    lines.add(FOR_THE_FILE.test(text) ? WHOLE_FILE : endLine + 1)
  }
  return lines
})

export const isWaived = (...nodes: SyntaxNode[]): boolean =>
  nodes.some(({ tree, startLine }) => waivedLines(tree).has(WHOLE_FILE) || waivedLines(tree).has(startLine))
