import type { Listing } from '../../core/analysis/changes/listing.ts'
import { massOf, type Counts } from '../../core/model/counts.ts'
import type { ScoredFile } from '../../core/model/files.ts'
import type { Inspection } from '../app/inspect.ts'
import { countColumns, tabulate, type ColumnSpec, type List } from './list.ts'
import { SKIPPED_COLUMNS } from './scan-lists.ts'
import type { InspectListName } from './list-names.ts'

const PATH: ColumnSpec<{ path: string }> = ['path', 'text', ({ path }) => path]
const SPAN = countColumns(['startLine', 'endLine'])

const FILE_COLUMNS: ColumnSpec<ScoredFile & Counts>[] = [
  PATH,
  ['language', 'text', ({ language }) => language],
  ...countColumns(['lines', 'codeLines', 'flaggedLines', 'cloneLines', 'ruleLines']),
  ...countColumns(['adviceLines', 'countedOnlyLines'], 'minor'),
  ['is_test', 'flag', ({ isTest }) => isTest, 'minor'],
  ['partly_parsed', 'flag', ({ partlyParsed }) => partlyParsed, 'minor'],
  ['role', 'text', ({ role }) => role],
]

/** The lists that need only measured files, whatever commit they came from. */
export const FILE_LISTS: Record<Exclude<InspectListName, 'skipped'>, (listing: Listing) => List> = {
  files({ files }) {
    const rows = files.map((file) => ({ ...file, ...file.counts }))
    return tabulate(rows, FILE_COLUMNS)
  },
  functions({ files }) {
    const rows = files.flatMap(({ path, functions }) => functions.map((each) => ({ ...each, path })))
    const figures = [...SPAN, ...countColumns(['cc', 'size'])]
    return tabulate(rows, [
      PATH,
      ['name', 'text', ({ name }) => name],
      ...figures,
      ['mass', 'decimal', massOf],
      ['cognitive', 'whole', ({ review }) => review.cognitive],
      ['tangled', 'flag', ({ review }) => review.isTangled],
    ])
  },
  findings({ files }) {
    const rows = files.flatMap(({ path, hits }) => hits.map((hit) => ({ ...hit, path })))
    return tabulate(rows, [
      PATH,
      ['rule', 'text', (hit) => hit.rule],
      ['advice', 'flag', (hit) => hit.advice],
      ...SPAN,
    ])
  },
  clones({ clones }) {
    const rows = clones.flatMap(({ copies, acrossFiles }, position) =>
      copies.map((copy) => ({ ...copy, path: copy.file.path, group: position + 1, acrossFiles })),
    )
    return tabulate(rows, [
      ...countColumns(['group']),
      PATH,
      ...SPAN,
      ['across_files', 'flag', (row) => row.acrossFiles],
    ])
  },
}

export function inspectList(name: InspectListName, inspection: Inspection): List {
  const skippedRows = inspection.skipped.map((file) => ({ ...file, commit: inspection.head }))
  return name === 'skipped' ? tabulate(skippedRows, SKIPPED_COLUMNS) : FILE_LISTS[name](inspection)
}
