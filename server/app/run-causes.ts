import { type View } from '../../core/select/filters.ts'
import { addCauses } from '../../db/parts.ts'
import { withHistory, type JobContext } from '../jobs/running.ts'
import { scannedTarget, type PackSlot } from '../jobs/target.ts'
import type { Source } from '../sources/git/source.ts'
import { alertQuest, findCauses, priorityQuest } from './causes.ts'
import { openRepository } from './open-repository.ts'
import { rankedIn } from './priorities.ts'
import { readScan } from './read-scan.ts'
import type { ScanOutcome } from './run-scan.ts'
import { requireCurrentEngine } from './stored-scan.ts'
import { trajectoryFor } from './trajectory.ts'

export interface CauseRequest {
  /** Of alerts and priorities. */
  ids: string[] | 'all' | 'priorities'
  view: View
}

/** Looks for the causes that are asked for and not stored yet. */
export async function runCauses(
  job: JobContext,
  source: Source,
  scanId: number,
  { ids, view }: CauseRequest,
  slot: PackSlot,
): Promise<ScanOutcome> {
  const { ruler, ...filters } = view
  const { scan, quests } = readScan(
    job.db,
    scanId,
    (stored) => {
      const isAsked = ({ id }: { id: string }): boolean =>
        ids === 'all' || (ids !== 'priorities' && ids.includes(id))
      const priorities = rankedIn(stored, filters).filter((one) => ids === 'priorities' || isAsked(one))
      const alerts = ids === 'priorities' ? [] : trajectoryFor(stored, filters).alerts.filter(isAsked)
      const known = stored.part('causes') ?? {}
      return {
        scan: stored.scan,
        quests: [
          ...priorities.filter(({ id }) => !known[id]).map((one) => priorityQuest(stored, one)),
          ...alerts.map((alert) => alertQuest(stored, alert, filters)).filter(({ key }) => !known[key]),
        ],
      }
    },
    ruler,
  )
  if (quests.length === 0) return { scanId, parsed: 0, wasUpToDate: true }
  requireCurrentEngine(scan)
  return withHistory(job, source, scannedTarget(source, scan, slot, job.watcher), async (history) => {
    const { measurer } = openRepository(job, history, scan.settings)
    addCauses(job.db, scan, await findCauses(history, measurer, quests))
    return { scanId, parsed: measurer.parsed, wasUpToDate: false }
  })
}
