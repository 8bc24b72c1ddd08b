import type { Alert } from '../../detectors/alerts.ts'
import { DETECTORS } from '../../detectors/index.ts'

/** The commit at which a detector opens. */
export interface Cause {
  commit: string
  committedAtMs: number
  subject: string
  /** The first-parent commit that brought it: itself, or its merge. */
  landedIn: string
  /** In a scan: the first sample that holds it. */
  sample?: number
}

/** By `causeKey`, or by a priority's id. */
export type Causes = Partial<Record<string, Cause>>

/** An alert on totals has its id under every ruler and filter, and another cause under each. Its figures tell them apart. */
export const causeKey = ({ id, kind, data }: Alert): string =>
  DETECTORS[kind].reads === 'code' ? id : `${id} ${DETECTORS[kind].figures(data).join()}`
