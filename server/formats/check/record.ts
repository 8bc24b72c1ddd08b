/** A check for scripts to read: what `--format json` holds. */
import type { Location } from '../../../core/analysis/check/triggers.ts'
import type { Standing } from '../../../core/analysis/check/usual-commit.ts'
import type { Deltas } from '../../../core/analysis/ledger/entry.ts'
import type { Check } from '../../app/check/check.ts'
import { describeRule } from '../../app/rules.ts'
import { headlineOf, scoresOf } from './words.ts'

const placeOf = (location: Location | null): object => ({
  path: location?.path ?? null,
  start_line: location?.startLine ?? null,
  end_line: location?.endLine ?? null,
})

export function toRecord(check: Check): object {
  const { request, base, head, usualCommit } = check
  const { languages, include, exclude, allFiles } = request.settings
  const standing = (name: keyof Deltas): Standing | null => usualCommit?.standings?.[name] ?? null
  return {
    source: request.source.identity,
    base: base && { ref: base.ref, commit: base.tip, merge_base: base.mergeBase },
    head,
    worktree: request.worktree,
    config: check.configPath,
    settings: { languages, include, exclude, allFiles, thresholds: check.thresholds },
    filters: request.filters,
    engine: check.engine,
    summary: headlineOf(check),
    passed: check.failed.length === 0,
    fail_on: request.failOn,
    failed_on: check.failed,
    changed_files: check.changedPaths,
    scores: Object.fromEntries(
      scoresOf(check).map(({ name, before, after, change }) => [name, { before, after, change }]),
    ),
    triggers: check.triggers.map(({ kind, status, name, location, related, message, nextStep }) => ({
      kind,
      status,
      name,
      ...placeOf(location),
      related: related.map(placeOf),
      message,
      next_step: nextStep,
    })),
    advice: check.advice.map((hit) => ({
      rule: hit.rule,
      ...placeOf(hit),
      ...describeRule(hit.language, hit.rule),
    })),
    resolved_advice: check.resolvedAdvice,
    usual_merge: usualCommit && {
      commits: usualCommit.commits,
      delta_loc: standing('deltaLoc'),
      delta_flagged_lines: standing('deltaFlaggedLines'),
      delta_high_cc_mass: standing('deltaHighCcMass'),
    },
    warnings: check.warnings,
  }
}
