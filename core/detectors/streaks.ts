/** The step that most detectors share: from the readings of one thing to the times when it was wrong. */
import type { Life } from './detector.ts'

/** Bad readings in a row. */
export interface Streak<Item> {
  /** The last reading while all was well. Undefined when the first one is bad already. */
  before: Item | undefined
  during: [Item, ...Item[]]
  /** The reading at which it was over, if it is. */
  after: Item | undefined
}

/** One figure through a streak. Null where there is no such reading, or the code did not exist. */
export interface Course<Figure> {
  before: Figure | null
  first: Figure
  latest: Figure
  after: Figure | null
}

export function streaksOf<Item>(readings: Item[], isBad: (reading: Item) => boolean): Streak<Item>[] {
  const streaks: Streak<Item>[] = []
  for (const [position, reading] of readings.entries()) {
    const last = streaks.at(-1)
    const current = last?.after ? undefined : last
    if (!isBad(reading)) {
      if (current) current.after = reading
    } else if (current) current.during.push(reading)
    else streaks.push({ before: readings[position - 1], during: [reading], after: undefined })
  }
  return streaks
}

export const latestOf = <Item>({ during }: Streak<Item>): Item => during.at(-1) ?? during[0]

export function courseOf<Item, Figure>(
  streak: Streak<Item>,
  figureOf: (reading: Item) => Figure,
  exists: (reading: Item) => unknown = () => true,
): Course<Figure> {
  const ifThere = (reading: Item | undefined): Figure | null =>
    reading && exists(reading) ? figureOf(reading) : null
  const [first, latest] = [figureOf(streak.during[0]), figureOf(latestOf(streak))]
  return { before: ifThere(streak.before), first, latest, after: ifThere(streak.after) }
}

/** A streak worsens whenever its severity reaches a new high. */
export function lifeOf<Item extends { index: number }>(
  { before, during, after }: Streak<Item>,
  severityOf: (reading: Item) => number,
): Life {
  const worsened: number[] = []
  let worst = severityOf(during[0])
  for (const reading of during) {
    if (severityOf(reading) > worst) worsened.push(reading.index)
    worst = Math.max(worst, severityOf(reading))
  }
  const [opened, resolved] = [during[0].index, after?.index ?? null]
  return { status: after ? 'resolved' : 'open', isInherited: !before, opened, worsened, resolved }
}
