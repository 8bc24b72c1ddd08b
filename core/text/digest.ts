import { isQuiet, type Digest, type NewsItem } from '../analysis/digest/digest.ts'
import type { Alert } from '../detectors/alerts.ts'
import { capitalised, plural, signed } from '../model/format.ts'
import { RULERS } from '../rulers/index.ts'
import { sentencesOf } from './alerts.ts'
import { showPriority, type ShownPriority } from './priorities.ts'
import { describeMovement, HEADLINES } from './verdict.ts'

export type ShownNews = Omit<NewsItem, 'alert'> & Pick<Alert, 'id' | 'kind' | 'name'> & { message: string }

interface Words {
  isQuiet: boolean
  headline: string
  /** How the figures moved. */
  summary: string
  items: ShownNews[]
  next: ShownPriority | null
}

export type ShownDigest<One extends Digest = Digest> = Omit<One, keyof Words> & Words

export const showDigest = <One extends Digest>(digest: One): ShownDigest<One> => ({
  ...digest,
  isQuiet: isQuiet(digest),
  headline: headlineOf(digest),
  summary: summaryOf(digest),
  items: digest.items.map(({ alert, ...item }) => ({
    ...item,
    id: alert.id,
    kind: alert.kind,
    name: alert.name,
    message: newsSentence(alert, item.status),
  })),
  next: digest.next && showPriority(digest.next),
})

/** What was there before the period is told by what the period did to it. */
function newsSentence(alert: Alert, status: NewsItem['status']): string {
  const { message, whenWorse = message, whenResolved = message } = sentencesOf(alert)
  if (status === 'fixed') return whenResolved
  return alert.isInherited ? whenWorse : message
}

function headlineOf(digest: Digest): string {
  const { lines, movements, items } = digest
  if (isQuiet(digest)) return 'Quiet.'
  if (lines.from === 0) return 'All of it is new.'
  const state = movements[0]?.state ?? 'steady'
  if (state !== 'steady') return HEADLINES[state]
  return items.every(({ status }) => status === 'fixed') ? 'Some fixes.' : 'Steady, with new problems.'
}

function summaryOf(digest: Digest): string {
  const { commits, lines, movements, ruler, newAdvice } = digest
  if (commits === 0) return 'No commits.'
  const work = `${plural(commits, 'commit')}, ${signed(lines.to - lines.from)} lines`
  const advice = newAdvice > 0 ? ` ${plural(newAdvice, 'new piece')} of advice.` : ''
  if (isQuiet(digest)) return `${work}, and no new tangle or copy.${advice}`
  const moves = movements.map((movement) => describeMovement(movement, RULERS[ruler].metrics)).join('; ')
  return `${work}. ${moves && `${capitalised(moves)}, by ${RULERS[ruler].name}.`}${advice}`.trim()
}
