/** Finds the commits behind a scan's priorities and alerts. */
import { causeKey, type Causes } from '../../core/analysis/causes/cause.ts'
import {
  copiesProbe,
  functionProbe,
  isTangledBy,
  probeFor,
  type Probe,
} from '../../core/analysis/causes/probes.ts'
import type { Candidate } from '../../core/analysis/priorities/candidates.ts'
import type { Alert } from '../../core/detectors/alerts.ts'
import { DETECTORS } from '../../core/detectors/index.ts'
import { streaksOf } from '../../core/detectors/streaks.ts'
import { isTangledAt } from '../../core/detectors/topics.ts'
import { unique } from '../../core/model/collections.ts'
import type { Contents } from '../../core/model/files.ts'
import { NO_FILTERS, type Filters } from '../../core/select/filters.ts'
import type { Series } from '../../core/track/series.ts'
import { seriesOf } from '../../core/track/series.ts'
import { findCause } from '../jobs/bisect.ts'
import type { Measurer } from '../jobs/measurer.ts'
import type { GitHistory } from '../sources/git/history.ts'
import { thresholdsOf, type StoredScan } from './stored-scan.ts'

/** Where to look for one cause: after the commit `from`, or from the start, and up to `to`. */
export interface Quest {
  key: string
  from: string | undefined
  to: string
  probe: () => Probe | undefined
  reading: StoredScan
  filters: Filters
}

export async function findCauses(history: GitHistory, measurer: Measurer, quests: Quest[]): Promise<Causes> {
  const revisions = history.revisions()
  const positions = new Map(revisions.map(({ id }, position) => [id, position]))
  const after = (commit: string | undefined): number => (positions.get(commit ?? '') ?? -1) + 1
  const causes: Causes = {}
  for (const [done, quest] of quests.entries()) {
    const probe = quest.probe()
    const progress = { phase: 'causes', done, total: quests.length } as const
    const read = (contents: Contents): Series => seriesOf([contents], quest.reading).filter(quest.filters)
    const line = revisions.slice(after(quest.from), after(quest.to))
    const cause = probe && (await findCause({ history, measurer, progress, read, probe }, line))
    const { frames } = quest.reading.series()
    const holder = frames.find(({ commit }) => after(commit) >= after(cause?.landedIn))
    causes[quest.key] = cause && { ...cause, sample: holder?.index ?? frames.length }
  }
  return causes
}

export function alertQuest(stored: StoredScan, alert: Alert, filters: Filters): Quest {
  const { reads } = DETECTORS[alert.kind]
  const reading = reads.startsWith('code') ? stored.code(filters) : stored
  const start = reads === 'recent' ? reading.seriesFrom('recent')?.frames[0] : reading.frame(alert.from)
  return {
    key: causeKey(alert),
    from: start?.commit,
    to: reading.frame(alert.opened).commit,
    probe: () =>
      probeFor(
        alert,
        reading.series(reads === 'code' ? NO_FILTERS : filters).comparable(),
        thresholdsOf(stored.scan),
      ),
    reading,
    filters: reads === 'code' ? NO_FILTERS : filters,
  }
}

/** A problem that the first sample had already is sought in all the history before it. */
export function priorityQuest(stored: StoredScan, { id, kind, places }: Candidate): Quest {
  const reading = stored.code()
  const [series, last] = [reading.series(), reading.frame()]
  const quest = { key: id, reading, filters: NO_FILTERS, from: undefined, to: last.commit }
  if (kind === 'copies') return { ...quest, probe: () => copiesProbe(series, last, places, 2) }
  const [{ path, startLine, endLine }] = places
  const limit = thresholdsOf(stored.scan).complexity
  const { readings = [] } =
    series.functionTracks().find((track) => {
      const version = track.readings.at(-1)?.version
      return version?.startLine === startLine && version.endLine === endLine && version.file.path === path
    }) ?? {}
  const streak = streaksOf(readings, (one) => isTangledAt(one, limit)).at(-1)
  const { index = 1, version } = streak?.during[0] ?? {}
  const paths = unique([version, streak?.before?.version].flatMap((one) => one?.file.path ?? []))
  return {
    ...quest,
    from: series.frames[index - 2]?.commit,
    to: reading.frame(index).commit,
    probe: () => version && functionProbe(version, paths, isTangledBy(limit)),
  }
}
