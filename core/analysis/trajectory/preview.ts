/** The samples of a running scan that are scored so far. They are shown, and never stored or exported. */
import { totalsOf, type Contents } from '../../model/files.ts'
import { scoresOf, type Scores } from '../../rulers/metrics/index.ts'
import type { Counter, Ruler } from '../../rulers/ruler.ts'
import type { RulerId } from '../../select/settings.ts'

export interface PreviewSample extends Scores {
  /** Null for the head's, while the history is not yet walked. */
  index: number | null
  progress: number
  commit: string
  lines: number
}

export interface Preview {
  ruler: RulerId
  /** In order of history. */
  samples: PreviewSample[]
}

export function figuresOf(
  contents: Contents,
  ruler: Ruler,
  counter: Counter | undefined,
): Scores & { lines: number } {
  const taken = ruler.take(contents)
  const totals = totalsOf({ ...taken, files: counter?.count(contents.files) ?? taken.files })
  return { ...scoresOf(totals, ruler.metrics), lines: totals.lines }
}

const ROUND_STEPS = [4, 8, 16]

/** The positions of some samples, round by round from coarse to fine. The first round spans the history. */
export function previewRounds(count: number): number[][] {
  const seen = new Set<number>()
  return ROUND_STEPS.filter((steps) => steps < count - 1).map((steps) => {
    const positions = Array.from({ length: steps + 1 }, (_, step) =>
      Math.round(((steps - step) * (count - 1)) / steps),
    )
    const fresh = positions.filter((position) => !seen.has(position))
    for (const position of fresh) seen.add(position)
    return fresh
  })
}
