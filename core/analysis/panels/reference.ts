/** What the paper's ruler can hold its charts against. Invariant: its grade and its alerts never read this. */
import { unique } from '../../model/collections.ts'
import { panelReference } from '../../rulers/panels/panel-reference.ts'
import { panelFor, panelBy, type PanelId } from '../../rulers/panels/panels.ts'
import { PUBLISHED } from '../../rulers/paper.ts'
import type { Reference } from '../../rulers/reference.ts'
import type { Outline } from '../trajectory/trajectory.ts'

export type Against = 'published' | 'panel'

/** The distinct panels of some scans. Undefined stands for the scans that have no code. */
export const panelsFor = (scans: Pick<Outline, 'languages'>[]): (PanelId | undefined)[] =>
  unique(scans.map(({ languages }) => panelFor(languages)?.id))

/** The published means stand in unless one panel suits all the scans. */
export function referenceFor(against: Against, panels: (PanelId | null | undefined)[]): Reference {
  const [id, ...others] = unique(panels)
  return against === 'panel' && id && others.length === 0 ? panelReference(panelBy('paper', id)) : PUBLISHED
}
