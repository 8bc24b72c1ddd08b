/** A stretch of readings during which something was wrong. */
export interface Episode<Reading> {
  /** The last reading while all was well. */
  before: Reading
  during: [Reading, ...Reading[]]
  /** The reading at which it was over, if it is. */
  after: Reading | undefined
}

/** Finds each stretch of bad readings. The first reading is the baseline: what is wrong there is no news. */
export function episodesOf<Reading>(
  readings: Reading[],
  isBad: (reading: Reading) => boolean,
): Episode<Reading>[] {
  const episodes: Episode<Reading>[] = []
  let lastGood: Reading | undefined
  let current: Episode<Reading> | undefined
  for (const reading of readings) {
    if (!isBad(reading)) {
      if (current) current.after = reading
      current = undefined
      lastGood = reading
    } else if (current) current.during.push(reading)
    else if (lastGood) episodes.push((current = { before: lastGood, during: [reading], after: undefined }))
  }
  return episodes
}

export const latestOf = <Reading>({ during }: Episode<Reading>): Reading => during.at(-1) ?? during[0]

/** The dates of an episode's story. It worsens whenever its severity reaches a new high. */
export function lifeOf<Reading extends { index: number }>(
  { during, after }: Episode<Reading>,
  severityOf: (reading: Reading) => number,
): { status: 'open' | 'resolved'; opened: number; worsened: number[]; resolved: number | null } {
  const worsened: number[] = []
  let worst = severityOf(during[0])
  for (const reading of during) {
    if (severityOf(reading) > worst) worsened.push(reading.index)
    worst = Math.max(worst, severityOf(reading))
  }
  return {
    status: after ? 'resolved' : 'open',
    opened: during[0].index,
    worsened,
    resolved: after?.index ?? null,
  }
}
