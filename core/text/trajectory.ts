/** A trajectory or its summary with all its sentences, as routes, exports and pages get it. */
import { causeKey, type Causes } from '../analysis/causes/cause.ts'
import { standingOf, type Standing } from '../analysis/panels/standing.ts'
import type { Outline, Summary, Trajectory } from '../analysis/trajectory/trajectory.ts'
import type { Warning } from '../analysis/trajectory/warnings.ts'
import { sentencesOf, showAlert, type ShownAlert } from './alerts.ts'
import { describeRank } from './panels.ts'
import type { Verdict } from './verdict.ts'
import { indicativeBecause, verdictOf } from './verdict.ts'
import { describeWarning, type ShownWarning } from './warnings.ts'

interface Words {
  /** The parts of `answer` as one text. */
  verdict: string
  answer: Verdict & { rank: string }
  /** Why the grade is only indicative. */
  indicative: string[]
  warnings: ShownWarning[]
  standing: Standing | null
}

export type ShownTrajectory = Omit<Trajectory, 'warnings' | 'alerts'> & Words & { alerts: ShownAlert[] }

export type ShownSummary = Omit<Summary, 'warnings' | 'topAlerts'> &
  Words & { topAlerts: Pick<ShownAlert, 'kind' | 'place' | 'message'>[] }

function wordsOf(outline: Outline, more: Warning[]): Words {
  const answer = {
    ...verdictOf(outline),
    rank: outline.ruler === 'review' ? (describeRank(outline) ?? '') : '',
  }
  return {
    verdict: Object.values(answer).filter(Boolean).join(' '),
    answer,
    indicative: indicativeBecause(outline),
    warnings: [...more, ...outline.warnings].map(describeWarning),
    standing: standingOf(outline),
  }
}

/** `more` are the warnings on the scan itself. */
export const showTrajectory = (
  trajectory: Trajectory,
  more: Warning[] = [],
  causes: Causes = {},
): ShownTrajectory => ({
  ...trajectory,
  ...wordsOf(trajectory, more),
  alerts: trajectory.alerts.map((alert) => showAlert(alert, trajectory.samples, causes[causeKey(alert)])),
})

export const showSummary = (summary: Summary, more: Warning[]): ShownSummary => ({
  ...summary,
  ...wordsOf(summary, more),
  topAlerts: summary.topAlerts.map((alert) => ({
    kind: alert.kind,
    place: alert.place,
    message: sentencesOf(alert).message,
  })),
})
