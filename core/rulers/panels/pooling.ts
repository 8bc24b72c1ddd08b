/** The two groups of a language, made up from other languages where it has too few projects of its own. */
import { recordOf } from '../../model/collections.ts'
import { AUTHORS, GRADED_RATIOS, type Author, type GradedRatio } from '../reference.ts'
import type { MeasuredId, Member } from './member.ts'
import { meanOf } from './statistics.ts'

export const LEAST_FOR_A_MEAN = 8

/** Python and the scripts have deeper rules, so their levels would flatter any other language. */
export const PLAINLY_RULED: MeasuredId[] = ['go', 'rust', 'java']

export interface Groups extends Record<Author, Member[]> {
  /** The groups that hold projects in other languages. */
  pooled: Author[]
}

/** `id` is undefined for a language in which no project was scored. */
export function groupsOf(members: Member[], id: MeasuredId | undefined): Groups {
  const among = (author: Author, ids: (MeasuredId | undefined)[]): Member[] =>
    members.filter(({ group, panel }) => group === author && ids.includes(panel))
  const pooled = AUTHORS.filter((author) => among(author, [id]).length < LEAST_FOR_A_MEAN)
  const human = among('human', pooled.includes('human') ? PLAINLY_RULED : [id])
  const agent = pooled.includes('agent')
    ? members
        .filter(({ group }) => group === 'agent')
        .map((member) => carriedOver(member, among('human', [member.panel]), human))
    : among('agent', [id])
  return { human, agent, pooled }
}

/**
 * Moves a project from the level of its own language's human projects to that of another's. It stays the same multiple
 * of the human mean, taken in odds so that no ratio passes 1.
 */
function carriedOver(member: Member, from: Member[], to: Member[]): Member {
  const levelOf = (ratio: GradedRatio): number => {
    const meanOdds = (humans: Member[]): number => oddsOf(meanOf(humans.map((human) => human[ratio])))
    const raised = (member[ratio] * meanOdds(to)) / meanOdds(from)
    return raised / (raised + 1 - member[ratio])
  }
  return { ...member, ...recordOf(GRADED_RATIOS, levelOf) }
}

const oddsOf = (ratio: number): number => ratio / (1 - ratio)
