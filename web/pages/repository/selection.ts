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

/** Shift and a key move the end of the span that the key points to. */
export function widened({ from, to }: Selection, key: string, sampleCount: number): Selection {
  const byKey: Partial<Record<string, Selection>> = {
    ArrowLeft: { from: Math.max(from - 1, 1), to },
    ArrowRight: { from, to: Math.min(to + 1, sampleCount) },
    Home: { from: 1, to },
    End: { from, to: sampleCount },
  }
  return byKey[key] ?? { from, to }
}
