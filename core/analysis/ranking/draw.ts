/** Draws two functions for a blind vote. */
import { groupBy, unique } from '../../model/collections.ts'
import { lineCountOf, type Span } from '../../model/span.ts'
import { votesMissing } from './votes.ts'

/** Gives a number from 0 up to 1, as `Math.random` does. */
export type Random = () => number

export interface Candidate extends Span {
  language: string
  isTest: boolean
  /** Its lines of code, as the ruler counts them. */
  size: number
}

/** A function's language, and its length on the screen. */
export interface Build {
  language: string
  lines: number
}

export interface Contender<Item> {
  votes: number
  /** Those of its candidates, each once. */
  builds: Build[]
  /** Asked only of the two that are drawn. */
  candidates: () => Item[]
}

const DRAWN_LINES = { least: 2, most: 200 }
const TELLING = { leastSize: 5, mostLines: 60 }
/** The longer may have a quarter more lines than the shorter, and one besides. */
const LENGTH_TOLERANCE = 1.25

export const isDrawable = (span: Span): boolean =>
  lineCountOf(span) >= DRAWN_LINES.least && lineCountOf(span) <= DRAWN_LINES.most

/** Enough to judge, short enough to read at a glance, and not mostly a docstring or nested functions. */
const isTelling = (candidate: Candidate): boolean =>
  lineCountOf(candidate) <= TELLING.mostLines &&
  candidate.size >= Math.max(TELLING.leastSize, lineCountOf(candidate) / 2)

const buildOf = (candidate: Candidate): Build => ({
  language: candidate.language,
  lines: lineCountOf(candidate),
})

export const buildsOf = (candidates: Candidate[]): Build[] =>
  [...groupBy(candidates, ({ language }) => language)].flatMap(([language, group]) =>
    unique(group.map(lineCountOf)).map((lines) => ({ language, lines })),
  )

const areAlike = (a: Build, b: Build): boolean =>
  Math.max(a.lines, b.lines) <= Math.min(a.lines, b.lines) * LENGTH_TOLERANCE + 1 && a.language === b.language

export const canMeet = (a: { builds: Build[] }, b: { builds: Build[] }): boolean =>
  a !== b && a.builds.some((build) => b.builds.some((other) => areAlike(build, other)))

/**
 * Two functions from two contenders, on sides chosen by a coin. Undefined when no two can meet.
 * Contenders short of votes are likelier, and so are functions that are telling and not yet seen.
 */
export function drawPair<Item extends Candidate>(
  contenders: Contender<Item>[],
  isSeen: (item: Item) => boolean,
  random: Random,
): [Item, Item] | undefined {
  // Sorting by random ^ (1 / weight) draws by weight, without replacement.
  const order = contenders
    .map((contender) => ({ contender, key: random() ** (1 / (1 + votesMissing(contender))) }))
    .sort((a, b) => b.key - a.key)
    .map(({ contender }) => contender)
  for (const first of order) {
    const second = order.find((other) => canMeet(first, other))
    const pair = second && bestMatch(first.candidates(), second.candidates(), isSeen, random)
    if (pair) return random() < 0.5 ? pair : [pair[1], pair[0]]
  }
  return undefined
}

function bestMatch<Item extends Candidate>(
  firsts: Item[],
  seconds: Item[],
  isSeen: (item: Item) => boolean,
  random: Random,
): [Item, Item] | undefined {
  const isFresh = (item: Item): boolean => !isSeen(item)
  const preferences = [(item: Item) => isTelling(item) && isFresh(item), isTelling, isFresh, () => true]
  for (const isWanted of preferences) {
    const pair = match(firsts.filter(isWanted), seconds.filter(isWanted), random)
    if (pair) return pair
  }
  return undefined
}

function match<Item extends Candidate>(
  firsts: Item[],
  seconds: Item[],
  random: Random,
): [Item, Item] | undefined {
  const pickAlike = (items: Item[], builds: Build[]): Item | undefined => {
    const alike = items.filter((item) => builds.some((build) => areAlike(build, buildOf(item))))
    return alike[Math.floor(random() * alike.length)]
  }
  const first = pickAlike(firsts, buildsOf(seconds))
  if (!first) return undefined
  // Tests are written to other standards, so a test meets a test where it can.
  const peers = seconds.filter(({ isTest }) => isTest === first.isTest)
  const second = pickAlike(peers, [buildOf(first)]) ?? pickAlike(seconds, [buildOf(first)])
  return second && [first, second]
}
