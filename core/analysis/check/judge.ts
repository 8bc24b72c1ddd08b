/** What one change did. Nothing here speaks of code that it left as it was. */
import { unique } from '../../model/collections.ts'
import { subtract, sumCounts, type Totals } from '../../model/counts.ts'
import type { Contents, Place, ScoredFile, SkippedFile } from '../../model/files.ts'
import type { Location } from '../../model/span.ts'
import { paper } from '../../rulers/paper.ts'
import { passes } from '../../select/filters.ts'
import { pairFiles } from '../../track/pair-files.ts'
import { findingsOf, readingsOf, type Findings, type Lens } from './findings.ts'
import { sidesOf } from './sides.ts'
import { fails, type FailKind, type Trigger } from './triggers.ts'
import { usualCommitOf, type UsualCommit } from './usual-commit.ts'

export interface Judgement extends Findings {
  triggers: (Trigger & { fails: boolean })[]
  /** Each file under its new path, or a deleted one under its last. */
  changedPaths: string[]
  /** By the paper's ruler. */
  before: Totals
  after: Totals
  usualCommit: UsualCommit | null
  /** The kinds that were asked to fail it, and fired. */
  failed: FailKind[]
  /** Changed files that the check cannot see, or only in part. */
  unscored: SkippedFile[]
  partlyParsed: ScoredFile[]
}

export interface Gate extends Lens {
  ledger: Partial<Totals>[]
  failOn: FailKind[]
}

/** `held` is the base with the changed files as its tip has them, where it has moved on in any of those. */
export function judgeChange(base: Contents, head: Contents, gate: Gate, held?: Contents): Judgement {
  const sides = sidesOf(base, head)
  const isKept = (file: Place): boolean => passes(gate.filters, file)
  const totalOf = (files: ScoredFile[]): Totals =>
    sumCounts(
      paper
        .take({ files, skipped: [] })
        .files.filter(isKept)
        .map(({ counts }) => counts),
    )
  const [before, after] = [totalOf(sides.before), totalOf(sides.after)]
  const sinceBase = findingsOf(readingsOf(sides, gate), gate)
  // The next check will start from the merge base again, so that is the one to keep.
  const lastBase = gate.lastBase && { load: gate.lastBase.load }
  const findings = held
    ? alsoNewIn(sinceBase, findingsOf(readingsOf(sidesOf(held, head), { ...gate, lastBase }), gate))
    : sinceBase
  const triggers = findings.triggers.map((trigger) => ({ ...trigger, fails: fails(trigger, gate.failOn) }))
  const fired: FailKind[] = triggers.flatMap((trigger) => (trigger.fails ? trigger.alert.kind : []))
  if (findings.advice.length > 0 && gate.failOn.includes('advice')) fired.push('advice')
  const changedPaths = pairFiles(sides.removed.filter(isKept), sides.added.filter(isKept)).flatMap(
    (pair) => (pair.after ?? pair.before)?.path ?? [],
  )
  const wasBroken = new Set(sides.removed.filter(({ partlyParsed }) => partlyParsed).map(({ path }) => path))
  return {
    ...findings,
    changedPaths,
    before,
    after,
    usualCommit: changedPaths.length === 0 ? null : usualCommitOf(subtract(after, before), gate.ledger),
    triggers,
    failed: unique([...gate.failOn.filter((kind) => fired.includes(kind)), ...fired]),
    unscored: sides.unscored.filter(isKept),
    partlyParsed: sides.added.filter(
      (file) => isKept(file) && file.partlyParsed && !wasBroken.has(file.path),
    ),
  }
}

/** What the base's tip holds already is not new, as when the parent of a stacked branch was squashed onto it. */
function alsoNewIn(findings: Findings, sinceTip: Findings): Findings {
  const keyOf = (name: string, place: Location | null): string => `${name} ${place?.startLine} ${place?.path}`
  const triggerKey = ({ alert, location }: Trigger): string =>
    keyOf(alert.track === null ? alert.kind : 'function', location)
  const isNew = ({ status }: Trigger): boolean => status === 'new'
  const places = new Set(findings.triggers.filter(isNew).map(triggerKey))
  const advised = new Set(sinceTip.advice.map((hit) => keyOf(hit.rule, hit)))
  return {
    ...findings,
    triggers: [
      ...sinceTip.triggers.filter((trigger) => isNew(trigger) && places.has(triggerKey(trigger))),
      ...findings.triggers.filter((trigger) => !isNew(trigger)),
    ],
    advice: findings.advice.filter((hit) => advised.has(keyOf(hit.rule, hit))),
    addedCode:
      sinceTip.addedCode.codeLines < findings.addedCode.codeLines ? sinceTip.addedCode : findings.addedCode,
  }
}
