/** A span of a trajectory, by the indexes of the samples at its ends. */
export interface Selection {
  from: number
  to: number
}

/** One sample stands for the step that led to it. */
export const stepTo = (index: number): Selection => ({ from: Math.max(index - 1, 1), to: index })

export function selectionIn(query: URLSearchParams, sampleCount: number): Selection | undefined {
  const [from, to] = [Number(query.get('from')), Number(query.get('to'))]
  const isValid =
    Number.isInteger(from) && Number.isInteger(to) && from >= 1 && from <= to && to <= sampleCount
  return isValid ? { from, to } : undefined
}
