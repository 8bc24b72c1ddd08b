/** What one change did. Nothing here speaks of code that it left as it was. */
import { applyDismissals, findAlerts, type Dismissal, type Readings } from '../../detectors/alerts.ts'
import type { Thresholds } from '../../detectors/index.ts'
import type { BlobFactsOf } from '../../facts/measure/facts.ts'
import { subtract, sumCounts, type Totals } from '../../model/counts.ts'
import type { Contents, Place, ScoredFile, SkippedFile } from '../../model/files.ts'
import { paper } from '../../rulers/paper.ts'
import { review, reviewOfEveryRole } from '../../rulers/review.ts'
import { passes, raisesAlerts, type Filters } from '../../select/filters.ts'
import { pairFiles } from '../../track/pair-files.ts'
import { seriesOf, type Frame } from '../../track/series.ts'
import { adviceChanges, type AdviceHit, type LinesOf } from './new-advice.ts'
import { sidesOf, type Sides } from './sides.ts'
import { triggersAmong, type FailKind, type Trigger } from './triggers.ts'
import { usualCommitOf, type UsualCommit } from './usual-commit.ts'

export interface Judgement {
  /** Each file under its new path, or a deleted one under its last. */
  changedPaths: string[]
  before: Totals
  after: Totals
  triggers: Trigger[]
  advice: AdviceHit[]
  resolvedAdvice: number
  usualCommit: UsualCommit | null
  /** The kinds that were asked to fail it, and fired. */
  failed: FailKind[]
  /** Changed files that the check cannot see, or only in part. */
  unscored: SkippedFile[]
  partlyParsed: ScoredFile[]
}

export interface Gate {
  blobFactsOf: BlobFactsOf
  linesOf: LinesOf
  thresholds: Thresholds
  filters: Filters
  dismissals: Dismissal[]
  ledger: Partial<Totals>[]
  failOn: FailKind[]
}

export function judgeChange(base: Contents, head: Contents, gate: Gate): Judgement {
  const { filters } = gate
  const sides = sidesOf(base, head)
  const isKept = (file: Place): boolean => passes(filters, file)
  const isAdvised = (hit: Place): boolean => raisesAlerts(filters, hit)
  const totalOf = (files: ScoredFile[]): Totals =>
    sumCounts(
      paper
        .take({ files, skipped: [] })
        .files.filter(isKept)
        .map(({ counts }) => counts),
    )
  const [before, after] = [totalOf(sides.before), totalOf(sides.after)]
  const { triggers, added, removed } = findingsOf(sides, gate)
  const advice = added.filter(isAdvised)
  const fired = triggers.filter(({ status }) => status === 'new').map(({ alert }) => alert.kind)
  const changedPaths = pairFiles(sides.removed.filter(isKept), sides.added.filter(isKept)).flatMap(
    (pair) => (pair.after ?? pair.before)?.path ?? [],
  )
  const wasBroken = new Set(sides.removed.filter(({ partlyParsed }) => partlyParsed).map(({ path }) => path))
  return {
    changedPaths,
    before,
    after,
    triggers,
    advice,
    resolvedAdvice: removed.filter(isAdvised).length,
    usualCommit: changedPaths.length === 0 ? null : usualCommitOf(subtract(after, before), gate.ledger),
    failed: gate.failOn.filter((kind) => (kind === 'advice' ? advice.length > 0 : fired.includes(kind))),
    unscored: sides.unscored.filter(isKept),
    partlyParsed: sides.added.filter(
      (file) => isKept(file) && file.partlyParsed && !wasBroken.has(file.path),
    ),
  }
}

function findingsOf(
  sides: Sides,
  gate: Gate,
): { triggers: Trigger[]; added: AdviceHit[]; removed: AdviceHit[] } {
  if (sides.added.length + sides.removed.length === 0) return { triggers: [], added: [], removed: [] }
  const { blobFactsOf, thresholds, filters, dismissals } = gate
  const frames = [withLaterRoles(sides), sides.after].map((files) => ({ files, skipped: [] }))
  const options = { blobFactsOf, followsChangeOnly: true }
  const code = seriesOf(frames, { ...options, ruler: filters.testAlerts ? reviewOfEveryRole : review })
  const readings: Readings = { shown: seriesOf(frames, { ...options, ruler: paper }), code }
  const alerts = applyDismissals(findAlerts(readings, thresholds, filters), dismissals)
  return {
    triggers: triggersAmong(alerts, frames.length, new Set(sides.added.map(({ path }) => path))),
    ...adviceChanges(code.changed(...(code.frames as Frame[] as [Frame, Frame])), code.factsOf, gate.linesOf),
  }
}

/** A file that moves into or out of product code is the same code, so both sides take it for what it became. */
function withLaterRoles({ before, removed, added }: Sides): ScoredFile[] {
  const successors = new Map(pairFiles(removed, added).map((pair) => [pair.before, pair.after]))
  return before.map((file) => {
    const { isTest, role } = successors.get(file) ?? file
    return { ...file, isTest, role }
  })
}
