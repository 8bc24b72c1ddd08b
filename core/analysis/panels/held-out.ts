/** How well a grade that was made from the tuning projects orders those that were set aside. */
import { recordOf } from '../../model/collections.ts'
import { gradeOf } from '../../rulers/grade.ts'
import type { MeasuredId, Member } from '../../rulers/panels/member.ts'
import { panelReference } from '../../rulers/panels/panel-reference.ts'
import { panelOf } from '../../rulers/panels/panels.ts'
import { PUBLISHED } from '../../rulers/paper.ts'
import { AUTHORS, type Reference } from '../../rulers/reference.ts'
import type { RulerId } from '../../select/settings.ts'

/** The others have too few agent-built projects to set any number aside. */
export const TESTED_PANELS = ['script', 'python'] as const

/** Over all pairs of one agent-built and one human project. */
export interface Pairs {
  pairs: number
  /** Those in which the agent-built project has the higher score. */
  above: number
  ties: number
  /** Of the pairs, those above and half of the ties. A coin gets 0.5. */
  share: number
}

/** Where the reference carries no grade, every pair is a tie. */
export function pairsIn(members: Member[], reference: Reference): Pairs {
  const { human, agent } = recordOf(AUTHORS, (author) =>
    members.filter(({ group }) => group === author).map((member) => gradeOf(member, reference)?.score ?? 0),
  )
  const leads = agent.flatMap((score) => human.map((other) => score - other))
  const above = leads.filter((lead) => lead > 0).length
  const ties = leads.filter((lead) => lead === 0).length
  return { pairs: leads.length, above, ties, share: (above + ties / 2) / leads.length }
}

/** Each ruler on the means of the tuning projects, and the paper's on its published means too. */
export function heldOutTests(
  members: Record<RulerId, Member[]>,
  id: MeasuredId,
  tested: Member['part'] = 'set-aside',
): (Pairs & { name: string })[] {
  const testedBy = (ruler: RulerId): Member[] =>
    members[ruler].filter(({ panel, part }) => panel === id && part === tested)
  const onTuningMeans = (ruler: RulerId): Pairs => {
    const tuning = members[ruler].filter(({ part }) => part === 'tuning')
    return pairsIn(testedBy(ruler), panelReference(panelOf(tuning, ruler, id)))
  }
  return [
    { name: 'Review ruler', ...onTuningMeans('review') },
    { name: 'Paper’s ruler', ...onTuningMeans('paper') },
    { name: 'Paper’s ruler, published means', ...pairsIn(testedBy('paper'), PUBLISHED) },
  ]
}
