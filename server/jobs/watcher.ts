import type { Preview } from '../../core/analysis/trajectory/preview.ts'
import { AppError } from '../../core/model/errors.ts'
import type { Progress } from '../../core/model/progress.ts'

/** How a running scan is followed and stopped. */
export interface Watcher {
  signal: AbortSignal
  /** Throws once the scan has been cancelled, so every long loop calls it. */
  report: (progress: Progress) => void
  /** Set where someone is looking at a page while the scan runs. */
  preview?: ((preview: Preview) => void) | undefined
  /** Called just before the result is stored. It throws if the job was cancelled, and afterwards nothing can cancel it. */
  commit?: () => void
}

/** For work that nobody follows, and that only ending the process can stop. */
export const UNWATCHED: Watcher = { signal: new AbortController().signal, report: () => undefined }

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

/** The states of a job, as its thread and the queue share them. The first to leave `running` decides how it ends. */
export const FATES = { running: 0, cancelled: 1, committed: 2 }

/** True unless the other fate came first. */
export function decideFate(shared: Int32Array, fate: 'cancelled' | 'committed'): boolean {
  Atomics.compareExchange(shared, 0, FATES.running, FATES[fate])
  return Atomics.load(shared, 0) === FATES[fate]
}
