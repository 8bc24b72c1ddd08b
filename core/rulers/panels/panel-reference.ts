/** A panel's means, bands, slopes and growth. */
import { lazily, recordOf } from '../../model/collections.ts'
import type { LanguageLines } from '../../model/files.ts'
import { AUTHORS, GRADED_RATIOS, type Author, type Reference } from '../reference.ts'
import { PANEL_METRICS, type Member } from './member.ts'
import { medianGrowth, medianSlope, PANEL_IDS, panelFor, panelBy, type Panel } from './panels.ts'
import { bandAround, meanOf } from './statistics.ts'

const NAMES = { human: 'Human', agent: 'Agent-built' }

export function panelReference(panel: Panel): Reference {
  const byGroup = <Value>(valueOf: (members: Member[]) => Value): Record<Author, Value> =>
    recordOf(AUTHORS, (author) => valueOf(panel[author]))
  return {
    names: recordOf(AUTHORS, (author) => NAMES[author] + (panel.pooled.includes(author) ? ' (pooled)' : '')),
    shortNames: { human: 'Human', agent: 'Agent' },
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
    caveat: caveatOf(panel),
  }
}

function caveatOf({ human, agent, humanLanguages, pooled }: Panel): string {
  const agents = pooled.includes('agent') ? ', pooled from all languages and scaled to this level' : ''
  return `The reference is ${human.length} human ${humanLanguages} projects up to September 2022, and ${agent.length} built by agents${agents}. Its slopes and growth are medians over whole histories. So few give only a rough guide.`
}

const BY_REVIEW = recordOf(PANEL_IDS, (id) => lazily(() => panelReference(panelBy('review', id))))

export const reviewReference = (languages: LanguageLines[]): Reference =>
  BY_REVIEW[panelFor(languages)?.id ?? 'other']()
