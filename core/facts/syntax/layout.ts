/** A file's blocks as its indentation shows them. That holds where a grammar loses its way. */
import type { SyntaxTree } from './node.ts'

/** Offsets into the source. The end is not included. */
export interface Range {
  start: number
  end: number
}

/** The lines between one that opens a block and the `}` or `end` at the same indentation. */
export interface Body extends Range {
  openingLine: number
  /** The offset of the `}` or the `end`. */
  closer: number
  members: Member[]
}

/** The whole lines of a declaration or a statement, or of several that cannot be told apart. */
export interface Member extends Range {
  firstLine: number
  bodies: Body[]
}

interface Line extends Range {
  number: number
  indent: number
  /** Without its indentation and a final comment. */
  code: string
  followsBlank: boolean
}

const TEXT_KIND = /comment|string|heredoc|^text$/
const FINAL_COMMENT = /\s(?:(?:\/\/|# ).*|\/\*(?:[^*]|\*(?!\/)){0,300}(?:\*\/\s*)?$)/
const OPENS =
  /\{\|?$|\bdo(?: \|[^|]*\|)?$|^(?:(?:\w+ )?def (?![^ (]+(?:\(.*\))? = )|class |module )(?!.*;|.*\})/
const CLOSES = /^(?:\|?\}|end\b(?! ?[=:(]))/
const ENDS_MEMBER = /(?:;|\}[),]*|^end|\send)$/
const CONTINUES = /^(?:[{})\].:?|&=>,]|(?:else|elsif|catch|finally|rescue|ensure|end)\b)/
// Deeper blocks are left inside their members, which bounds the recursion.
const MAX_DEPTH = 8

/** The members of a file, each with its bodies, and those with their members. */
export function readLayout(tree: SyntaxTree): Member[] {
  const lines = linesOfCode(tree)
  const closers = pairLines(lines)
  const membersIn = (from: number, to: number, depth: number): Member[] => {
    const members: Member[] = []
    for (let index = from; index < to; index++) {
      const line = lines[index] as Line
      if (index === from || startsMember(line, lines[index - 1] as Line, lines[from] as Line))
        members.push({ start: line.start, end: line.end, firstLine: line.number, bodies: [] })
      const member = members.at(-1) as Member
      member.end = line.end
      const closerAt = closers.get(index) ?? to
      if (closerAt >= to) continue
      const { start: end, indent } = lines[closerAt] as Line
      const inner = depth < MAX_DEPTH ? membersIn(index + 1, closerAt, depth + 1) : []
      member.bodies.push({
        start: line.end,
        end,
        openingLine: line.number,
        closer: end + indent,
        members: inner,
      })
      index = closerAt - 1
    }
    return members
  }
  return membersIn(0, lines.length, 0)
}

function startsMember(line: Line, above: Line, first: Line): boolean {
  if (line.indent > first.indent || CONTINUES.test(line.code)) return false
  return line.followsBlank || ENDS_MEMBER.test(above.code)
}

/** For each line that opens a block, the one that closes it. Both are positions in the list. */
function pairLines(lines: Line[]): Map<number, number> {
  const closers = new Map<number, number>()
  const indentAt = (index = -1): number => lines[index]?.indent ?? -1
  const open: number[] = []
  /** The lines that the present one is indented beneath, or level with. */
  const heads: number[] = []
  for (const [index, { indent, code }] of lines.entries()) {
    while (indentAt(heads.at(-1)) > indent) heads.pop()
    if (CLOSES.test(code)) {
      // A header that wraps opens its block on a later line. A label or an unindented namespace leaves the opener further up.
      const sinceHead = open.splice(open.findLastIndex((opener) => opener < (heads.at(-1) ?? 0)) + 1)
      const opener = sinceHead[0] ?? (indentAt(open.at(-1)) >= indent ? open.pop() : undefined)
      if (opener !== undefined) closers.set(opener, index)
    }
    if (OPENS.test(code)) open.push(index)
    heads.push(index)
  }
  return closers
}

/** Leaves out blank lines and comments. The lines within a string go with the one on which it starts. */
function linesOfCode(tree: SyntaxTree): Line[] {
  const { source } = tree
  const withinText = linesWithinText(tree)
  const lines: Line[] = []
  let start = 0
  let followsBlank = false
  for (const [index, text] of source.split('\n').entries()) {
    const code = ` ${text.trimStart()}`.replace(FINAL_COMMENT, '').trim()
    const end = Math.min(start + text.length + 1, source.length)
    const last = lines.at(-1)
    if (withinText.has(index + 1)) {
      if (last) last.end = end
    } else if (code !== '') {
      lines.push({ start, end, number: index + 1, indent: text.search(/\S/), code, followsBlank })
      followsBlank = false
    } else followsBlank ||= text.trim() === ''
    start = end
  }
  return lines
}

/** The lines of each string and comment, but for its first. */
function linesWithinText({ source, nodes }: SyntaxTree): Set<number> {
  const lines = new Set<number>()
  let textEnd = 0
  for (const { kind, isNamed, startLine, endLine, start, end } of nodes) {
    if (start < textEnd || startLine === endLine || !isNamed || !TEXT_KIND.test(kind)) continue
    const lastLine = source[end - 1] === '\n' ? endLine - 1 : endLine
    for (let line = startLine + 1; line <= lastLine; line++) lines.add(line)
    textEnd = end
  }
  return lines
}
