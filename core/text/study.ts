import { LEAST_TO_TEST } from '../analysis/groups/least.ts'
import type { Study } from '../analysis/groups/study.ts'
import { groupBy, unique } from '../model/collections.ts'
import { formatCount, listOf, plural } from '../model/format.ts'
import { describeFilters, type Filters } from '../select/filters.ts'
import { DEFAULT_SETTINGS, describeSettings, type RulerId, type Settings } from '../select/settings.ts'

const DEFINITIONS: Record<RulerId, string> = {
  paper:
    'the paper’s ruler, which follows SlopCodeBench v1 (arXiv 2603.24755): verbosity is the share of lines that are cloned within a file or flagged by a rule, and erosion the share of complexity mass (cyclomatic complexity times the square root of lines) in functions above complexity 10',
  review:
    'its review ruler, which applies the formulas of SlopCodeBench v1 (arXiv 2603.24755) to product code: verbosity is the share of code lines that are copied, unused or advised against, and erosion the share of complexity mass in functions whose cyclomatic and cognitive complexity (Campbell 2018) both pass 10',
}

const MOST_SETTINGS_NAMED = 4

interface Method {
  version: string
  ruler: RulerId
  filters: Filters
  scans: { settings: Settings; engine: string }[]
  study: Study
}

/** A paragraph for a paper's methods section. */
export function methodsOf({ version, ruler, filters, scans, study }: Method): string {
  const sizes = study.groups.map(({ name, size }) => `${name}: ${formatCount(size)}`).join(', ')
  const engines = unique(scans.flatMap(({ engine }) => engine.split('+'))).sort()
  const filtered = describeFilters(filters)
  return [
    `We scored ${plural(scans.length, 'history', 'histories')}${study.groups.length > 1 ? ` (${sizes})` : ''} with Slopeline ${version} (engines ${engines.join(', ')}), by ${DEFINITIONS[ruler]}.`,
    describeSampling(scans.map(({ settings }) => settings)),
    filtered.length > 0 && `Filters: ${listOf(filtered)}.`,
    'A level is that of the last sample, and growth is the last sample over the first, less 1. A slope is the Theil–Sen estimate (Sen 1968) over progress from 0 to 1; that of size is divided by the median size.',
    study.groups.length > 1 &&
      'Groups were compared by the two-sided Mann–Whitney test (Mann and Whitney 1947), with no correction for multiple tests, and by Cliff’s delta (Cliff 1993) with a 95% interval (Feng and Cliff 2004).',
  ]
    .filter(Boolean)
    .join(' ')
}

function describeSampling(all: Settings[]): string {
  const ways = groupBy(all, (settings) => {
    const { checkpoints, samples, spacing } = settings
    const others = describeSettings({
      ...settings,
      checkpoints: undefined,
      samples: DEFAULT_SETTINGS.samples,
      spacing: 'commits',
    })
    const taken = checkpoints
      ? `every folder that matches ${checkpoints}`
      : `up to ${samples} source-changing first-parent commits, spread evenly over ${spacing}`
    return others.length > 0 ? `${taken} (${others.join('; ')})` : taken
  })
  const named = [...ways]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([way, some]) => (ways.size > 1 ? `${way} in ${some.length}` : way))
  const rest =
    ways.size > MOST_SETTINGS_NAMED ? '; the list of repositories has the settings of the rest' : ''
  return `The samples were ${named.slice(0, MOST_SETTINGS_NAMED).join('; ')}${rest}.`
}

export const TOO_FEW_TO_TEST = `Too few to test: it takes ${LEAST_TO_TEST} with that figure in each group.`

export const formatP = (p: number): string => (p < 0.001 ? '< 0.001' : p.toFixed(3))
