/** What stands beside a trajectory, whichever ruler drew it. */
import { samplesOf } from '../../core/analysis/trajectory/samples.ts'
import { recordOf, sumBy } from '../../core/model/collections.ts'
import { ROLES, type Role } from '../../core/model/files.ts'
import type { Grade } from '../../core/rulers/grade.ts'
import { isUnfiltered, passes, type Filters } from '../../core/select/filters.ts'
import type { RulerId } from '../../core/select/settings.ts'
import { RULERS } from '../../core/rulers/index.ts'
import { countedSeries } from '../../core/track/series.ts'
import { rulersOf, type StoredScan } from './stored-scan.ts'

/** Both are of the last sample. */
export interface Beside {
  /** By each ruler that can read the scan. */
  grades: Partial<Record<RulerId, Grade | null>>
  /** How its lines divide. Null for a scan from before there were roles. */
  roles: Record<Role, number> | null
}

export function besideOf(stored: StoredScan, filters: Filters): Beside {
  const rulers = rulersOf(stored.scan)
  const compute = (): Beside => ({
    grades: recordOf(rulers, (id) => lastGrade(stored.by(RULERS[id]), filters)),
    roles: rulers.includes('review') ? linesByRole(stored, filters) : null,
  })
  return isUnfiltered(filters) ? stored.derived.get('beside', compute) : compute()
}

function lastGrade(stored: StoredScan, filters: Filters): Grade | null {
  const alone = countedSeries([stored.frame()], stored).filter(filters)
  return samplesOf(alone)[0]?.grade ?? null
}

function linesByRole(stored: StoredScan, filters: Filters): Record<Role, number> {
  const everyRole = { ...filters, tests: true }
  const files =
    stored
      .measuredFrames()
      .at(-1)
      ?.files.filter((file) => passes(everyRole, file)) ?? []
  const lines = recordOf(ROLES, (role) =>
    sumBy(files, (file) => (file.role === role ? file.counts.lines : 0)),
  )
  // What the review ruler leaves out of a product file is its inline tests.
  const product = stored.code().frame(null, everyRole).totals.lines
  return { ...lines, product, test: lines.test + lines.product - product }
}
