import type { Culprit } from '../analysis/ledger/culprits.ts'
import type { Sample } from '../analysis/trajectory/samples.ts'
import type { Alert } from '../detectors/alerts.ts'
import type { Excerpt } from '../detectors/detector.ts'
import { DETECTORS } from '../detectors/index.ts'
import { unique } from '../model/collections.ts'
import { shortCommit } from '../model/format.ts'
import { linesUrl, type Site } from '../model/links.ts'
import { sentencesOf, storyOf } from './alerts.ts'
import { escapeMarkdown, inlineCode } from './markdown.ts'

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
    const commit = samples[excerpt.index - 1]?.commit ?? ''
    const label = inlineCode(`${excerpt.path}:${excerpt.startLine}-${excerpt.endLine}`)
    return `  - ${site ? `[${label}](${linesUrl(site, commit, excerpt.path, excerpt)})` : label} at ${shortCommit(commit)}`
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
  const causes = alerts
    .flatMap((alert) => culpritOf(alert) ?? [])
    .map(
      ({ commit, subject }) =>
        `Commit ${shortCommit(commit)} added the most to it: ${escapeMarkdown(subject)}`,
    )
  return `${[title, ...alerts.map(section), 'Keep the behaviour as it is, and the tests passing.', ...unique(causes)].join('\n\n')}\n`
}
