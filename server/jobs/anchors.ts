/** The commits that are scored beside the samples. */
import { weekBounds } from '../../core/analysis/trajectory/weeks.ts'
import { steadyTimes } from '../../core/select/sampling.ts'
import type { Anchor } from '../../db/scans.ts'
import type { GitRevision } from '../sources/git/history.ts'
import type { Plan } from './plan.ts'

export interface PlannedAnchor {
  name: Anchor
  /** Undefined stands for the time before there was any code. */
  revision: GitRevision | undefined
  /** The source-changing commits since the anchor before it. */
  commits: number | null
}

/** With few commits since agents arrived, the time before them is still taken long enough for a rate. */
const LEAST_COMMITS_BEFORE = 50

export function anchorsOf(
  plan: Plan,
  isTruncated: boolean,
  hasAgentsDate: boolean,
): { anchors: PlannedAnchor[]; commitsSinceAgents: number } {
  const { revisionsToEnd: revisions, arrivalAt, changesSource } = plan
  const times = steadyTimes(revisions)
  const [startMs = 0] = weekBounds(times.at(-1) ?? 0)
  const recent = revisions[times.findLastIndex((ms) => ms <= startMs)]
  const anchors: PlannedAnchor[] =
    recent || !isTruncated ? [{ name: 'recent', revision: recent, commits: null }] : []
  if (!hasAgentsDate) return { anchors, commitsSinceAgents: 0 }
  const split = arrivalAt < 0 ? revisions.length : arrivalAt
  const commitsSinceAgents = revisions.slice(split).filter(changesSource).length
  const before = revisions
    .slice(0, split)
    .filter(changesSource)
    .slice(-Math.max(commitsSinceAgents, LEAST_COMMITS_BEFORE) - 1)
  if (before.length > 0)
    anchors.push(
      { name: 'before-agents', revision: before[0], commits: null },
      { name: 'at-agents', revision: before.at(-1), commits: before.length - 1 },
    )
  return { anchors, commitsSinceAgents }
}
