import type { Cause } from '../analysis/causes/cause.ts'
import { alertKey, type Culprit } from '../analysis/ledger/culprits.ts'
import type { Sample } from '../analysis/trajectory/samples.ts'
import type { Alert } from '../detectors/alerts.ts'
import type { Excerpt, Sentences } from '../detectors/detector.ts'
import { DETECTORS } from '../detectors/index.ts'
import { unique } from '../model/collections.ts'
import { shortCommit, whenOf } from '../model/format.ts'
import { linesUrl, type Site } from '../model/links.ts'
import { escapeMarkdown, inlineCode } from './markdown.ts'

export interface ShownAlert extends Alert, Pick<Sentences, 'message' | 'nextStep'> {
  key: string
  title: string
  /** When it opened, worsened and ended. */
  story: string
  /** Null until it has been looked for. */
  cause: Cause | null
  /** How often its function was edited. Only a page of alerts says. */
  edited?: string
}

/** The one place where an alert becomes sentences. Its detector holds the wording. */
export const sentencesOf = (alert: Alert): Sentences =>
  DETECTORS[alert.kind].describe({ ...alert, status: alert.status === 'dismissed' ? 'open' : alert.status })

export function showAlert(alert: Alert, samples: Sample[], cause?: Cause): ShownAlert {
  const { message, nextStep } = sentencesOf(alert)
  const { title } = DETECTORS[alert.kind]
  return {
    ...alert,
    key: alertKey(alert),
    title,
    message,
    nextStep,
    story: storyOf(alert, samples, cause),
    cause: cause ?? null,
  }
}

const dateOf = (commit: Culprit | undefined): string => (commit ? whenOf(commit) : '')

function describeStart(start: Culprit & Pick<Sample, 'commits'>, verb: string): string {
  if (!start.commit) return `${verb} in ${start.subject}.`
  const [date, commit] = [dateOf(start), shortCommit(start.commit)]
  return (start.commits ?? 1) <= 1 ? `${verb} ${date}, in ${commit}.` : `First seen ${date}, at ${commit}.`
}

/** With a culprit, it names that commit in place of the samples around it. */
export function storyOf(alert: Alert, samples: Sample[], culprit?: Culprit): string {
  const { status, opened, worsened, resolved } = alert
  const start = culprit ? { ...culprit, commits: 1 } : samples[opened - 1]
  const worse = worsened.length === 1 ? 'on' : `${worsened.length} times, last on`
  return [
    ...(start ? [describeStart(start, status === 'event' ? 'Happened' : 'Opened')] : []),
    ...worsened.slice(-1).map((index) => `Worse ${worse} ${dateOf(samples[index - 1])}.`),
    ...(resolved ? [`Resolved ${dateOf(samples[resolved - 1])}.`] : []),
  ].join(' ')
}

/** One piece of work, written so that a colleague or a coding agent can start on it with nothing else. */
export function briefOf(
  alerts: [Alert, ...Alert[]],
  samples: Sample[],
  culpritOf: (alert: Alert) => Culprit | undefined,
  repoName: string,
  site: Site | null,
): string {
  const [{ name, place }] = alerts
  const where = (excerpt: Excerpt): string => {
    const { commit = '', subject = '' } = samples[excerpt.index - 1] ?? {}
    const label = inlineCode(`${excerpt.path}:${excerpt.startLine}-${excerpt.endLine}`)
    return `  - ${site ? `[${label}](${linesUrl(site, commit, excerpt.path, excerpt)})` : label} at ${shortCommit(commit) || escapeMarkdown(subject)}`
  }
  const section = (alert: Alert): string =>
    [
      `### ${DETECTORS[alert.kind].title} (${alert.status})`,
      '',
      escapeMarkdown(sentencesOf(alert).message),
      '',
      `- Story: ${storyOf(alert, samples, culpritOf(alert))}`,
      ...(alert.excerpts.length > 0 ? ['- Code:', ...alert.excerpts.map(where)] : []),
      `- Next step: ${escapeMarkdown(sentencesOf(alert).nextStep)}`,
    ].join('\n')
  const title = `## ${inlineCode(name)} in ${place ? `${inlineCode(place.path)}, ` : ''}${escapeMarkdown(repoName)}`
  const blame = ({ commit, subject }: Culprit): string =>
    `Commit ${shortCommit(commit)} brought it in: ${escapeMarkdown(subject)}`
  const causes = alerts.flatMap((alert) => culpritOf(alert) ?? []).map(blame)
  return `${[title, ...alerts.map(section), 'Keep the behaviour as it is, and the tests passing.', ...unique(causes)].join('\n\n')}\n`
}
