import type { Sample } from '../analysis/trajectory/samples.ts'
import { ALERT_TITLES, type Alert, type Excerpt } from '../detectors/alert.ts'
import { isoDate, plural, shortCommit } from '../model/format.ts'
import { linesUrl, type Site } from '../model/links.ts'
import { escapeMarkdown, inlineCode } from './markdown.ts'

/** One piece of work, written so that a colleague or a coding agent can start on it with nothing else. */
export function briefOf(
  alerts: [Alert, ...Alert[]],
  samples: Sample[],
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
      `### ${ALERT_TITLES[alert.kind]} (${alert.status})`,
      '',
      escapeMarkdown(alert.message),
      '',
      `- Story: ${storyOf(alert, samples)}`,
      ...(alert.excerpts.length > 0 ? ['- Code:', ...alert.excerpts.map(where)] : []),
      `- Next step: ${escapeMarkdown(alert.nextStep)}`,
    ].join('\n')
  const title = `## ${inlineCode(name)} in ${place ? `${inlineCode(place.path)}, ` : ''}${escapeMarkdown(repoName)}`
  return `${[title, ...alerts.map(section), 'Keep the behaviour as it is, and the tests passing.'].join('\n\n')}\n`
}

export function storyOf({ status, opened, worsened, resolved }: Alert, samples: Sample[]): string {
  const dateOf = (index: number): string => isoDate(samples[index - 1]?.committedAtMs ?? 0)
  const { commit = '', commits = 1 } = samples[opened - 1] ?? {}
  const within = commits && commits > 1 ? `somewhere in these ${plural(commits, 'commit')} up to` : 'in'
  const lastWorse = worsened.at(-1)
  return [
    `${status === 'event' ? 'Happened' : 'Opened'} ${dateOf(opened)}, ${within} ${shortCommit(commit)}.`,
    lastWorse &&
      `Worse ${worsened.length === 1 ? 'on' : `${worsened.length} times, last on`} ${dateOf(lastWorse)}.`,
    resolved && `Resolved ${dateOf(resolved)}.`,
  ]
    .filter(Boolean)
    .join(' ')
}
