/** Where a scan stands in its panel, and why it can be held against one only loosely. */
import { panelsFor } from '../analysis/panels/reference.ts'
import type { Outline } from '../analysis/trajectory/trajectory.ts'
import { disputedParts } from '../facts/languages/engines.ts'
import type { Notice } from '../model/errors.ts'
import { capitalised, formatPercent, listOf } from '../model/format.ts'
import { PANEL_ENGINE } from '../rulers/panels/figures.ts'
import { panelFor, panelBy, type Panel } from '../rulers/panels/panels.ts'
import { rounded } from '../rulers/panels/statistics.ts'
import { gapOf, GRADED_RATIOS, type Reference } from '../rulers/reference.ts'
import type { RulerId } from '../select/settings.ts'

type Held = Pick<Outline, 'languages'> & { label: string; engine: string }

const PERCENTILE = "A percentile is the share of the panel's human projects that lie lower."

export const PERCENTILE_NOTES: Record<RulerId, string> = {
  paper: `${PERCENTILE} The grade and the alerts stay on the published means.`,
  review: PERCENTILE,
}

/** Under this share of the lines, other languages can move a ratio a long way. */
const LEAST_SHARE = 0.9

/** As in "Verbosity is higher than in 27 of 30 human Python projects, and erosion is lower than in 20." */
export function describeRank({
  ruler,
  languages,
  trends,
}: Pick<Outline, 'ruler' | 'languages' | 'trends'>): string | null {
  const match = panelFor(languages)
  if (!match) return null
  const { human, humanLanguages } = panelBy(ruler, match.id)
  const [first, second] = GRADED_RATIOS.flatMap((ratio) => {
    const { now } = trends[ratio]
    if (now === null) return []
    const under = human.filter((member) => member[ratio] < rounded(now)).length
    const over = human.filter((member) => member[ratio] > rounded(now)).length
    return `${ratio} is ${under > over ? `higher than in ${under}` : `lower than in ${over}`}`
  })
  if (!first) return null
  return `${capitalised(first)} of ${human.length} human ${humanLanguages} projects${second ? `, and ${second}` : ''}.`
}

export function describePooling({ pooled, humanLanguages }: Panel): string | null {
  if (pooled.includes('human'))
    return `This language has no means of its own: the human ones are pooled from ${humanLanguages}, and the agent ones from all languages.`
  return pooled.includes('agent')
    ? `There are too few agent-built ${humanLanguages} projects for a mean, so the agent means are pooled from all languages.`
    : null
}

export function describeCloseness(reference: Reference): string | null {
  const [close, alsoClose] = GRADED_RATIOS.filter((ratio) => gapOf(ratio, reference) === null)
  if (!close) return null
  const scaled = GRADED_RATIOS.filter((ratio) => ratio !== close)
  return alsoClose
    ? 'The human and agent means of both ratios are too close to carry a scale, so there is no grade.'
    : `The human and agent means of ${close} are too close to carry a scale, so the grade rests on ${listOf(scaled)} alone.`
}

/** What weakens a grade that rests on a panel's means. */
export function doubtsAboutMeans({
  ruler,
  languages,
  reference,
}: Pick<Outline, 'ruler' | 'languages' | 'reference'>): string[] {
  const match = panelFor(languages)
  if (!match) return []
  const panel = panelBy(ruler, match.id)
  const mixed = `The means are those of ${panel.humanLanguages}, and ${formatPercent(1 - match.share)} of this code is in languages that have others.`
  return [
    describePooling(panel),
    describeCloseness(reference),
    match.share < LEAST_SHARE ? mixed : null,
  ].filter((doubt) => doubt !== null)
}

export function panelWarnings(scans: Held[]): Notice[] {
  const matched = scans.flatMap((scan) => {
    const match = panelFor(scan.languages)
    return match ? { ...scan, share: match.share } : []
  })
  const otherEngines = matched.filter(({ engine }) => disputedParts(engine, [PANEL_ENGINE]).length > 0)
  const mixed = matched.filter(({ share }) => share < LEAST_SHARE)
  const fault = whyNoPanel(scans)
  return [
    fault !== null && { message: fault, hint: 'The charts stay on the published means.' },
    otherEngines.length > 0 && {
      message: `The panel was counted by another version of the engine than ${listOf(otherEngines.map(({ label }) => label))}.`,
      hint: 'Their figures may not compare. Rescan to count with the engine that made the panel.',
    },
    mixed.length > 0 && {
      message: `Only part of the code is in its panel's language: ${listOf(mixed.map(({ label, share }) => `${formatPercent(share)} of ${label}`))}.`,
      hint: 'Filter by language to compare like with like.',
    },
  ].filter((warning) => warning !== false)
}

function whyNoPanel(scans: Held[]): string | null {
  const [panel, ...others] = panelsFor(scans)
  if (others.length > 0) return 'No one panel suits the main languages of all these scans.'
  return panel ? null : 'There is no code here to choose a panel by.'
}
