/**
 * A parser that meets syntax it does not know can swallow the functions after it, or take them out of their class.
 * Then each member that it cannot read is parsed by itself, the rest without them, and the trees are joined.
 */
import { sumBy } from '../../model/collections.ts'
import { joinTrees, type Piece } from './join-trees.ts'
import { readLayout, type Body, type Member, type Range } from './layout.ts'
import { is, type MaybeNode, type SyntaxTree } from './node.ts'

type Parse = (text: string) => SyntaxTree

/** The code that a member needs around it to be valid, such as its class with nothing else in it. */
interface Surroundings {
  before: string
  after: string
  /** Those that the surroundings have by themselves. */
  errors: number
}

const BLOCK_MARKS = ['{', '}', 'def', 'end']
// A member with more, such as a large table, would be parsed again for each of them.
const MAX_BODIES = 50

export function containErrors(tree: SyntaxTree, parse: Parse): SyntaxTree {
  if (!tree.hasErrors) return tree
  const members = readLayout(tree)
  const damage = brokenBlocks(tree, members)
  if (damage === 0) return tree
  const { source } = tree
  // A file's first line can be what makes the rest code at all.
  const before = /^<\?php\b/.test(source) ? '<?php\n' : ''
  const pieces = members.flatMap((member) =>
    cutOut(member, source, { before: member.start === 0 ? '' : before, after: '', errors: 0 }, parse),
  )
  const rest = parse(
    blankOut(
      source,
      pieces.map(({ member }) => member),
    ),
  )
  const joined = joinTrees(source, rest, pieces)
  return brokenBlocks(joined, members) < damage ? joined : tree
}

/** The smallest members within this one that hold its errors. */
function cutOut(member: Member, source: string, surroundings: Surroundings, parse: Parse): Piece[] {
  const { before, after } = surroundings
  const { start, end, bodies } = member
  const tree = parse(before + source.slice(start, end) + after)
  if (!tree.hasErrors || (surroundings.errors > 0 && unreadTokens(tree) <= surroundings.errors)) return []
  const whole = [{ member, tree, offset: before.length }]
  if (bodies.length === 0 || bodies.length > MAX_BODIES || isWellFormed(tree)) return whole
  const shell = (from: number, to: number): string => withoutBodies(source, bodies, { start: from, end: to })
  const emptied = parse(before + shell(start, end) + after)
  if (!isWellFormed(emptied)) return whole
  return bodies.flatMap((body) => {
    const around = {
      before: before + shell(start, body.start),
      after: shell(body.end, end) + after,
      errors: unreadTokens(emptied),
    }
    return body.members.flatMap((inner) => cutOut(inner, source, around, parse))
  })
}

function withoutBodies(source: string, bodies: Body[], { start, end }: Range): string {
  const within = bodies.filter((body) => body.start > start && body.end < end)
  return stretchesBetween(within, { start, end })
    .map((kept) => source.slice(kept.start, kept.end))
    .join('')
}

/** The source with spaces where the members were. */
function blankOut(source: string, members: Member[]): string {
  return stretchesBetween(members, { start: 0, end: source.length })
    .map(({ start, end }, index) => {
      const gap = source.slice(end, members[index]?.end ?? end)
      return source.slice(start, end) + gap.replace(/[^\n]/g, ' ')
    })
    .join('')
}

const stretchesBetween = (gaps: Range[], whole: Range): Range[] =>
  [...gaps, undefined].map((gap, index) => ({
    start: gaps[index - 1]?.end ?? whole.start,
    end: gap?.start ?? whole.end,
  }))

const isWellFormed = (tree: SyntaxTree): boolean =>
  !tree.hasErrors || brokenBlocks(tree, readLayout(tree)) === 0

/** Counts the blocks that the tree lacks, or ends elsewhere than the layout does. */
function brokenBlocks({ nodes }: SyntaxTree, members: Member[]): number {
  const marks = nodes.filter((node) => !node.isNamed && is(node, ...BLOCK_MARKS, '|}'))
  const strays = marks.filter(({ parent, start, end }) => is(parent, 'ERROR') || start === end)
  const closers = new Map(marks.map((mark) => [mark.start, mark]))
  const brokenIn = (member: Member): number =>
    sumBy(
      member.bodies,
      (body) => Number(!closes(closers.get(body.closer), body)) + sumBy(body.members, brokenIn),
    )
  return strays.length + sumBy(members, brokenIn)
}

const closes = (mark: MaybeNode, { openingLine }: Body): boolean =>
  mark?.parent?.children.some(({ startLine }) => startLine === openingLine) === true

/** How much of a tree the parser could not read: the tokens that it stepped over, and those that it made up. */
export const unreadTokens = ({ nodes }: SyntaxTree): number =>
  sumBy(nodes, (node) => {
    if (node.kind === 'ERROR') return 1 + node.children.length
    return Number(node.start === node.end && node.parent !== undefined)
  })
