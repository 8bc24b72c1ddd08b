import { UNSPECIFIED, type Stretch } from '../../core/ledger/stretch.ts'
import type { Filters } from '../../core/scope/filters.ts'
import type { Db } from '../../db/database.ts'
import { viewWithCommits } from '../views/ledger.ts'
import { reportOf } from '../views/report.ts'
import { viewScan, type ScanView } from '../views/trajectory.ts'
import { toCsv } from './csv.ts'
import { joinedList, scanRecord, toJson, type Failure } from './export.ts'
import { toHtml } from './html.ts'
import type { ScanListName } from './scan-lists.ts'

export const FILE_FORMATS = ['csv', 'json', 'html'] as const

export interface Rendering {
  scanIds: number[]
  filters: Filters
  format: (typeof FILE_FORMATS)[number]
  list: ScanListName
  bom: boolean
  /** For the list of commits. */
  stretch?: Stretch
  failures?: Failure[]
}

export function render(
  db: Db,
  { scanIds, filters, format, list, bom, stretch, failures }: Rendering,
): string {
  if (format === 'html') return scanIds.length === 0 ? '' : toHtml(reportOf(db, scanIds, filters))
  const views = viewEach(db, scanIds, filters, list, stretch)
  return format === 'csv'
    ? toCsv(joinedList(list, views), bom)
    : toJson(Array.from(views, scanRecord), failures)
}

export function* viewEach(
  db: Db,
  scanIds: number[],
  filters: Filters,
  list?: ScanListName,
  stretch: Stretch = UNSPECIFIED,
): Generator<ScanView> {
  for (const id of scanIds)
    yield list === 'commits' ? viewWithCommits(db, id, filters, stretch) : viewScan(db, id, filters)
}
