import { massOf } from '../../core/model/counts.ts'
import type { Span } from '../../core/model/span.ts'
import { cloneGroupsOf } from '../../core/track/clones/groups.ts'
import type { Inspection } from '../app/inspect.ts'
import { tabulate, type ColumnSpec, type List } from './list.ts'
import { SKIPPED_COLUMNS } from './scan-lists.ts'

export const INSPECT_LIST_NAMES = ['files', 'functions', 'findings', 'clones', 'skipped'] as const

export type InspectListName = (typeof INSPECT_LIST_NAMES)[number]

type InspectedFile = Inspection['files'][number]

const PATH: ColumnSpec<{ path: string }> = ['path', 'text', ({ path }) => path]
const SPAN: ColumnSpec<Span>[] = [
  ['start_line', 'whole', ({ startLine }) => startLine],
  ['end_line', 'whole', ({ endLine }) => endLine],
]

const withPaths = <Item>(
  files: InspectedFile[],
  itemsOf: (file: InspectedFile) => Item[],
): (Item & { path: string })[] =>
  files.flatMap((file) => itemsOf(file).map((item) => ({ ...item, path: file.path })))

/** The lists that need only measured files, whatever commit they came from. */
export const FILE_LISTS: Record<
  Exclude<InspectListName, 'skipped'>,
  (measured: Pick<Inspection, 'files'>) => List
> = {
  files: ({ files }) =>
    tabulate(files, [
      PATH,
      ['language', 'text', ({ language }) => language],
      ['lines', 'whole', ({ counts }) => counts.lines],
      ['code_lines', 'whole', ({ counts }) => counts.codeLines],
      ['flagged_lines', 'whole', ({ counts }) => counts.flaggedLines],
      ['clone_lines', 'whole', ({ counts }) => counts.cloneLines],
      ['rule_lines', 'whole', ({ counts }) => counts.ruleLines],
      ['advice_lines', 'whole', ({ counts }) => counts.adviceLines, 'minor'],
      ['counted_only_lines', 'whole', ({ counts }) => counts.countedOnlyLines, 'minor'],
      ['is_test', 'flag', ({ isTest }) => isTest, 'minor'],
      ['partly_parsed', 'flag', ({ partlyParsed }) => partlyParsed, 'minor'],
    ]),
  functions: ({ files }) =>
    tabulate(
      withPaths(files, ({ facts }) => facts.functions),
      [
        PATH,
        ['name', 'text', ({ name }) => name],
        ...SPAN,
        ['cc', 'whole', ({ cc }) => cc],
        ['size', 'whole', ({ size }) => size],
        ['mass', 'decimal', massOf],
      ],
    ),
  findings: ({ files }) =>
    tabulate(
      withPaths(files, ({ facts }) => facts.hits),
      [PATH, ['rule', 'text', ({ rule }) => rule], ['advice', 'flag', ({ advice }) => advice], ...SPAN],
    ),
  clones: ({ files }) => {
    const groups = cloneGroupsOf(files, (file) => (file as InspectedFile).facts)
    const clones = groups.flatMap(({ copies, acrossFiles }, position) =>
      copies.map((copy) => ({ ...copy, path: copy.file.path, group: position + 1, acrossFiles })),
    )
    return tabulate(clones, [
      ['group', 'whole', ({ group }) => group],
      PATH,
      ...SPAN,
      ['across_files', 'flag', ({ acrossFiles }) => acrossFiles],
    ])
  },
}

export const INSPECT_LISTS: Record<InspectListName, (inspection: Inspection) => List> = {
  ...FILE_LISTS,
  skipped: ({ head, skipped }) =>
    tabulate(
      skipped.map((file) => ({ ...file, commit: head })),
      SKIPPED_COLUMNS,
    ),
}
