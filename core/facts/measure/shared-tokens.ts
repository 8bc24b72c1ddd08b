/** Whether at least this share of each list is common to both, in order. */
export function sharesTokens(a: number[], b: number[], leastShare: number): boolean {
  const needed = Math.ceil(Math.max(a.length, b.length) * leastShare - ROUNDING)
  return needed <= Math.min(a.length, b.length) && differsByAtMost(a, b, a.length + b.length - 2 * needed)
}

const ROUNDING = 1e-9

/** Myers' difference algorithm, which stops once it has used the insertions and deletions allowed. */
function differsByAtMost(a: number[], b: number[], maxEdits: number): boolean {
  const furthest = new Int32Array(2 * maxEdits + 3).fill(-1)
  const middle = maxEdits + 1
  const reach = (diagonal: number): number => furthest[middle + diagonal] ?? -1
  for (let edits = 0; edits <= maxEdits; edits++) {
    for (let diagonal = -edits; diagonal <= edits; diagonal += 2) {
      let x = Math.max(reach(diagonal - 1) + 1, reach(diagonal + 1))
      while (x < a.length && a[x] === b[x - diagonal]) x++
      if (x >= a.length && x - diagonal >= b.length) return true
      furthest[middle + diagonal] = x
    }
  }
  return false
}
