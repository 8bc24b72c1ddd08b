/** Ties an alert to the commits that opened it. */
import type { Alert } from '../../detectors/alerts.ts'
import { DETECTORS } from '../../detectors/index.ts'
import type { FactsOf } from '../../facts/measure/facts.ts'
import { sumBy } from '../../model/collections.ts'
import { massOf } from '../../model/counts.ts'
import type { ScoredFile } from '../../model/files.ts'
import { METRICS } from '../../rulers/metrics/index.ts'
import { deltaOf, isPartial, type LedgerEntry } from './entry.ts'

/** How much of what an alert is about each commit added. */
export interface Blame {
  unit: string
  harmOf: (entry: LedgerEntry) => number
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

/** Clones across files stay out of the ledger, so copies and top-level code go by the files that hold them. */
function onFiles({ excerpts }: Alert): Blame {
  const paths = new Set(excerpts.map(({ path }) => path))
  return {
    unit: 'lines in these files',
    harmOf: ({ edits }) =>
      sumBy(edits, ({ after, linesAdded }) => (after && paths.has(after.path) ? linesAdded : 0)),
  }
}
