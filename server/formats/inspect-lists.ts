import { massOf, type Counts } from '../../core/model/counts.ts'
import type { ScoredFile } from '../../core/model/files.ts'
import { cloneGroupsOf } from '../../core/track/clones/groups.ts'
import type { Inspection } from '../app/inspect.ts'
import { countColumns, tabulate, type ColumnSpec, type List } from './list.ts'
import { SKIPPED_COLUMNS } from './scan-lists.ts'

export const INSPECT_LIST_NAMES = ['files', 'functions', 'findings', 'clones', 'skipped'] as const

export type InspectListName = (typeof INSPECT_LIST_NAMES)[number]

type InspectedFile = Inspection['files'][number]

const PATH: ColumnSpec<{ path: string }> = ['path', 'text', ({ path }) => path]
const SPAN = countColumns(['startLine', 'endLine'])

const FILE_COLUMNS: ColumnSpec<ScoredFile & Counts>[] = [
  PATH,
  ['language', 'text', ({ language }) => language],
  ...countColumns(['lines', 'codeLines', 'flaggedLines', 'cloneLines', 'ruleLines']),
  ...countColumns(['adviceLines', 'countedOnlyLines'], 'minor'),
  ['is_test', 'flag', ({ isTest }) => isTest, 'minor'],
  ['partly_parsed', 'flag', ({ partlyParsed }) => partlyParsed, 'minor'],
]

/** The lists that need only measured files, whatever commit they came from. */
export const FILE_LISTS: Record<Exclude<InspectListName, 'skipped'>, (files: InspectedFile[]) => List> = {
  files(files) {
    const rows = files.map((file) => ({ ...file, ...file.counts }))
    return tabulate(rows, FILE_COLUMNS)
  },
  functions(files) {
    const rows = files.flatMap(({ path, facts }) => facts.functions.map((each) => ({ ...each, path })))
    const figures = [...SPAN, ...countColumns(['cc', 'size'])]
    return tabulate(rows, [
      PATH,
      ['name', 'text', ({ name }) => name],
      ...figures,
      ['mass', 'decimal', massOf],
    ])
  },
  findings(files) {
    const rows = files.flatMap(({ path, facts }) => facts.hits.map((hit) => ({ ...hit, path })))
    return tabulate(rows, [
      PATH,
      ['rule', 'text', (hit) => hit.rule],
      ['advice', 'flag', (hit) => hit.advice],
      ...SPAN,
    ])
  },
  clones(files) {
    const groups = cloneGroupsOf(files, (file) => (file as InspectedFile).facts)
    const rows = groups.flatMap(({ copies, acrossFiles }, position) =>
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

export function inspectList(name: InspectListName, { head, files, skipped }: Inspection): List {
  const skippedRows = skipped.map((file) => ({ ...file, commit: head }))
  return name === 'skipped' ? tabulate(skippedRows, SKIPPED_COLUMNS) : FILE_LISTS[name](files)
}
