import { uptime } from 'node:os'
import { systemCodeOf } from '../core/model/errors.ts'
import type { Db } from './database.ts'

/** The columns of `scans` that tell which process is at work on a row. */
export interface ProcessRow {
  id: number
  process_id: number | null
  scanned_at_ms: number
}

const CLOCK_SLACK_MS = 2000

/** Process ids are reused, after a restart of the machine and always in a container. */
export function isAlive({ process_id: processId, scanned_at_ms: startedAtMs }: ProcessRow): boolean {
  const upSeconds = processId === process.pid ? process.uptime() : uptime()
  if (startedAtMs < Date.now() - upSeconds * 1000 - CLOCK_SLACK_MS) return false
  try {
    // Signal 0 sends nothing: it only asks whether the process exists.
    return processId !== null && process.kill(processId, 0)
  } catch (error) {
    return systemCodeOf(error) === 'EPERM'
  }
}

/** Deletes those of the rows that no process is at work on, and gives how many that was. */
export function deleteUnattended(db: Db, rows: ProcessRow[]): number {
  const unattended = rows.filter((row) => !isAlive(row))
  for (const { id } of unattended) db.prepare('DELETE FROM scans WHERE id = ?').run(id)
  return unattended.length
}
