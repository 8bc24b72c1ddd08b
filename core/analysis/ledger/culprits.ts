/** Ties an alert to the commits that opened it. */
import type { Alert } from '../../detectors/alerts.ts'
import { DETECTORS } from '../../detectors/index.ts'
import type { FactsOf } from '../../facts/measure/facts.ts'
import { maxBy, sumBy } from '../../model/collections.ts'
import { massOf } from '../../model/counts.ts'
import type { ScoredFile } from '../../model/files.ts'
import { METRICS } from '../../rulers/metrics/index.ts'
import type { Sample } from '../trajectory/samples.ts'
import { deltaOf, isPartial, type Change, type LedgerEntry } from './entry.ts'

/** The commit that added the most of what an alert is about. */
export type Culprit = Pick<LedgerEntry, 'commit' | 'committedAtMs' | 'subject'>

/** Names an alert within one scan, in an address too. */
export const alertKey = ({ kind, opened, place, name }: Alert): string =>
  [kind, opened, name, ...(place ? [`${place.path}:${place.line ?? 0}`] : [])].join(' ')

/** The commits after one sample up to another, those of merged branches too. */
export const commitsWithin = (samples: Sample[], from: number, to: number): number =>
  sumBy(samples.slice(from, to), ({ commits }) => commits ?? 0)

/** `entries` are those of the commits in which the alert opened. */
export function culpritAmong(
  entries: Omit<LedgerEntry, 'incoming' | 'previous'>[],
  blame: Blame,
): Culprit | undefined {
  const { harmOf } = blame
  const worst = maxBy(entries, harmOf)
  if (!worst || harmOf(worst) <= 0) return undefined
  // Where none of the merged commits did harm, it was done in the merge itself.
  return (
    culpritAmong(worst.merged ?? [], blame) ?? {
      commit: worst.commit,
      committedAtMs: worst.committedAtMs,
      subject: worst.subject,
    }
  )
}

/** How much of what an alert is about each commit added. */
export interface Blame {
  unit: string
  harmOf: (change: Change) => number
}

export function blameFor(alert: Alert, factsOf: FactsOf): Blame {
  if (alert.track !== null) return onFunction(alert, factsOf)
  if (alert.excerpts.length > 0) return onFiles(alert)
  const { numerator, unit } = DETECTORS[alert.kind].blames ?? METRICS[alert.metric]
  // Of a file past a limit, only the size is known.
  return {
    unit,
    harmOf: (entry) => (isPartial(entry) && numerator !== 'size' ? 0 : deltaOf(entry)[numerator]),
  }
}

/** The alert's subjects hold every path and name that the function had in a sample. */
function onFunction({ subjects }: Alert, factsOf: FactsOf): Blame {
  const known = new Set([...subjects.now, ...subjects.before])
  const hasHeldIt = (file: ScoredFile | undefined): file is ScoredFile =>
    file !== undefined && [...known].some((subject) => subject.startsWith(`function ${file.path} `))
  // The other side of a move is searched under the path that is known.
  const massIn = (file: ScoredFile | undefined, { path }: ScoredFile): number =>
    sumBy(file ? factsOf(file).functions : [], (one) =>
      known.has(`function ${path} ${one.name}`) ? massOf(one) : 0,
    )
  return {
    unit: 'mass in this function',
    harmOf: ({ edits }) =>
      sumBy(edits, ({ before, after }) => {
        const homes = [after, before].filter(hasHeldIt)
        const heaviest = (file: ScoredFile | undefined): number =>
          Math.max(0, ...homes.map((home) => massIn(file, home)))
        return heaviest(after) - heaviest(before)
      }),
  }
}

/** Copies and top-level code go by the files that hold them. */
function onFiles({ excerpts }: Alert): Blame {
  const paths = new Set(excerpts.map(({ path }) => path))
  return {
    unit: 'lines in these files',
    harmOf: ({ edits }) =>
      sumBy(edits, ({ after, linesAdded }) => (after && paths.has(after.path) ? linesAdded : 0)),
  }
}
