import { sideOf } from '../../core/analysis/ledger/entry.ts'
import type { StoredFrame } from '../../core/analysis/trajectory/samples.ts'
import { groupBy } from '../../core/model/collections.ts'
import { AppError } from '../../core/model/errors.ts'
import { shortCommit } from '../../core/model/format.ts'
import type { Span } from '../../core/model/span.ts'
import { ledgerReader } from '../../db/ledger.ts'
import { readSource } from '../../db/measures.ts'
import { describeRule } from './rules.ts'
import { scanQuery, type StoredScan } from './stored-scan.ts'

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

export const readSourceFile = scanQuery((stored, { sample, path }: { sample: number; path: string }) =>
  sourceAmong(stored, stored.frame(sample), path, `Sample ${sample}`),
)

/** A file that a commit of the ledger changed, on one side of it. */
export const readChangedFile = scanQuery(
  (stored, { commit, side, path }: { commit: string; side: 'before' | 'after'; path: string }) => {
    const entry = ledgerReader(stored.db, stored.scan)(commit)
    const files = entry ? sideOf(entry, side).files : []
    const stoodAt = side === 'before' ? (entry?.previous ?? commit) : commit
    return sourceAmong(stored, { commit: stoodAt, files }, path, `The change of ${shortCommit(commit)}`)
  },
)

function sourceAmong(
  stored: StoredScan,
  { commit, files }: Pick<StoredFrame, 'commit' | 'files'>,
  path: string,
  holder: string,
): SourceFile {
  const file = files.find((candidate) => candidate.path === path)
  if (!file)
    throw new AppError('not-found', `${holder} has no scored file at ${path}.`, {
      hint: 'It may have been skipped, or named otherwise then.',
    })
  const { hits, clones } = stored.factsOf(file)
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
  const ruleRemarks = hits.map(({ rule, advice, startLine, endLine }): Remark => {
    const { why = '', better = '' } = describeRule(file.language, rule) ?? {}
    const text = advice ? `${why} ${better}` : why
    return { kind: advice ? 'advice' : 'counted', rule, text, startLine, endLine }
  })
  const remarks = [...cloneRemarks, ...ruleRemarks]
  return { path, commit, language: file.language, text: readSource(stored.db, file.blob), remarks }
}
