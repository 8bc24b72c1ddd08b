import type { Facts } from '../../core/facts/measure/measure.ts'
import { groupBy } from '../../core/model/collections.ts'
import { erosionOf, sumCounts, verbosityOf, type Counts } from '../../core/model/counts.ts'
import type { Span } from '../../core/model/span.ts'
import { compare, pairOff, tally, type Agreement, type Section } from './agreement.ts'
import type { Whereabouts } from './clones.ts'
import {
  labelOf,
  measureFiles,
  readTable,
  wholeRepository,
  type Folders,
  type MeasuredFile,
  type Row,
} from './snapshots.ts'

/** One set of figures from SlopCodeBench's scorer. */
interface Corpus {
  title: string
  tablePrefix: string
  whereaboutsOf: (row: Row) => Whereabouts
}

export const HUMAN: Corpus = {
  title: 'Python: human repositories',
  tablePrefix: '',
  whereaboutsOf: wholeRepository,
}

export const AGENT: Corpus = {
  title: 'Python: agent checkpoints',
  tablePrefix: 'agent_',
  whereaboutsOf: ({ repo, sha }) => ({ repository: 'Dongximing/slop-code-bench', commit: sha, folder: repo }),
}

const FILE_TARGET = 0.99
const FUNCTION_TARGET = 0.999
const SCORES = [
  { name: 'verbosity', scoreOf: verbosityOf, tolerance: 0.002 },
  { name: 'erosion', scoreOf: erosionOf, tolerance: 0.001 },
]
const FLAGGED_COLUMNS = {
  total_lines: 'lines',
  clone_lines: 'cloneLines',
  rule_lines: 'ruleLines',
  union_lines: 'flaggedLines',
} as const

export async function checkPython(
  folders: Folders,
  { title, tablePrefix, whereaboutsOf }: Corpus,
): Promise<Section> {
  const table = (name: string): Row[] => readTable(folders, `${tablePrefix}${name}.csv`)
  const { snapshots, missing } = await measureFiles(folders, table('files'), whereaboutsOf)
  const files = [...snapshots.values()].flat()
  // The scorer runs two of its rules twice, under a second name.
  const hits = table('rule_hits').filter(({ rule }) => !rule?.endsWith('-twin'))
  const agreements = [
    tally(
      'files with the same lines, clone, rule and flagged lines',
      compareCounts(files, FLAGGED_COLUMNS),
      FILE_TARGET,
    ),
    tally('files with the same code lines', compareCounts(files, { markable_lines: 'codeLines' })),
    tally(
      'functions with the same span, CC and size',
      compareLists(files, table('functions'), ['cc', 'sloc'], ({ functions }) =>
        functions.map((each) => entryOf(each, { cc: each.cc, sloc: each.size })),
      ),
      FUNCTION_TARGET,
    ),
    tally(
      'rule hits with the same span',
      compareLists(files, hits, ['rule'], (facts) =>
        facts.hits.map((hit) => entryOf(hit, { rule: hit.rule })),
      ),
    ),
    tally(
      'clones with the same span',
      compareLists(files, table('clones'), [], ({ clones }) => clones.map((clone) => entryOf(clone, {}))),
    ),
    ...compareScores(snapshots, table('snapshots')),
  ]
  return { title, agreements, missing }
}

function compareCounts(files: MeasuredFile[], columns: Record<string, keyof Counts>): (string | undefined)[] {
  const names = Object.keys(columns)
  return files.map(({ row, measure }) => {
    const ours = measure
      ? Object.values(columns)
          .map((count) => measure.counts[count])
          .join('/')
      : 'not scored'
    return compare(`${labelOf(row)} (${names.join('/')})`, ours, names.map((name) => row[name]).join('/'))
  })
}

const entryOf = ({ startLine, endLine }: Span, values: Record<string, unknown>): string =>
  [`lines ${startLine}-${endLine}`, ...Object.entries(values).map((pair) => pair.join(' '))].join(', ')

function compareLists(
  files: MeasuredFile[],
  table: Row[],
  columns: string[],
  entriesOf: (facts: Facts) => string[],
): (string | undefined)[] {
  const rowsByFile = groupBy(table, labelOf)
  const entryOfRow = (row: Row): string =>
    entryOf(
      { startLine: Number(row.start_line), endLine: Number(row.end_line) },
      Object.fromEntries(columns.map((name) => [name, row[name]])),
    )
  return files.flatMap(({ row, measure }) =>
    pairOff(
      labelOf(row),
      measure ? entriesOf(measure.facts) : [],
      rowsByFile.get(labelOf(row))?.map(entryOfRow) ?? [],
    ),
  )
}

function compareScores(snapshots: Map<string, MeasuredFile[]>, table: Row[]): Agreement[] {
  const totals = table.flatMap((row) => {
    const files = snapshots.get(row.repo)
    return files ? [{ row, counts: sumCounts(files.flatMap(({ measure }) => measure?.counts ?? [])) }] : []
  })
  return SCORES.map(({ name, scoreOf, tolerance }) => {
    // The reference has 0 where our ratio has nothing under it.
    const gaps = totals.map(({ row, counts }) => ({
      row,
      gap: Math.abs((scoreOf(counts) ?? 0) - Number(row[name])),
    }))
    const largest = Math.max(0, ...gaps.map(({ gap }) => gap))
    const outcomes = gaps.map(({ row, gap }) =>
      gap <= tolerance ? undefined : `${row.repo}: off by ${gap.toFixed(6)}`,
    )
    return tally(`snapshots within ${tolerance} on ${name} (largest gap ${largest.toFixed(6)})`, outcomes, 1)
  })
}
