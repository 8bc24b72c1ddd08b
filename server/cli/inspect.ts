import type { Filters } from '../../core/select/filters.ts'
import { inspectCommit, inspectedSource, type Inspection } from '../app/inspect.ts'
import { toCsv } from '../formats/csv.ts'
import { listRecords, toJson } from '../formats/export.ts'
import { INSPECT_LIST_NAMES, type InspectListName } from '../formats/list-names.ts'
import { inspectList } from '../formats/inspect-lists.ts'
import { withLeadingColumn } from '../formats/list.ts'
import { toTable } from '../formats/terminal.ts'
import { databasePath } from '../system/paths.ts'
import { emit, progressWatcher, tell } from './console.ts'
import { filtersOf, settingsOf, viewOf, type OutputFlags, type SharedFlags } from './options.ts'

export interface InspectFlags extends SharedFlags, OutputFlags<'table' | 'csv' | 'json'> {
  list: InspectListName
}

export async function inspect(typed: string, flags: InspectFlags): Promise<void> {
  const [settings, filters, source] = [settingsOf(flags), filtersOf(flags), inspectedSource(typed)]
  const request = { source, settings, filters: viewOf(flags) }
  const inspection = await inspectCommit(databasePath(flags.db), request, progressWatcher(source.name))
  for (const warning of inspection.warnings) tell('warning', warning)
  emit(format(source.identity, inspection, filters, flags), flags.output)
}

function format(
  source: string,
  inspection: Inspection,
  filters: Filters,
  { format: kind, list, bom = false }: InspectFlags,
): string {
  if (kind === 'json') {
    const { head, settings, engine, ruler } = inspection
    const lists = INSPECT_LIST_NAMES.map(
      (name) => [name, listRecords(source, inspectList(name, inspection))] as const,
    )
    return toJson([{ source, head, settings, filters, engine, ruler, ...Object.fromEntries(lists) }])
  }
  const rows = withLeadingColumn('repo', source, inspectList(list, inspection))
  return kind === 'csv' ? toCsv(rows, bom) : toTable(rows)
}
