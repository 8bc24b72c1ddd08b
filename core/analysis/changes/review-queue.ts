/** What to refactor at one sample, whether or not it is new. */
import { groupBy } from '../../model/collections.ts'
import { CC_LIMIT, erosionOf, isHighComplexity, massOf, sumCounts, type Counts } from '../../model/counts.ts'
import type { FactsOf, Place, ScoredFile, Stage } from '../../model/files.ts'
import type { Span } from '../../model/span.ts'
import { passes, raisesAlerts, type Filters } from '../../select/filters.ts'
import type { CloneGroup } from '../../track/clones/groups.ts'
import { stateAt, type FunctionHistory, type FunctionState } from '../../track/function-history.ts'

type PlacedSpan = Place & Span

/** A sample's clones and advice, for every file. Filters only hide some. */
export interface Findings {
  clones: { acrossFiles: boolean; lines: number; copies: PlacedSpan[] }[]
  advice: (PlacedSpan & { rule: string })[]
}

export interface ReviewQueue {
  erosion: number | null
  /** By mass. Each has what erosion would be with its CC at the limit, or null if it is there already. */
  functions: (FunctionState & { erosionIfSimplified: number | null; history: FunctionHistory })[]
  /** By the lines of all their copies. */
  clones: (Findings['clones'][number] & { count: number })[]
  /** By how often the rule fires. */
  advice: { rule: string; language: string; count: number; hits: PlacedSpan[] }[]
}

const LISTED = 50

const placed = ({ path, language, isTest }: ScoredFile, { startLine, endLine }: Span): PlacedSpan => ({
  path,
  language,
  isTest,
  startLine,
  endLine,
})

export const findingsOf = (files: ScoredFile[], groups: CloneGroup[], factsOf: FactsOf): Findings => ({
  clones: groups.map(({ acrossFiles, lines, copies }) => ({
    acrossFiles,
    lines,
    copies: copies.map((copy) => placed(copy.file, copy)),
  })),
  advice: files.flatMap((file) =>
    factsOf(file)
      .hits.filter(({ advice }) => advice)
      .map((hit) => ({ ...placed(file, hit), rule: hit.rule })),
  ),
})

export function reviewQueueOf(
  { index, files }: Stage,
  histories: FunctionHistory[],
  findings: Findings,
  filters: Filters,
): ReviewQueue {
  const isShown = (place: Place): boolean => raisesAlerts(filters, place)
  const totals = sumCounts(files.filter((file) => passes(filters, file)).map(({ counts }) => counts))
  const functions = histories.flatMap((history) => {
    const state = stateAt(history, index)
    return state && isShown(state)
      ? [{ ...state, erosionIfSimplified: erosionWithout(state, totals), history }]
      : []
  })
  const advice = Array.from(
    groupBy(findings.advice.filter(isShown), ({ language, rule }) => `${language} ${rule}`).values(),
    (hits) => ({
      rule: hits[0].rule,
      language: hits[0].language,
      count: hits.length,
      hits: hits.slice(0, LISTED),
    }),
  )
  return {
    erosion: erosionOf(totals),
    functions: functions.sort((a, b) => massOf(b) - massOf(a)).slice(0, LISTED),
    clones: largestClones(findings.clones, isShown),
    advice: advice.sort((a, b) => b.count - a.count),
  }
}

function erosionWithout(state: FunctionState, totals: Counts): number | null {
  if (!isHighComplexity(state)) return null
  const totalMass = totals.totalMass - massOf(state) + massOf({ cc: CC_LIMIT, size: state.size })
  return Math.max(totals.highCcMass - massOf(state), 0) / totalMass
}

/** A group that lies wholly inside one that is listed already is the same code again. */
function largestClones(
  groups: Findings['clones'],
  isShown: (place: Place) => boolean,
): ReviewQueue['clones'] {
  const isInside = (copy: PlacedSpan, outer: PlacedSpan): boolean =>
    copy.path === outer.path && copy.startLine >= outer.startLine && copy.endLine <= outer.endLine
  const ranked = groups
    .map((group) => ({ ...group, copies: group.copies.filter(isShown) }))
    .filter(({ copies }) => copies.length > 1)
    .sort((a, b) => b.copies.length * b.lines - a.copies.length * a.lines)
  const listed: ReviewQueue['clones'] = []
  for (const group of ranked) {
    if (listed.length === LISTED) break
    const copies = group.copies.slice(0, LISTED)
    const isRepeat = listed.some((larger) =>
      copies.every((copy) => larger.copies.some((outer) => isInside(copy, outer))),
    )
    if (!isRepeat) listed.push({ ...group, copies, count: group.copies.length })
  }
  return listed
}
