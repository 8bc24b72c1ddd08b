import { groupBy } from '../../core/collections.ts'
import { AppError } from '../../core/errors.ts'
import type { Span } from '../../core/measure/measure.ts'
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

/** A file as it stood at one sample. It comes from the database, so the repository need not be in reach. */
export interface SourceFile {
  path: string
  commit: string
  language: string
  text: string
  remarks: Remark[]
}

const MAX_TWINS_NAMED = 5

export function sourceFileOf(analysis: Analysis, index: number, path: string): SourceFile {
  const { commit, files } = analysis.stage(index)
  const file = files.find((candidate) => candidate.path === path)
  if (!file)
    throw new AppError('not-found', `Sample ${index} has no scored file at ${path}.`, {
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
