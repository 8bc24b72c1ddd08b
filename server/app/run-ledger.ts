import { isPartial } from '../../core/analysis/ledger/entry.ts'
import { entriesBetween, type Stretch } from '../../core/analysis/ledger/stretch.ts'
import { engineOf } from '../../core/facts/languages/index.ts'
import { AppError } from '../../core/model/errors.ts'
import { ledgerReader } from '../../db/ledger.ts'
import { withHistory, type JobContext } from '../jobs/running.ts'
import { scoreCommits } from '../jobs/score-commits.ts'
import { scannedTarget, type PackSlot } from '../jobs/target.ts'
import type { Source } from '../sources/git/source.ts'
import { endsOf } from './ledger.ts'
import type { ScanOutcome } from './run-scan.ts'
import { readScan } from './read-scan.ts'

export interface LedgerRequest {
  scanId: number
  stretch: Stretch
}

/** Scores the commits of a stretch that are not stored yet. */
export async function runLedger(
  job: JobContext,
  source: Source,
  { scanId, stretch }: LedgerRequest,
  slot: PackSlot,
): Promise<ScanOutcome> {
  const { db, watcher } = job
  watcher.report({ phase: 'opening' })
  const { scan, ends } = readScan(db, scanId, (stored) => ({
    scan: stored.scan,
    ends: endsOf(stored, stretch),
  }))
  const stored = entriesBetween(ends, ledgerReader(db, scan))
  if (stored && !stored.some(isPartial)) return { scanId, parsed: 0, wasUpToDate: true }
  if (scan.engine !== engineOf(scan.facts.languages)) throw otherEngine()
  const target = scannedTarget(source, scan, slot, watcher)
  const parsed = await withHistory(job, source, target, (history) => scoreCommits(job, history, scan, ends))
  return { scanId, parsed, wasUpToDate: false }
}

const otherEngine = (): AppError =>
  new AppError(
    'bad-input',
    'This scan was counted by another version of the engine, so commits would not add up to it.',
    { hint: 'Rescan, and try again.' },
  )
