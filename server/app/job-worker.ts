/** Runs one scan or ledger at a time, with its own git objects, database connection and parser workers. */
import type { MessagePort } from 'node:worker_threads'
import { problemOf, type Problem } from '../../core/model/errors.ts'
import type { Settings } from '../../core/select/settings.ts'
import { withDatabase } from '../../db/database.ts'
import type { Lease } from '../../db/leases.ts'
import { updateNotes } from '../../db/notes.ts'
import { getScan } from '../../db/scans.ts'
import { withLease, type JobContext } from '../jobs/running.ts'
import type { PackSlot } from '../jobs/target.ts'
import { cancelled, decideFate, FATES, throttled, type Watcher } from '../jobs/watcher.ts'
import type { Source } from '../sources/git/source.ts'
import { runLedger, type LedgerRequest } from './run-ledger.ts'
import { runScan, type ScanOutcome } from './run-scan.ts'

export interface JobTask extends PackSlot {
  dbPath: string
  source: Source
  settings: Settings
  ledger: LedgerRequest | null
  /** The group to put the scan in. Null leaves it where it is. */
  group: string | null
  hasPreviews: boolean
  /** Progress and previews go out. Any message that comes in stops a download. */
  port: MessagePort
  /** One of `FATES`, in shared memory. It reaches loops that never yield to read the port. */
  fate: Int32Array
  lease: Lease
}

export type JobResult = PackSlot & ({ outcome: ScanOutcome } | { problem: Problem })

// A scan stops itself, because ending a thread that is inside SQLite can take the whole process down.
export default async function runJob({
  dbPath,
  source,
  settings,
  ledger,
  group,
  hasPreviews,
  pack,
  port,
  fate,
  lease,
}: JobTask): Promise<JobResult> {
  const download = new AbortController()
  port.once('message', () => download.abort(cancelled()))
  const post = throttled((progress) => port.postMessage({ progress }))
  const watcher: Watcher = {
    signal: download.signal,
    report: (progress) => {
      if (Atomics.load(fate, 0) === FATES.cancelled) throw cancelled()
      post(progress)
    },
    preview: hasPreviews ? (preview) => port.postMessage({ preview }) : undefined,
    commit: () => {
      if (!decideFate(fate, 'committed')) throw cancelled()
    },
  }
  const slot = { pack }
  const work = async (job: JobContext): Promise<ScanOutcome> => {
    const outcome = await (ledger
      ? runLedger(job, source, ledger, slot)
      : runScan(job, source, settings, slot))
    if (group) updateNotes(job.db, getScan(job.db, outcome.scanId), { group })
    // Once its lease is released, a job that could still be cancelled would be taken for a deleted one.
    watcher.commit?.()
    return outcome
  }
  try {
    return { outcome: await withDatabase(dbPath, (db) => withLease({ db, lease, watcher }, work)), ...slot }
  } catch (error) {
    return { problem: problemOf(error), ...slot }
  } finally {
    port.close()
  }
}
