/** Whether the code is getting worse now. */
import { movementsOf, type Movement } from '../../track/movement.ts'
import { isEdit } from '../../track/pair-files.ts'
import type { ScanSeries } from './samples.ts'

export interface Lately {
  /** `resting` had no change in the code, and `young` no code base to start from. */
  state: Movement['state'] | 'resting' | 'young'
  /** The commit that it is measured from. */
  commit: string
  fromMs: number
  toMs: number
  linesFrom: number
  linesTo: number
  /** The worst news first. */
  movements: Movement[]
}

/** `series` has two frames. Null if a file past a limit keeps them from being compared. */
export function latelyOf(series: ScanSeries, toMs: number, leastLines: number): Lately | null {
  const [before, after] = series.frames
  if (!before?.isComparable || !after?.isComparable) return null
  const movements = movementsOf(series)
  const isYoung = before.totals.size === 0 || before.totals.size < leastLines
  const state = isYoung ? 'young' : (movements[0]?.state ?? 'steady')
  return {
    state: series.changed(before, after).some(isEdit) ? state : 'resting',
    commit: before.commit,
    fromMs: before.committedAtMs,
    toMs,
    linesFrom: before.totals.size,
    linesTo: after.totals.size,
    movements,
  }
}
