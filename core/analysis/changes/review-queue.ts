/** What to refactor at one sample, whether or not it is new. */
import { directiveOn, type ConfigSilencer } from '../../detectors/silences.ts'
import { LANGUAGES } from '../../facts/languages/index.ts'
import type { Facts } from '../../facts/measure/facts.ts'
import type { RuleHit } from '../../facts/measure/hits.ts'
import { groupBy } from '../../model/collections.ts'
import { CC_LIMIT, isHighComplexity, massOf, type Totals } from '../../model/counts.ts'
import { type Place, type ScoredFile } from '../../model/files.ts'
import type { Span } from '../../model/span.ts'
import { raisesAlerts, type Filters } from '../../select/filters.ts'
import { stateAt, type FunctionHistory, type FunctionState } from '../../track/function-history.ts'
import { Series, type Frame } from '../../track/series.ts'

type PlacedSpan = Place & Span

/** A sample's clones and advice, for every file. Filters only hide some. */
export interface ReviewItems {
  clones: { acrossFiles: boolean; lines: number; copies: PlacedSpan[] }[]
  advice: (PlacedSpan & Pick<RuleHit, 'rule' | 'twin'>)[]
}

export interface ReviewQueue {
  erosion: number | null
  /** By mass. Each has what erosion would be with its CC at the limit, or null if it adds nothing to that now. */
  functions: (FunctionState & { erosionIfSimplified: number | null; history: FunctionHistory })[]
  /** By the lines of all their copies. */
  clones: (ReviewItems['clones'][number] & { count: number })[]
  /** By how often the rule fires. */
  advice: { rule: string; language: string; count: number; hits: PlacedSpan[] }[]
}

export const LISTED = 50

/** Spelled out, since a spread makes objects that take several times the memory. */
const placed = ({ path, language, isTest, role }: ScoredFile, { startLine, endLine }: Span): PlacedSpan => ({
  path,
  language,
  isTest,
  role,
  startLine,
  endLine,
})

export const adviceIn = (file: ScoredFile, { hits }: Facts): ReviewItems['advice'] =>
  hits
    .filter(({ advice }) => advice)
    .map((hit) => Object.assign(placed(file, hit), { rule: hit.rule }, hit.twin && { twin: hit.twin }))

/** What the team has said no to is left out. */
export function reviewItemsOf(series: Series, frame: Frame, silencer: ConfigSilencer): ReviewItems {
  const isSilenced = (name: string, file: ScoredFile, span: Span): boolean =>
    (directiveOn(series.factsOf(file).directives, name, span) ?? silencer(name, file.path)) !== undefined
  return {
    clones: series.cloneGroups(frame).map(({ acrossFiles, lines, copies }) => ({
      acrossFiles,
      lines,
      copies: copies
        .filter((copy) => !isSilenced('third-copy', copy.file, copy))
        .map((copy) => placed(copy.file, copy)),
    })),
    advice: frame.files.flatMap((file) =>
      adviceIn(file, series.factsOf(file)).filter((hit) => !isSilenced(hit.rule, file, hit)),
    ),
  }
}

const BOOKS = new Map(
  LANGUAGES.map(({ id, rules }) => [id, LANGUAGES.findIndex((first) => first.rules === rules)]),
)

/** Languages that share a book, as JavaScript and TypeScript do, have one rule between them. */
const ruleOf = ({ language, rule }: ReviewItems['advice'][number]): string => `${BOOKS.get(language)} ${rule}`

/** The frame has been through the filters. The histories and the items have not. */
export function reviewQueueOf(
  { index, files, totals, scores }: Frame,
  histories: FunctionHistory[],
  items: ReviewItems,
  filters: Filters,
): ReviewQueue {
  const isShown = (place: Place): boolean => raisesAlerts(filters, place)
  const counted = new Set(files.map(({ path }) => path))
  const functions = histories.flatMap((history) => {
    const state = stateAt(history, index)
    return state && isShown(state)
      ? [
          {
            ...state,
            erosionIfSimplified: counted.has(state.path) ? erosionWithout(state, totals) : null,
            history,
          },
        ]
      : []
  })
  const advice = Array.from(groupBy(items.advice.filter(isShown), ruleOf).values(), (hits) => ({
    rule: hits[0].rule,
    language: hits[0].language,
    count: hits.length,
    hits: hits.slice(0, LISTED),
  }))
  return {
    erosion: scores.erosion,
    functions: functions.sort((a, b) => massOf(b) - massOf(a)).slice(0, LISTED),
    clones: largestClones(items.clones, isShown),
    advice: advice.sort((a, b) => b.count - a.count),
  }
}

function erosionWithout(state: FunctionState, totals: Totals): number | null {
  if (!isHighComplexity(state)) return null
  const totalMass = totals.totalMass - massOf(state) + massOf({ cc: CC_LIMIT, size: state.size })
  return Math.max(totals.highCcMass - massOf(state), 0) / totalMass
}

/** A group that lies wholly inside one that is listed already is the same code again. */
function largestClones(
  groups: ReviewItems['clones'],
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
