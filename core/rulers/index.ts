import { languagesOf, type Contents } from '../model/files.ts'
import type { RulerChoice } from '../select/filters.ts'
import type { RulerId } from '../select/settings.ts'
import { havePublishedMeans, paper } from './paper.ts'
import { review } from './review.ts'
import type { Ruler } from './ruler.ts'

export const RULERS: Record<RulerId, Ruler> = { paper, review }

/** What was asked for wins over the repository's own choice. With neither, programs get the paper's, as released. */
export function pickRuler(
  choice: RulerChoice | undefined,
  ofRepo: RulerId | undefined,
  suited: () => RulerId,
): RulerId {
  if (choice !== undefined && choice !== 'auto') return choice
  return ofRepo ?? (choice ? suited() : 'paper')
}

/** The paper's where its published means hold, or where there is no product code to review. */
export const suitedRuler = (measured: Contents): RulerId =>
  havePublishedMeans(languagesOf(paper.take(measured).files)) || !measured.files.some(review.takes)
    ? 'paper'
    : 'review'
