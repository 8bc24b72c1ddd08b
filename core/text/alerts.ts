import { alertKey, type Culprit } from '../analysis/ledger/culprits.ts'
import type { Sample } from '../analysis/trajectory/samples.ts'
import type { Alert } from '../detectors/alerts.ts'
import type { Sentences } from '../detectors/detector.ts'
import { DETECTORS } from '../detectors/index.ts'
import { isoDate, plural, shortCommit } from '../model/format.ts'

export interface ShownAlert extends Alert, Pick<Sentences, 'message' | 'nextStep'> {
  key: string
  title: string
  /** When it opened, worsened and ended. */
  story: string
}

/** The one place where an alert becomes sentences. Its detector holds the wording. */
export const sentencesOf = (alert: Alert): Sentences =>
  DETECTORS[alert.kind].describe({ ...alert, status: alert.status === 'dismissed' ? 'open' : alert.status })

export function showAlert(alert: Alert, samples: Sample[]): ShownAlert {
  const { message, nextStep } = sentencesOf(alert)
  return {
    ...alert,
    key: alertKey(alert),
    title: DETECTORS[alert.kind].title,
    message,
    nextStep,
    story: storyOf(alert, samples),
  }
}

/** With a culprit, it names that commit in place of the samples around it. */
export function storyOf(
  { status, opened, worsened, resolved }: Alert,
  samples: Sample[],
  culprit?: Culprit,
): string {
  const dateOf = (commit: Culprit | undefined): string => isoDate(commit?.committedAtMs ?? 0)
  const start = culprit ? { ...culprit, commits: 1 } : samples[opened - 1]
  const { commit = '', commits = 1 } = start ?? {}
  const within = commits && commits > 1 ? `somewhere in these ${plural(commits, 'commit')} up to` : 'in'
  const worse = worsened.length === 1 ? 'on' : `${worsened.length} times, last on`
  return [
    `${status === 'event' ? 'Happened' : 'Opened'} ${dateOf(start)}, ${within} ${shortCommit(commit)}.`,
    ...worsened.slice(-1).map((index) => `Worse ${worse} ${dateOf(samples[index - 1])}.`),
    ...(resolved ? [`Resolved ${dateOf(samples[resolved - 1])}.`] : []),
  ].join(' ')
}
