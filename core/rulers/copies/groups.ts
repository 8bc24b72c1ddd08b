/** Gathers the pieces that links join into groups of copies. */
import { FIELDS } from '../../facts/measure/copy-prints.ts'
import { hashSequence } from '../../facts/syntax/hash.ts'
import { compareText, maxBy, remembered } from '../../model/collections.ts'
import type { Side } from './align.ts'
import { endOf, SIDES, type IndexedFile, type Link, type Piece } from './links.ts'
import { matchesIn, pairsWithin } from './matches.ts'
import { lengthOf, overlapOf, type Range } from './outline.ts'

interface End {
  link: Link
  side: Side
}

interface Member extends Piece {
  /** The link that led to it. */
  link: Link
}

/** Two ranges are the same piece of code if they share this much of the longer. */
const LEAST_OVERLAP = 0.7
/** A near copy of a near copy can be unlike the first. A member has this much of the first one's code. */
const LEAST_SHARE_OF_FIRST = 0.5

export const compareFiles = ({ file: a }: IndexedFile, { file: b }: IndexedFile): number =>
  a === b ? 0 : compareText(a.path, b.path) || compareText(a.blob, b.blob)

/** Makes anew the copies of all the links that touch these pieces, however indirectly. Gives those links. */
export function regroup(changed: Piece[]): Set<Link> {
  const ends = new Ends()
  const links = connected(changed, ends)
  const waiting = new Set([...links].sort(longestFirst))
  const claimed = new Map<number, Claims>()
  for (const link of waiting) link.copies = []
  for (const link of waiting) {
    const members = groupFrom(link, ends, waiting)
    const shape = members.reduce((least, member) => Math.min(least, hashOf(member)), Infinity)
    const claims = remembered(claimed, shape, () => new Claims())
    for (const member of members) if (claims.claim(member)) record(member, shape)
  }
  return links
}

const longestFirst = (a: Link, b: Link): number =>
  lengthOf(b.ranges[1]) - lengthOf(a.ranges[1]) || compareLinks(a, b)

const compareLinks = (a: Link, b: Link): number =>
  compareFiles(a.owners[1], b.owners[1]) || a.ranges[1].from - b.ranges[1].from

function record(member: Member, shape: number): void {
  const { link, owner } = member
  const { startLine, endLine } = owner.outline.spanOf(member)
  link.copies.push({
    owner,
    copy: { shape, startLine, endLine, normalLines: owner.outline.normalLinesOf(member) },
  })
}

/** The ends of links, by file and line. */
class Ends {
  private readonly byFile = new Map<IndexedFile, (End[] | undefined)[]>()

  at(owner: IndexedFile, line: number): End[] {
    return remembered(this.byFile, owner, () => endsByLine(owner))[line] ?? []
  }
}

function endsByLine(owner: IndexedFile): (End[] | undefined)[] {
  const byLine = new Array<End[] | undefined>(owner.outline.length)
  for (const link of [...owner.links].sort(longestFirst))
    for (const side of SIDES.filter((each) => link.owners[each] === owner)) {
      const end = { link, side }
      for (let line = link.ranges[side].from; line < link.ranges[side].to; line++)
        (byLine[line] ??= []).push(end)
    }
  return byLine
}

/** Lines that are taken. */
class Claims {
  private readonly byFile = new Map<IndexedFile, Set<number>>()

  /** Takes the lines of a piece, unless one of them is taken already. */
  claim(piece: Piece): boolean {
    if (this.countIn(piece) > 0) return false
    for (let line = piece.from; line < piece.to; line++) this.claimLine(piece.owner, line)
    return true
  }

  claimLine(owner: IndexedFile, line: number): boolean {
    const lines = remembered(this.byFile, owner, () => new Set<number>())
    return lines.size < lines.add(line).size
  }

  countIn({ owner, from, to }: Piece): number {
    const lines = this.byFile.get(owner)
    let count = 0
    for (let line = from; lines && line < to; line++) count += Number(lines.has(line))
    return count
  }
}

function connected(changed: Piece[], ends: Ends): Set<Link> {
  const links = new Set<Link>()
  const seen = new Claims()
  const visit = ({ owner, from, to }: Piece): void => {
    for (let line = from; line < to; line++)
      if (seen.claimLine(owner, line)) for (const { link } of ends.at(owner, line)) links.add(link)
  }
  for (const piece of changed) visit(piece)
  for (const link of links) for (const side of SIDES) visit(endOf(link, side))
  return links
}

/** The two ends of a link, and all that other links make equal to them. Links that this accounts for stop waiting. */
function groupFrom(first: Link, ends: Ends, waiting: Set<Link>): Member[] {
  const members = SIDES.map((side) => ({ ...endOf(first, side), link: first }))
  const claims = new Claims()
  for (const member of members) claims.claim(member)
  const codes = new Set(codesOf(endOf(first, 1)))
  for (const member of members)
    for (const end of ends.at(member.owner, (member.from + member.to) >> 1)) {
      const twin = twinOf(member, end)
      if (!twin) continue
      if (shareIn(codes, twin) >= LEAST_SHARE_OF_FIRST && claims.claim(twin))
        members.push({ from: twin.from, to: twin.to, owner: twin.owner, link: end.link })
      const other = endOf(end.link, otherThan(end.side))
      if (
        isSame(member, end.link.ranges[end.side]) &&
        claims.countIn(other) >= lengthOf(other) * LEAST_OVERLAP
      )
        waiting.delete(end.link)
    }
  return members
}

/** What a piece is at the other end of a link: all of that end, or a part of it if the link is larger. */
function twinOf(piece: Piece, { link, side }: End): Piece | undefined {
  const { owners, ranges, pairs } = link
  const other = otherThan(side)
  if (isSame(piece, ranges[side])) return endOf(link, other)
  if (overlapOf(piece, ranges[side]) < lengthOf(piece) * LEAST_OVERLAP) return undefined
  const matches = matchesIn([owners[0].outline, owners[1].outline], pairsWithin(pairs, side, piece))
  const match = maxBy(matches, (each) => overlapOf(piece, each.ranges[side]))
  return match && isSame(piece, match.ranges[side])
    ? { ...match.ranges[other], owner: owners[other] }
    : undefined
}

const otherThan = (side: Side): Side => (side === 0 ? 1 : 0)

const isSame = (a: Range, b: Range): boolean =>
  overlapOf(a, b) >= Math.max(lengthOf(a), lengthOf(b)) * LEAST_OVERLAP

function linesOf({ from, to }: Range): number[] {
  const lines: number[] = []
  for (let line = from; line < to; line++) lines.push(line)
  return lines
}

const codesOf = (piece: Piece): number[] => linesOf(piece).map((line) => piece.owner.outline.code(line))

const shareIn = (codes: Set<number>, piece: Piece): number =>
  codesOf(piece).filter((code) => codes.has(code)).length / lengthOf(piece)

/** A group's shape is the least of its members' hashes, so that one more copy of any of them keeps it. */
const hashOf = (piece: Piece): number =>
  hashSequence([
    ...codesOf(piece),
    ...linesOf(piece).map((line) => piece.owner.outline.get(FIELDS.values, line)),
  ])
