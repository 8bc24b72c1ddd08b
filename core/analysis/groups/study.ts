/** Groups of scans side by side: each in figures, and whether they differ. */
import { groupBy, median, recordOf } from '../../model/collections.ts'
import { METRIC_IDS, RATIO_IDS, type RatioId } from '../../rulers/metrics/index.ts'
import { deviationOf, meanOf } from '../../rulers/panels/statistics.ts'
import type { Summary } from '../trajectory/trajectory.ts'
import { LEAST_TO_TEST } from './least.ts'
import { cliffsDelta, mannWhitneyP } from './rank-tests.ts'

export type Member = Pick<Summary, 'trends' | 'points'> & { group: string | null }

interface Figure {
  name: string
  valueOf: (member: Member) => number | null
  /** What tells whether it rose. */
  changeOf: (member: Member) => number | null
}

export const UNGROUPED = 'all'

/** Figures are taken as they are exported, so that the exported ones give the same statistics anywhere. */
const exported = (value: number | null): number | null => (value === null ? null : Number(value.toFixed(6)))

export const FIGURES: Figure[] = (['now', 'slope', 'growth'] as const).flatMap((part) =>
  METRIC_IDS.map((id): Figure => {
    const valueOf: Figure['valueOf'] = ({ trends }) => exported(trends[id][part])
    const gainOf: Figure['changeOf'] = ({ trends, points }) => {
      const { first, last } = trends[id]
      return first === null || last === null || points.length < 2 ? null : last - first
    }
    return part === 'now'
      ? { name: id, valueOf, changeOf: gainOf }
      : { name: `${id}_${part}`, valueOf, changeOf: valueOf }
  }),
)

export interface GroupFigure {
  group: string
  figure: string
  n: number
  mean: number | null
  sd: number | null
  median: number | null
  /** The share that ended above its start. Of a slope or a growth, the share above 0. */
  rose: number | null
}

export interface Difference {
  group: string
  other: string
  figure: string
  /** All are null with too few. */
  p: number | null
  delta: number | null
  low: number | null
  high: number | null
}

/** A group's median at one progress, and its middle half. */
export interface Quartiles {
  progress: number
  low: number
  median: number
  high: number
}

export interface Study {
  groups: { name: string; size: number; courses: Record<RatioId, Quartiles[]> }[]
  figures: GroupFigure[]
  differences: Difference[]
}

export function groupNameOf({ group }: Member, members: Member[]): string {
  return group ?? (members.some((other) => other.group !== null) ? 'no group' : UNGROUPED)
}

export function studyOf(members: Member[]): Study {
  const groups = [...groupBy(members, (member) => groupNameOf(member, members))]
  const known = (some: Member[], read: Figure['valueOf']): number[] =>
    some.flatMap((member) => read(member) ?? [])
  const pairs = groups.flatMap((one, position) =>
    groups.slice(position + 1).map((other) => [one, other] as const),
  )
  return {
    groups: groups.map(([name, some]) => ({
      name,
      size: some.length,
      courses: recordOf(RATIO_IDS, (id) => courseOf(some, id)),
    })),
    figures: groups.flatMap(([group, some]) =>
      FIGURES.map(({ name, valueOf, changeOf }) => ({
        group,
        figure: name,
        ...describe(known(some, valueOf), known(some, changeOf)),
      })),
    ),
    differences: pairs.flatMap(([[group, first], [other, second]]) =>
      FIGURES.map(({ name, valueOf }) => ({
        group,
        other,
        figure: name,
        ...test(known(first, valueOf), known(second, valueOf)),
      })),
    ),
  }
}

const describe = (values: number[], changes: number[]): Omit<GroupFigure, 'group' | 'figure'> => ({
  n: values.length,
  mean: values.length > 0 ? meanOf(values) : null,
  sd: values.length > 1 ? deviationOf(values) : null,
  median: values.length > 0 ? median(values) : null,
  rose: changes.length > 0 ? meanOf(changes.map((change) => Number(change > 0))) : null,
})

const test = (first: number[], second: number[]): Pick<Difference, 'p' | 'delta' | 'low' | 'high'> =>
  Math.min(first.length, second.length) < LEAST_TO_TEST
    ? { p: null, delta: null, low: null, high: null }
    : { p: mannWhitneyP(first, second), ...cliffsDelta(first, second) }

const STEPS = 20

/** Scans have different numbers of samples, so each is read between its own at the same progress. */
function courseOf(members: Member[], id: RatioId): Quartiles[] {
  const lines = members.map(({ points }) => points.map((point) => (point.isComparable ? point[id] : null)))
  return Array.from({ length: STEPS + 1 }, (_, step) => step / STEPS).flatMap((progress) => {
    const values = lines.flatMap((line) => valueAt(line, progress) ?? []).sort((a, b) => a - b)
    const [low = null, middle = null, high = null] = [0.25, 0.5, 0.75].map((share) => valueAt(values, share))
    return low === null || middle === null || high === null ? [] : { progress, low, median: middle, high }
  })
}

/** Between the two nearest values. Of sorted ones, that is a quantile. */
function valueAt(values: (number | null)[], share: number): number | null {
  const at = share * (values.length - 1)
  const [below = null, above = null] = [values[Math.floor(at)], values[Math.ceil(at)]]
  return below === null || above === null ? null : below + (above - below) * (at % 1)
}
