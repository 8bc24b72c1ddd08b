/** What a comparison says of its scans: their labels, which slides fastest, and where they were not counted alike. */
import type { Outline } from '../analysis/trajectory/trajectory.ts'
import { risingIn } from '../analysis/trajectory/trend.ts'
import { disputedParts } from '../facts/languages/engines.ts'
import { groupBy, maxBy, unique } from '../model/collections.ts'
import type { Notice } from '../model/errors.ts'
import { formatSlope, headLabelOf, listOf } from '../model/format.ts'
import { RULERS } from '../rulers/index.ts'
import { GRADED_RATIOS } from '../rulers/reference.ts'
import { describeFilters, type Filters } from '../select/filters.ts'
import { describeSettings, type RepoConfig, type RulerId, type Settings } from '../select/settings.ts'

interface ComparedScan {
  label: string
  settings: Settings
  engine: string
  facts: { config: RepoConfig }
  languages: { id: string }[]
}

interface Aspect {
  name: string
  hint: string
  valueOf: (scan: ComparedScan, all: ComparedScan[]) => string
}

const ASPECTS: Aspect[] = [
  {
    name: 'Languages',
    hint: 'Rules and decisions can differ by language, so compare slopes rather than levels, or filter by one language.',
    valueOf: ({ languages }) => `mostly ${languages[0]?.id ?? 'nothing'}`,
  },
  {
    name: 'Engines',
    hint: 'Rescan them, so that one engine counts them all.',
    valueOf: ({ engine }, all) =>
      disputedParts(
        engine,
        all.map((scan) => scan.engine),
      ).join('+') || 'not affected',
  },
  {
    name: 'Settings for which files count',
    hint: 'Other files give other ratios. Scan them with the same settings to compare levels.',
    valueOf: ({ settings: { languages, include, exclude, allFiles }, facts: { config } }) =>
      [
        ...[...languages, ...(include.length > 0 ? include : config.include)].map(
          (chosen) => `only ${chosen}`,
        ),
        ...unique([...exclude, ...config.exclude]).map((glob) => `without ${glob}`),
        ...(allFiles ? ['all files'] : []),
      ].join(', ') || 'the default files',
  },
  {
    name: 'Settings for range and sampling',
    hint: 'A slope is the change across its own range, so a longer range has more room to move.',
    valueOf: ({ settings: { since, until, samples, spacing } }) =>
      `${[since && `since ${since}`, until && `until ${until}`].filter(Boolean).join(' ') || 'all history'}, ${samples} samples by ${spacing}`,
  },
]

const MAX_NAMED = 3

export const differencesAmong = (scans: ComparedScan[]): Notice[] =>
  ASPECTS.flatMap(({ name, hint, valueOf }) => {
    const groups = [...groupBy(scans, (scan) => valueOf(scan, scans))]
    if (groups.length < 2) return []
    const shown = groups
      .slice(0, MAX_NAMED)
      .map(([value, group]) => `${value} (${labelsOrCount(group.map(({ label }) => label))})`)
    return {
      message: `${name} differ: ${shown.join('; ')}${groups.length > MAX_NAMED ? '; and more' : ''}.`,
      hint,
    }
  })

const labelsOrCount = (labels: string[]): string =>
  labels.length > MAX_NAMED ? `${labels.length} scans` : listOf(labels)

type Sliding = Pick<Outline, 'trends'> & Partial<Pick<Outline, 'lately'>> & { label: string; slide: number }

/** A long fall can hide a recent rise, so those come first. */
export function comparisonHeadline(scans: Sliding[]): string {
  const worsening = scans.filter(({ lately }) => lately?.state === 'worse').map(({ label }) => label)
  const now = worsening.length > 0 ? `${labelsOrCount(worsening)} got worse in the last eight weeks. ` : ''
  return now + describeSlides(scans)
}

function describeSlides(scans: Sliding[]): string {
  const sliding = scans.filter(({ slide }) => slide > 0)
  const fastest = maxBy(sliding, ({ slide }) => slide)
  const measured = scans.filter(({ trends }) => GRADED_RATIOS.some((id) => trends[id].slope !== null)).length
  const lack = 'no code in view, or too few samples'
  if (measured === 0) return `Nothing was measured: each of these ${scans.length} has ${lack}.`
  const rest =
    measured === scans.length ? '' : ` Nothing was measured in ${scans.length - measured} more, with ${lack}.`
  if (!fastest)
    return `Over the whole range, neither verbosity nor erosion rose in any of these ${measured}.${rest}`
  const slopes = risingIn(fastest.trends).map((id) => `${id} ${formatSlope(fastest.trends[id].slope)}`)
  return `Over the whole range, verbosity or erosion rose in ${sliding.length} of ${measured}, and ${fastest.label} slid fastest: ${slopes.join(', ')}.${rest}`
}

interface Labelled {
  repo: { name: string; source: string }
  refName: string
  settings: Settings
}

/** A name for each scan that is as short as it can be and still tells it from the others. */
export function labelsOf(scans: Labelled[]): string[] {
  const byName = groupBy(scans, ({ repo }) => repo.name)
  const wordsOf = (scan: Labelled): string[] => [refLabelOf(scan, scans), ...describeSettings(scan.settings)]
  return scans.map((scan) => {
    const namesakes = byName.get(scan.repo.name) ?? [scan]
    const siblings = namesakes.filter(({ repo }) => repo.source === scan.repo.source)
    const name =
      siblings.length === namesakes.length
        ? scan.repo.name
        : distinctEnd(
            scan.repo.source,
            namesakes.map(({ repo }) => repo.source),
          )
    const apart = wordsOf(scan).filter(
      (word) => !siblings.every((sibling) => wordsOf(sibling).includes(word)),
    )
    return apart.length === 0 ? name : `${name} (${apart.join(', ')})`
  })
}

/** The scanned ref. Where another scan reached it by another name, such as HEAD, this says by which. */
export function refLabelOf({ repo, refName, settings: { ref } }: Labelled, scans: Labelled[]): string {
  const hasTwin = scans.some(
    (other) => other.repo.source === repo.source && other.refName === refName && other.settings.ref !== ref,
  )
  if (!hasTwin || ref === refName) return refName
  return ref === null ? `${refName}, following HEAD` : `${refName}, as ${ref}`
}

/** The fewest last parts of a path or URL that no other has. */
function distinctEnd(source: string, all: string[]): string {
  const endOf = (text: string, parts: number): string => text.split(/[/\\]/).slice(-parts).join('/')
  const rivals = unique(all).filter((other) => other !== source)
  const lengths = source.split(/[/\\]/).map((_, position) => position + 1)
  const parts = lengths.find((count) => rivals.every((rival) => endOf(rival, count) !== endOf(source, count)))
  return parts ? endOf(source, parts) : source
}

/** What a downloaded picture or file shows: of which code, by which ruler and through which filters. */
export function captionOf(scans: (Labelled & { head: string })[], ruler: RulerId, filters: Filters): string {
  const [only] = scans
  const subject =
    only && scans.length === 1
      ? [headLabelOf(only), ...describeSettings(only.settings)]
      : [labelsOrCount(labelsOf(scans))]
  return [...subject, `by ${RULERS[ruler].name}`, ...describeFilters(filters)].join(' · ')
}
