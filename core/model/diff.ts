import diffSequences from '@jest/diff-sequences'

/** Positions from `from` up to `to`. An empty stretch is the place where the other side has something. */
export interface Stretch {
  from: number
  to: number
}

export interface Hunk {
  before: Stretch
  after: Stretch
}

/** Where two lists of lines differ, in order. */
export function hunksOf(before: string[], after: string[]): Hunk[] {
  // Lines that only one side has can match nothing. Leaving them out keeps a rewritten file quick.
  const [old, now] = [sharedPositions(before, after), sharedPositions(after, before)]
  const hunks: Hunk[] = []
  let next = { before: 0, after: 0 }
  const meetAt = (inBefore: number, inAfter: number): void => {
    if (inBefore > next.before || inAfter > next.after)
      hunks.push({ before: { from: next.before, to: inBefore }, after: { from: next.after, to: inAfter } })
    next = { before: inBefore + 1, after: inAfter + 1 }
  }
  diffSequences(
    old.length,
    now.length,
    (a, b) => before[old[a] as number] === after[now[b] as number],
    (count, a, b) => {
      for (let step = 0; step < count; step++) meetAt(old[a + step] as number, now[b + step] as number)
    },
  )
  meetAt(before.length, after.length)
  return hunks
}

function sharedPositions(lines: string[], others: string[]): number[] {
  const known = new Set(others)
  return [...lines.keys()].filter((position) => known.has(lines[position] as string))
}
