import { AppError } from '../../core/model/errors.ts'
import type { Progress } from '../../core/model/progress.ts'

/** How a running scan is followed and stopped. */
export interface Watcher {
  signal: AbortSignal
  /** Throws once the scan has been cancelled, so every long loop calls it. */
  report: (progress: Progress) => void
  /** Hears of the job's lease, which a crashed thread would leave behind. */
  onLease?: (leaseId: number) => void
}

export const cancelled = (): AppError =>
  new AppError('cancelled', 'The scan was cancelled.', {
    hint: 'Scan it again to go on: the files that were scored are cached.',
  })

const REPORT_EVERY_MS = 80

/** Passes on each new phase, and within a phase a few reports a second. */
export function throttled(report: (progress: Progress) => void): (progress: Progress) => void {
  let last = { phase: '', atMs: 0 }
  return (progress) => {
    const atMs = performance.now()
    if (progress.phase === last.phase && atMs - last.atMs < REPORT_EVERY_MS) return
    last = { phase: progress.phase, atMs }
    report(progress)
  }
}
