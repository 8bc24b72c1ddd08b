/** A panel as something to hold charts against. Invariant: the grade and the alerts never read this. */
import { recordOf } from '../../model/collections.ts'
import { PUBLISHED } from '../../rulers/paper.ts'
import { AUTHORS, GRADED_RATIOS, type Author, type Reference } from '../../rulers/reference.ts'
import type { Outline } from '../trajectory/trajectory.ts'
import { PANEL_METRICS, type Member } from './member.ts'
import { medianGrowth, medianSlope, panelsFor, type Panel } from './panels.ts'
import { bandAround, meanOf } from './statistics.ts'

export type Against = 'published' | 'panel'

export function panelReference(panel: Panel): Reference {
  const byGroup = <Value>(valueOf: (members: Member[]) => Value): Record<Author, Value> =>
    recordOf(AUTHORS, (author) => valueOf(panel[author]))
  return {
    names: { human: 'Human', agent: 'Agent-marked' },
    shortNames: { human: 'Human', agent: 'Marked' },
    bands: recordOf(GRADED_RATIOS, (id) =>
      byGroup((members) => bandAround(members.map((member) => member[id]))),
    ),
    slopes: recordOf(PANEL_METRICS, (id) => byGroup((members) => medianSlope(members, id))),
    growth: recordOf(['verbosity', 'loc'], (id) => byGroup((members) => medianGrowth(members, id))),
    roseIn: {
      // A null growth started from zero, so any erosion at the end is a rise.
      erosion: byGroup((members) =>
        meanOf(members.map(({ growth, erosion }) => Number((growth.erosion ?? erosion) > 0))),
      ),
    },
    caveat: `The reference slopes and growth are medians of the ${panel.name} panel, over whole histories with their tests: ${panel.human.length} human repositories up to September 2022, and ${panel.agent.length} with a third or more of their commits agent-marked. So few give only a rough guide.`,
  }
}

/** The published means stand in unless one panel suits all the scans. */
export function referenceFor(against: Against, scans: Pick<Outline, 'languages'>[]): Reference {
  const [panel, ...others] = panelsFor(scans)
  return against === 'panel' && panel && others.length === 0 ? panelReference(panel) : PUBLISHED
}
