import { isPartial } from '../../core/analysis/ledger/entry.ts'
import { entriesBetween, type Stretch } from '../../core/analysis/ledger/stretch.ts'
import { NO_FILTERS } from '../../core/select/filters.ts'
import { ledgerReader } from '../../db/ledger.ts'
import { withHistory, type JobContext } from '../jobs/running.ts'
import { scoreCommits } from '../jobs/score-commits.ts'
import { scannedTarget, type PackSlot } from '../jobs/target.ts'
import type { Source } from '../sources/git/source.ts'
import { endsOf } from './ledger.ts'
import { readScan } from './read-scan.ts'
import { runCauses, type CauseRequest } from './run-causes.ts'
import type { ScanOutcome } from './run-scan.ts'
import { requireCurrentEngine } from './stored-scan.ts'

export interface LedgerRequest {
  scanId: number
  stretch: Stretch
  /** With this, it scores only the few commits that it takes to find these. */
  causes?: CauseRequest
}

/** Scores the commits of a stretch that are not stored yet. */
export async function runLedger(
  job: JobContext,
  source: Source,
  { scanId, stretch, causes }: LedgerRequest,
  slot: PackSlot,
): Promise<ScanOutcome> {
  const { db, watcher } = job
  watcher.report({ phase: 'opening' })
  if (causes) return runCauses(job, source, scanId, causes, slot)
  const { scan, ends } = readScan(db, scanId, (stored) => ({
    scan: stored.scan,
    ends: endsOf(stored, stretch),
  }))
  const stored = entriesBetween(ends, ledgerReader(db, scan))
  if (stored && !stored.some(isPartial)) return { scanId, parsed: 0, wasUpToDate: true }
  requireCurrentEngine(scan)
  const target = scannedTarget(source, scan, slot, watcher)
  const parsed = await withHistory(job, source, target, (history) => scoreCommits(job, history, scan, ends))
  // What a commit added to some files does not tell which one wrote a copy.
  const ids = readScan(db, scanId, (opened) => opened.code().alertsInCode())
    .filter(
      ({ track, opened }) =>
        track === null && opened > (stretch.from ?? 0) && opened <= (stretch.to ?? Infinity),
    )
    .map(({ id }) => id)
  await runCauses(job, source, scanId, { ids, view: NO_FILTERS }, slot)
  return { scanId, parsed, wasUpToDate: false }
}
