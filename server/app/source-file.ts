import { sideOf, type LedgerEntry } from '../../core/analysis/ledger/entry.ts'
import { recountedAlone } from '../../core/analysis/ledger/recount.ts'
import type { StoredFrame } from '../../core/analysis/trajectory/samples.ts'
import type { Facts } from '../../core/facts/measure/facts.ts'
import { groupBy } from '../../core/model/collections.ts'
import { AppError } from '../../core/model/errors.ts'
import type { ScoredFile } from '../../core/model/files.ts'
import { firstFew, shortCommit } from '../../core/model/format.ts'
import type { Location, Span } from '../../core/model/span.ts'
import { ledgerReader } from '../../db/ledger.ts'
import { readSource } from '../../db/measures.ts'
import { entriesBackFrom } from './ledger.ts'
import { describeRule } from './rules.ts'
import { scanQuery } from './read-scan.ts'
import type { StoredScan } from './stored-scan.ts'

/** Flagged lines, and why. */
export interface Remark extends Span {
  kind: 'clone' | 'advice' | 'counted'
  /** Null for a clone. */
  rule: string | null
  text: string
  /** Where else repeated code stands. */
  twin?: Location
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

/** A file that the ruler does not take is shown as the review ruler would read it, since an alert may lead there. */
export const readSourceFile = scanQuery((stored, { sample, path }: { sample: number; path: string }) => {
  const holdsIt = (reading: StoredScan): boolean =>
    reading.frame(sample).files.some((file) => file.path === path)
  const isMeasured = stored.measuredFrames()[sample - 1]?.files.some((file) => file.path === path)
  const readings = isMeasured ? [stored, stored.code(), stored.code({ testAlerts: true })] : []
  const reading = readings.find(holdsIt) ?? stored
  return sourceAmong(reading, reading.frame(sample), path, `Sample ${sample}`)
})

/** A file that a commit of the ledger changed, on one side of it. The commit is looked for back from the sample given. */
export const readChangedFile = scanQuery(
  (
    stored,
    {
      commit,
      side,
      path,
      sample,
    }: { commit: string; side: 'before' | 'after'; path: string; sample?: number },
  ) => {
    const entry = findEntry(stored, commit, sample)
    const files = entry ? sideOf(entry, side).files : []
    const stoodAt = side === 'before' ? (entry?.previous ?? commit) : commit
    return sourceAmong(stored, { commit: stoodAt, files }, path, `The change of ${shortCommit(commit)}`)
  },
)

function findEntry(stored: StoredScan, commit: string, sample: number | undefined): LedgerEntry | undefined {
  const measured = ledgerReader(stored.db, stored.scan)(commit)
  if (!measured || !stored.ruler.counter) return measured
  for (const entry of entriesBackFrom(stored, sample)) if (entry.commit === commit) return entry
  return recountedAlone(measured, stored)
}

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
  const cloneRemarks = file.found ? copyRemarksOn(file, files) : cloneRemarksOn(clones)
  const ruleRemarks = hits.map(({ rule, advice, startLine, endLine, twin }): Remark => {
    const { why = '', better = '' } = describeRule(file.language, rule) ?? {}
    const text = advice ? `${why} ${better}` : why
    return { kind: advice ? 'advice' : 'counted', rule, text, startLine, endLine, ...(twin && { twin }) }
  })
  const remarks = [...cloneRemarks, ...ruleRemarks]
  return { path, commit, language: file.language, text: readSource(stored.db, file.blob), remarks }
}

function cloneRemarksOn(clones: Facts['clones']): Remark[] {
  const groups = groupBy(clones, ({ shape }) => shape)
  return clones.map(({ shape, startLine, endLine }) => {
    const copies = groups.get(shape) ?? []
    const twins = copies
      .slice(0, MAX_TWINS_NAMED + 1)
      .filter((copy) => copy.startLine !== startLine)
      .map((copy) => copy.startLine)
    const text = `One of ${copies.length} blocks of the same shape in this file. See line ${twins.join(', ')}.`
    return { kind: 'clone', rule: null, text, startLine, endLine }
  })
}

/** Among the files of a commit alone, a copy's twins may be missing. */
function copyRemarksOn(file: ScoredFile, files: ScoredFile[]): Remark[] {
  const all = files.flatMap(({ path, found }) => found?.copies.map((copy) => ({ path, copy })) ?? [])
  const groups = groupBy(all, ({ copy }) => copy.shape)
  return (file.found?.copies ?? []).map((own) => {
    const twins = (groups.get(own.shape) ?? [])
      .filter(({ path, copy }) => path !== file.path || copy !== own)
      .map(({ path, copy }) => (path === file.path ? `line ${copy.startLine}` : `${path}:${copy.startLine}`))
    const where = twins.length === 0 ? 'in another file' : `at ${firstFew(twins, MAX_TWINS_NAMED)}`
    const { startLine, endLine } = own
    return { kind: 'clone', rule: null, text: `This code also stands ${where}.`, startLine, endLine }
  })
}
