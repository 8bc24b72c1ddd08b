/** What one change did. Nothing here speaks of code that it left as it was. */
import { unique } from '../../model/collections.ts'
import { sumCounts, type Counts } from '../../model/counts.ts'
import type { Notice } from '../../model/errors.ts'
import type { Contents, Place, ScoredFile } from '../../model/files.ts'
import { firstFew, plural } from '../../model/format.ts'
import { passes, raisesAlerts } from '../../select/filters.ts'
import { pairFiles } from '../../track/pair-files.ts'
import type { Deltas } from '../ledger/entry.ts'
import type { FailKind } from './kinds.ts'
import { adviceChanges, type AdviceHit, type LinesOf } from './new-advice.ts'
import { sidesOf, type Sides } from './sides.ts'
import { triggersOf, type Trigger, type TriggerContext } from './triggers.ts'
import { usualCommitOf, type UsualCommit } from './usual-commit.ts'

export interface Judgement {
  /** Each file under its new path, or a deleted one under its last. */
  changedPaths: string[]
  before: Counts
  after: Counts
  triggers: Trigger[]
  advice: AdviceHit[]
  resolvedAdvice: number
  usualCommit: UsualCommit | null
  /** The kinds that were asked to fail it, and fired. */
  failed: FailKind[]
  warnings: Notice[]
}

export interface Gate extends TriggerContext {
  linesOf: LinesOf
  ledger: Deltas[]
  failOn: FailKind[]
}

const PATHS_NAMED = 5

export function judgeChange(base: Contents, head: Contents, gate: Gate): Judgement {
  const { filters } = gate
  const sides = sidesOf(base, head)
  const isKept = (file: Place): boolean => passes(filters, file)
  const isAdvised = (hit: Place): boolean => raisesAlerts(filters, hit)
  const totalOf = (files: ScoredFile[]): Counts => sumCounts(files.filter(isKept).map((file) => file.counts))
  const [before, after] = [totalOf(sides.before), totalOf(sides.after)]
  const triggers = triggersOf(sides, gate)
  const { added, removed } = adviceChanges(sides, gate.factsOf, gate.linesOf)
  const advice = added.filter(isAdvised)
  const fired = unique(triggers.filter(({ status }) => status === 'new').map(({ kind }) => kind))
  const deltas = {
    deltaLoc: after.lines - before.lines,
    deltaFlaggedLines: after.flaggedLines - before.flaggedLines,
    deltaHighCcMass: after.highCcMass - before.highCcMass,
  }
  const changedPaths = pairFiles(sides.removed.filter(isKept), sides.added.filter(isKept)).flatMap(
    (pair) => (pair.after ?? pair.before)?.path ?? [],
  )
  return {
    changedPaths,
    before,
    after,
    triggers,
    advice,
    resolvedAdvice: removed.filter(isAdvised).length,
    usualCommit: changedPaths.length === 0 ? null : usualCommitOf(deltas, gate.ledger),
    failed: gate.failOn.filter((kind) => (kind === 'advice' ? advice.length > 0 : fired.includes(kind))),
    warnings: blindSpots(sides, isKept),
  }
}

function blindSpots({ unscored, added, removed }: Sides, isKept: (file: Place) => boolean): Notice[] {
  const wasBroken = new Set(removed.filter(({ partlyParsed }) => partlyParsed).map(({ path }) => path))
  const broken = added.filter((file) => isKept(file) && file.partlyParsed && !wasBroken.has(file.path))
  return [
    ...noticeOf(
      unscored.filter(isKept).map(({ path, reason }) => `${path} (${reason})`),
      'not scored',
      'Nothing in them can fail the check, so review them. --all-files scores vendored, generated and minified files.',
    ),
    ...noticeOf(
      broken.map(({ path }) => path),
      'only partly parsed',
      'They were scored as far as they could be read. Look for a syntax error.',
    ),
  ]
}

function noticeOf(files: string[], fault: string, hint: string): Notice[] {
  if (files.length === 0) return []
  const named = firstFew(files, PATHS_NAMED)
  return [
    { message: `${plural(files.length, 'changed file is', 'changed files are')} ${fault}: ${named}.`, hint },
  ]
}
