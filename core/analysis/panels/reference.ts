/** What the charts hold a trajectory against. Invariant: the grade and the alerts never read this. */
import {
  bandOf,
  EROSION_ROSE_IN,
  GROWTH,
  SLOPES,
  SLOPES_CAVEAT,
  type Author,
  type Metric,
  type Ratio,
} from '../../rulers/references.ts'
import type { Summary } from '../trajectory/summary.ts'
import type { Member } from './member.ts'
import { medianGrowth, medianSlope, panelsFor, type Panel } from './panels.ts'
import { bandAround, meanOf, type Band } from './statistics.ts'

export type Against = 'published' | 'panel'

type ByAuthor<Value> = Record<Author, Value>

export interface Reference {
  names: ByAuthor<string>
  /** For an axis or a narrow column. */
  shortNames: ByAuthor<string>
  bands: Record<Ratio, ByAuthor<Band>>
  slopes: Record<Metric, ByAuthor<number>>
  growth: Record<Exclude<Metric, 'erosion'>, ByAuthor<number>>
  erosionRoseIn: ByAuthor<number>
  caveat: string
}

const byAuthor = <Value>(valueOf: (author: Author) => Value): ByAuthor<Value> => ({
  human: valueOf('human'),
  agent: valueOf('agent'),
})

const NAMES = { human: 'Human', agent: 'Agent' }

export const PUBLISHED: Reference = {
  names: NAMES,
  shortNames: NAMES,
  bands: {
    verbosity: byAuthor((author) => bandOf('verbosity', author)),
    erosion: byAuthor((author) => bandOf('erosion', author)),
  },
  slopes: SLOPES,
  growth: GROWTH,
  erosionRoseIn: EROSION_ROSE_IN,
  caveat: SLOPES_CAVEAT,
}

export function panelReference(panel: Panel): Reference {
  const byGroup = <Value>(valueOf: (members: Member[]) => Value): ByAuthor<Value> =>
    byAuthor((author) => valueOf(panel[author]))
  const bands = (ratio: Ratio): ByAuthor<Band> =>
    byGroup((members) => bandAround(members.map((member) => member[ratio])))
  const slopes = (metric: Metric): ByAuthor<number> => byGroup((members) => medianSlope(members, metric))
  const growth = (metric: Metric): ByAuthor<number> => byGroup((members) => medianGrowth(members, metric))
  return {
    names: { ...NAMES, agent: 'Agent-marked' },
    shortNames: { ...NAMES, agent: 'Marked' },
    bands: { verbosity: bands('verbosity'), erosion: bands('erosion') },
    slopes: { verbosity: slopes('verbosity'), erosion: slopes('erosion'), loc: slopes('loc') },
    growth: { verbosity: growth('verbosity'), loc: growth('loc') },
    // A null growth started from zero, so any erosion at the end is a rise.
    erosionRoseIn: byGroup((members) =>
      meanOf(members.map((member) => Number((member.growth.erosion ?? member.erosion) > 0))),
    ),
    caveat: `The reference slopes and growth are medians of the ${panel.name} panel, over whole histories with their tests: ${panel.human.length} human repositories up to September 2022, and ${panel.agent.length} with a third or more of their commits agent-marked. So few give only a rough guide.`,
  }
}

/** The published means stand in unless one panel suits all the scans. */
export function referenceFor(against: Against, scans: Pick<Summary, 'languages'>[]): Reference {
  const [panel, ...others] = panelsFor(scans)
  return against === 'panel' && panel && others.length === 0 ? panelReference(panel) : PUBLISHED
}
