/** Gathers the pieces that links join into groups of copies. */
import { FIELDS } from '../../facts/measure/copy-prints.ts'
import { hashSequence } from '../../facts/syntax/hash.ts'
import { groupBy, maxBy, remembered } from '../../model/collections.ts'
import { unpackPairs, type Side } from './align.ts'
import {
  byLength,
  byPlace,
  compareFiles,
  endOf,
  SIDES,
  type End,
  type Link,
  type Piece,
} from './indexed-file.ts'
import { matchesIn } from './matches.ts'
import { lengthOf, overlapOf, type Range } from './outline.ts'

/** Two ranges are the same piece of code if they share this much of the longer. */
const LEAST_OVERLAP = 0.7
/** A near copy of a near copy can be unlike the first. A member has this much of the first one's code. */
const LEAST_SHARE_OF_FIRST = 0.5

/** Makes anew the copies of all the links that touch these pieces, however indirectly. Gives those links. */
export function regroup(changed: Piece[]): Link[] {
  const links = longestFirst(connected(changed))
  const waiting = new Set(links)
  const byShape = new Map<number, End[][]>()
  for (const link of waiting) {
    const members = groupFrom(link, waiting)
    const shape = members.reduce((least, member) => Math.min(least, hashOf(member)), Infinity)
    remembered(byShape, shape, () => []).push(members)
  }
  for (const link of links) link.copies = []
  for (const [shape, groups] of byShape)
    for (const members of groups)
      for (const member of members) if (claim(member, groups)) record(member, shape)
  return links
}

/** Paths are slow to compare, so the files are put in order once, and not their links. */
const longestFirst = (links: Set<Link>): Link[] =>
  [...groupBy(links, ({ owners }) => owners[1])]
    .sort(([a], [b]) => compareFiles(a, b))
    .flatMap(([, own]) => own.sort(byPlace))
    .sort(byLength)

function record(member: End, shape: number): void {
  const { link, side, owner } = member
  const { startLine, endLine } = owner.outline.spanOf(member)
  const copy = { shape, startLine, endLine, normalLines: owner.outline.normalLinesOf(member) }
  link.copies = [...link.copies, { side, copy }]
}

/** Takes the lines of a piece, unless the claimant has one of them already. It holds them until another claims them. */
function claim(piece: Piece, claimant: object): boolean {
  if (countClaimed(piece, claimant) > 0) return false
  const { claimants, outline } = piece.owner
  claimants.length = outline.length
  claimants.fill(claimant, piece.from, piece.to)
  return true
}

function countClaimed({ owner, from, to }: Piece, claimant: object): number {
  let count = 0
  for (let line = from; line < to; line++) if (owner.claimants[line] === claimant) count++
  return count
}

function connected(changed: Piece[]): Set<Link> {
  const links = new Set<Link>()
  const visitor = {}
  const visit = ({ owner, from, to }: Piece): void => {
    let last: End[] | undefined
    owner.claimants.length = owner.outline.length
    for (let line = from; line < to; line++) {
      if (owner.claimants[line] === visitor) continue
      owner.claimants[line] = visitor
      const ends = owner.endsAt(line)
      if (ends !== last) for (const { link } of ends) links.add(link)
      last = ends
    }
  }
  for (const piece of changed) visit(piece)
  for (const link of links) for (const side of SIDES) visit(endOf(link, side))
  return links
}

/**
 * The two ends of a link, and all that other links make equal to them, each with the link that led to it.
 * Links that this accounts for stop waiting.
 */
function groupFrom(first: Link, waiting: Set<Link>): End[] {
  const members = SIDES.map((side) => endOf(first, side))
  const group = {}
  for (const member of members) claim(member, group)
  const codes = new Set(codesOf(endOf(first, 1)))
  for (const member of members)
    for (const end of member.owner.endsAt((member.from + member.to) >> 1)) {
      const other = endOf(end.link, otherThan(end.side))
      const isWhole = isSame(member, end)
      const twin = isWhole ? other : partOf(other, member, end)
      if (twin && countClaimed(twin, group) === 0 && shareIn(codes, twin) >= LEAST_SHARE_OF_FIRST) {
        claim(twin, group)
        members.push(twin)
      }
      if (isWhole && countClaimed(other, group) >= lengthOf(other) * LEAST_OVERLAP) waiting.delete(end.link)
    }
  return members
}

/** What a piece is at the other end of a link that is larger than it. */
function partOf(other: End, piece: Piece, end: End): End | undefined {
  if (overlapOf(piece, end) < lengthOf(piece) * LEAST_OVERLAP) return undefined
  const { link, side } = end
  const { owners, pairs } = link
  const matches = matchesIn([owners[0].outline, owners[1].outline], unpackPairs(pairs, side, piece))
  const match = maxBy(matches, (each) => overlapOf(piece, each.ranges[side]))
  if (!match || !isSame(piece, match.ranges[side])) return undefined
  const { from, to } = match.ranges[other.side]
  return { from, to, owner: other.owner, link, side: other.side }
}

const otherThan = (side: Side): Side => (side === 0 ? 1 : 0)

const isSame = (a: Range, b: Range): boolean =>
  overlapOf(a, b) >= Math.max(lengthOf(a), lengthOf(b)) * LEAST_OVERLAP

function codesOf({ owner: { outline }, from, to }: Piece): number[] {
  const codes: number[] = []
  for (let line = from; line < to; line++) codes.push(outline.code(line))
  return codes
}

function shareIn(codes: Set<number>, { owner: { outline }, from, to }: Piece): number {
  let count = 0
  for (let line = from; line < to; line++) if (codes.has(outline.code(line))) count++
  return count / (to - from)
}

/** A group's shape is the least of its members' hashes, so that one more copy of any of them keeps it. */
function hashOf(piece: Piece): number {
  const values = codesOf(piece)
  for (let line = piece.from; line < piece.to; line++)
    values.push(piece.owner.outline.get(FIELDS.values, line))
  return hashSequence(values)
}
