/** Runs one scan or ledger at a time, with its own git objects, database connection and parser workers. */
import type { MessagePort } from 'node:worker_threads'
import { problemOf, type Problem } from '../../core/model/errors.ts'
import type { Settings } from '../../core/select/settings.ts'
import { withDatabase } from '../../db/database.ts'
import type { PackSlot } from '../jobs/target.ts'
import { cancelled, throttled, type Watcher } from '../jobs/watcher.ts'
import type { Source } from '../sources/git/source.ts'
import { runLedger, type LedgerRequest } from './run-ledger.ts'
import { runScan, type ScanOutcome } from './run-scan.ts'

export interface JobTask extends PackSlot {
  dbPath: string
  source: Source
  settings: Settings
  ledger: LedgerRequest | null
  /** Progress goes out. Any message that comes in stops a download. */
  port: MessagePort
  /** Shared memory, set to 1 to cancel. It reaches loops that never yield to read the port. */
  stop: Int32Array
  /** Shared memory for the id of the job's lease. It outlives a crash of this thread. */
  leaseId: Int32Array
}

export type JobResult = PackSlot & ({ outcome: ScanOutcome } | { problem: Problem })

// A scan stops itself, because ending a thread that is inside SQLite can take the whole process down.
export default async function runJob({
  dbPath,
  source,
  settings,
  ledger,
  pack,
  port,
  stop,
  leaseId,
}: JobTask): Promise<JobResult> {
  const download = new AbortController()
  port.once('message', () => download.abort(cancelled()))
  const post = throttled((progress) => port.postMessage(progress))
  const watcher: Watcher = {
    signal: download.signal,
    report: (progress) => {
      if (Atomics.load(stop, 0)) throw cancelled()
      post(progress)
    },
    onLease: (id) => Atomics.store(leaseId, 0, id),
  }
  const slot = { pack }
  try {
    const outcome = await withDatabase(dbPath, (db) =>
      ledger ? runLedger(db, source, ledger, slot, watcher) : runScan(db, source, settings, slot, watcher),
    )
    return { outcome, ...slot }
  } catch (error) {
    return { problem: problemOf(error), ...slot }
  } finally {
    port.close()
  }
}
