/** A check for scripts to read: what `--format json` holds. */
import type { Location } from '../../../core/analysis/check/triggers.ts'
import { AMOUNTS } from '../../../core/rulers/metrics/index.ts'
import type { Check } from '../../app/check/check.ts'
import { describeRule } from '../../app/rules.ts'
import { columnName } from '../list.ts'
import { headlineOf, scoreChanges } from './words.ts'

const placeOf = (location: Location | null): object => ({
  path: location?.path ?? null,
  start_line: location?.startLine ?? null,
  end_line: location?.endLine ?? null,
})

export function toRecord(check: Check): object {
  const { request, base, head, usualCommit } = check
  const { languages, include, exclude, allFiles } = request.settings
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
      scoreChanges(check).map(({ name, before, after, change }) => [
        columnName(name),
        { before, after, change },
      ]),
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
      ...Object.fromEntries(
        AMOUNTS.map(({ delta }) => [columnName(delta), usualCommit.standings?.[delta] ?? null]),
      ),
    },
    warnings: check.warnings,
  }
}
