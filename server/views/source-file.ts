import { groupBy } from '../../core/collections.ts'
import { AppError } from '../../core/errors.ts'
import { shortCommit } from '../../core/format.ts'
import { sideOf } from '../../core/ledger/entry.ts'
import type { Span } from '../../core/measure/span.ts'
import type { Snapshot } from '../../core/trajectory/snapshot.ts'
import { ledgerReader } from '../../db/ledger.ts'
import { sourceOf } from '../../db/measures.ts'
import type { Analysis } from './analysis.ts'
import { describeRule } from './rules.ts'

/** Flagged lines, and why. */
export interface Remark extends Span {
  kind: 'clone' | 'advice' | 'counted'
  /** Null for a clone. */
  rule: string | null
  text: string
}

/** A file as it stood at one commit. It comes from the database, so the repository need not be in reach. */
export interface SourceFile {
  path: string
  commit: string
  language: string
  text: string
  remarks: Remark[]
}

const MAX_TWINS_NAMED = 5

export const sourceFileOf = (analysis: Analysis, index: number, path: string): SourceFile =>
  sourceAmong(analysis, analysis.stage(index), path, `Sample ${index}`)

/** A file that a commit of the ledger changed, on one side of it. */
export function changedFileOf(
  analysis: Analysis,
  commit: string,
  side: 'before' | 'after',
  path: string,
): SourceFile {
  const entry = ledgerReader(analysis.db, analysis.scan)(commit)
  const files = entry ? sideOf(entry, side).files : []
  const stoodAt = side === 'before' ? (entry?.previous ?? commit) : commit
  return sourceAmong(analysis, { commit: stoodAt, files }, path, `The change of ${shortCommit(commit)}`)
}

function sourceAmong(
  analysis: Analysis,
  { commit, files }: Pick<Snapshot, 'commit' | 'files'>,
  path: string,
  holder: string,
): SourceFile {
  const file = files.find((candidate) => candidate.path === path)
  if (!file)
    throw new AppError('not-found', `${holder} has no scored file at ${path}.`, {
      hint: 'It may have been skipped, or named otherwise then.',
    })
  const { findings, clones } = analysis.detailOf(file)
  const groups = groupBy(clones, ({ shape }) => shape)
  const cloneRemarks = clones.map(({ shape, startLine, endLine }): Remark => {
    const copies = groups.get(shape) ?? []
    const twins = copies
      .slice(0, MAX_TWINS_NAMED + 1)
      .filter((copy) => copy.startLine !== startLine)
      .map((copy) => copy.startLine)
    const text = `One of ${copies.length} blocks of the same shape in this file. See line ${twins.join(', ')}.`
    return { kind: 'clone', rule: null, text, startLine, endLine }
  })
  const ruleRemarks = findings.map(({ rule, advice, startLine, endLine }): Remark => {
    const { why = '', better = '' } = describeRule(file.language, rule) ?? {}
    return {
      kind: advice ? 'advice' : 'counted',
      rule,
      text: advice ? `${why} ${better}` : why,
      startLine,
      endLine,
    }
  })
  return {
    path,
    commit,
    language: file.language,
    text: sourceOf(analysis.db, file.blob),
    remarks: [...cloneRemarks, ...ruleRemarks],
  }
}
