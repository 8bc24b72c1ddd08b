/** A comparison as a study: its repositories, its groups and their differences. */
import { FIGURES, groupNameOf, type Difference, type GroupFigure } from '../../core/analysis/groups/study.ts'
import { recordOf } from '../../core/model/collections.ts'
import type { Failure } from '../../core/model/errors.ts'
import { printable } from '../../core/model/printable.ts'
import { escapeMarkdown } from '../../core/text/markdown.ts'
import { TOO_FEW_TO_TEST } from '../../core/text/study.ts'
import type { ComparedScan, ScanComparison } from '../app/comparison.ts'
import { toCsv } from './csv.ts'
import { escapeLatex, toLatexTable } from './latex.ts'
import { recordsOf, tabulate, type ColumnSpec, type List } from './list.ts'
import { toMarkdownTable, toTable } from './terminal.ts'
import { STUDY_LIST_NAMES, type StudyListName } from './list-names.ts'

export const STUDY_FORMATS = ['csv', 'json', 'markdown', 'latex', 'table'] as const

/** A list parts globs by spaces, and `?` matches one. */
const words = (values: string[]): string | null =>
  values.map((value) => value.replaceAll(' ', '?')).join(' ') || null

/** It pins the commit and has every setting, so that it can be given back to `--from`. */
const repoColumns = ({ scans, ruler }: ScanComparison): ColumnSpec<ComparedScan>[] => [
  ['repo', 'text', ({ repo }) => repo.source, 'minor'],
  ['label', 'text', ({ label }) => label],
  ['group', 'text', (scan) => groupNameOf(scan, scans)],
  ['commit', 'commit', ({ head }) => head || null],
  ...FIGURES.map(({ name, valueOf }): ColumnSpec<ComparedScan> => [
    name,
    name === 'loc' ? 'whole' : 'decimal',
    valueOf,
  ]),
  ['scored_samples', 'whole', ({ points }) => points.length, 'minor'],
  ['ruler', 'text', () => ruler, 'minor'],
  ['engine', 'text', ({ engine }) => engine, 'minor'],
  ['checkpoints', 'text', ({ settings }) => settings.checkpoints ?? null, 'minor'],
  ['samples', 'whole', ({ settings }) => settings.samples, 'minor'],
  ['spacing', 'text', ({ settings }) => settings.spacing, 'minor'],
  ['since', 'text', ({ settings }) => settings.since, 'minor'],
  ['until', 'text', ({ settings }) => settings.until, 'minor'],
  ['languages', 'text', ({ settings }) => words(settings.languages), 'minor'],
  ['include', 'text', ({ settings }) => words(settings.include), 'minor'],
  ['exclude', 'text', ({ settings }) => words(settings.exclude), 'minor'],
  ['all_files', 'flag', ({ settings }) => settings.allFiles, 'minor'],
]

const GROUP_COLUMNS: ColumnSpec<GroupFigure>[] = [
  ['group', 'text', ({ group }) => group],
  ['figure', 'text', ({ figure }) => figure],
  ['n', 'whole', ({ n }) => n],
  ...(['mean', 'sd', 'median', 'rose'] as const).map((name): ColumnSpec<GroupFigure> => [
    name,
    'decimal',
    (row) => row[name],
  ]),
]

const DIFFERENCE_COLUMNS: ColumnSpec<Difference>[] = [
  ...(['group', 'other', 'figure'] as const).map((name): ColumnSpec<Difference> => [
    name,
    'text',
    (row) => row[name],
  ]),
  ['p', 'probability', ({ p }) => p],
  ...(['delta', 'low', 'high'] as const).map((name): ColumnSpec<Difference> => [
    name,
    'decimal',
    (row) => row[name],
  ]),
]

export const STUDY_LISTS: Record<StudyListName, (comparison: ScanComparison) => List> = {
  repos: (comparison) => tabulate(comparison.scans, repoColumns(comparison)),
  groups: ({ study }) => tabulate(study.figures, GROUP_COLUMNS),
  differences: ({ study }) => tabulate(study.differences, DIFFERENCE_COLUMNS),
}

export interface StudyRendering {
  format: (typeof STUDY_FORMATS)[number]
  list?: StudyListName | undefined
  bom: boolean
  failures?: Failure[]
}

const TITLES: Record<StudyListName, string> = {
  repos: 'Repositories',
  groups: 'Groups',
  differences: 'Differences',
}

const FOR_READING = {
  table: { text: printable, section: (title: string, list: List) => `${title}\n${toTable(list)}` },
  markdown: {
    text: escapeMarkdown,
    section: (title: string, list: List) => `## ${title}\n\n${toMarkdownTable(list)}`,
  },
  latex: { text: escapeLatex, section: toLatexTable },
}

export function renderStudy(
  comparison: ScanComparison,
  { format, list, bom, failures = [] }: StudyRendering,
): string {
  const { ruler, methods, study } = comparison
  if (format === 'csv') return toCsv(STUDY_LISTS[list ?? 'repos'](comparison), bom)
  if (format === 'json') {
    const lists = recordOf(STUDY_LIST_NAMES, (name) => recordsOf(STUDY_LISTS[name](comparison)))
    const trajectories = study.groups.map(({ name, courses }) => ({ group: name, ...courses }))
    return `${JSON.stringify({ ruler, methods, ...lists, trajectories, failures }, null, 2)}\n`
  }
  const { text, section } = FOR_READING[format]
  const names = list
    ? [list]
    : STUDY_LIST_NAMES.filter((name) => name !== 'differences' || study.groups.length > 1)
  const isShort = names.includes('differences') && study.differences.some(({ p }) => p === null)
  const notes = [...(isShort ? [TOO_FEW_TO_TEST] : []), methods].map((note) => `${text(note)}\n`)
  return [...names.map((name) => section(TITLES[name], STUDY_LISTS[name](comparison))), ...notes].join('\n')
}
