import { UNSPECIFIED, type Stretch } from '../../core/analysis/ledger/stretch.ts'
import type { Failure } from '../../core/model/errors.ts'
import type { Filters } from '../../core/select/filters.ts'
import type { Db } from '../../db/database.ts'
import { readReport } from '../app/comparison.ts'
import { viewWithCommits } from '../app/ledger.ts'
import { readScanView, type ScanExport } from '../app/trajectory.ts'
import { toCsv } from './csv.ts'
import { joinedList, scanRecord, toJson } from './export.ts'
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
  if (format === 'html') return scanIds.length === 0 ? '' : toHtml(readReport(db, scanIds, filters))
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
): Generator<ScanExport> {
  for (const id of scanIds)
    yield list === 'commits' ? viewWithCommits(db, id, filters, stretch) : readScanView(db, id, filters)
}
