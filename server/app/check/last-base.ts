import type { LastBase } from '../../../core/analysis/check/findings.ts'
import type { SavedCounter } from '../../../core/rulers/saved-counter.ts'
import { loadLastBase, saveLastBase } from '../../../db/last-bases.ts'
import { read } from '../../../db/database.ts'
import type { JobContext } from '../../jobs/running.ts'

/** Works on one state of the database. A new base is stored afterwards, so that no lock is held meanwhile. */
export function withLastBase<Result>(
  { db, lease }: JobContext,
  work: (lastBase: LastBase) => Result,
): Result {
  const unsaved = new Map<string, SavedCounter>()
  const result = read(db, () =>
    work({
      load: (ruler) => loadLastBase(db, lease.repoId, ruler),
      save: (ruler, counter) => unsaved.set(ruler, counter),
    }),
  )
  for (const [ruler, counter] of unsaved) saveLastBase(db, lease, ruler, counter)
  return result
}
