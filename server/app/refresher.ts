/** Rescans those that were asked to be kept up to date, for as long as the server runs. */
import { problemOf, type Failure } from '../../core/model/errors.ts'
import { printable } from '../../core/model/printable.ts'
import { DAY_MS } from '../../core/select/range.ts'
import type { Db } from '../../db/database.ts'
import { readNotes } from '../../db/notes.ts'
import { listScans, type Scan } from '../../db/scans.ts'
import { sourceFor } from '../sources/folders/checkpoints.ts'
import { limit } from '../system/limits.ts'
import type { Job, JobQueue } from './job-queue.ts'

const LONGEST_WAIT_MS = DAY_MS
const LOOK_EVERY_MS = 60_000

export const rescan = (queue: JobQueue, { repo, settings }: Scan): ReturnType<JobQueue['start']> =>
  queue.start(sourceFor(repo.location, settings), settings)

/** One that cannot be opened, as when its folder is gone, does not stop the rest. */
export function rescanAll(db: Db, queue: JobQueue): { jobs: Job[]; failures: Failure[] } {
  const scans = listScans(db)
  queue.checkRoomFor(scans.length)
  const failures: Failure[] = []
  const jobs = scans.flatMap((scan) => {
    try {
      return rescan(queue, scan).job
    } catch (error) {
      failures.push({ source: scan.repo.source, ...problemOf(error) })
      return []
    }
  })
  return { jobs, failures }
}

export class Refresher {
  private readonly intervalMs = limit('refreshMs')
  /** By scan: its last try, and how many in a row have failed. */
  private readonly tries = new Map<number, { atMs: number; failures: number }>()

  constructor(
    private readonly db: Db,
    private readonly queue: JobQueue,
  ) {}

  /** Each failure in a row doubles the wait. They run one at a time, so that a scan that someone waits for has room. */
  async refreshDue(nowMs: number): Promise<void> {
    for (const scan of listScans(this.db)) {
      const { atMs = 0, failures = 0 } = this.tries.get(scan.id) ?? {}
      const inARow = scan.scannedAtMs > atMs ? 0 : failures
      const waitMs = Math.min(this.intervalMs * 2 ** inARow, Math.max(LONGEST_WAIT_MS, this.intervalMs))
      if (nowMs < Math.max(atMs, scan.scannedAtMs) + waitMs || !readNotes(this.db, scan).isKeptFresh) continue
      const isDone = await this.refresh(scan)
      this.tries.set(scan.id, { atMs: nowMs, failures: isDone ? 0 : inARow + 1 })
    }
  }

  /** It never keeps the process alive. */
  start(): void {
    const round = (): void => {
      this.refreshDue(Date.now())
        .catch((error: unknown) => console.error(`Keeping scans up to date: ${problemOf(error).message}`))
        .finally(() => this.start())
    }
    setTimeout(round, Math.min(this.intervalMs, LOOK_EVERY_MS)).unref()
  }

  private async refresh(scan: Scan): Promise<boolean> {
    try {
      return (await rescan(this.queue, scan).finished).state === 'done'
    } catch (error) {
      console.error(printable(`${scan.repo.source} cannot be kept up to date: ${problemOf(error).message}`))
      return false
    }
  }
}
