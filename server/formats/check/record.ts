/** A check for scripts to read: what `--format json` holds. */
import { recordOf } from '../../../core/model/collections.ts'
import type { Location } from '../../../core/model/span.ts'
import { AMOUNTS, scoresOf } from '../../../core/rulers/metrics/index.ts'
import { GRADED_RATIOS } from '../../../core/rulers/reference.ts'
import { review } from '../../../core/rulers/review.ts'
import { describeRefactoring } from '../../../core/text/judgement.ts'
import type { Check } from '../../app/check/check.ts'
import { describeRule } from '../../app/rules.ts'
import { columnName } from '../list.ts'
import { noticesOf, silencedBy, type Item } from './items.ts'
import { headlineOf, scoreChanges } from './words.ts'

const placeOf = (location: Location | null): object => ({
  path: location?.path ?? null,
  start_line: location?.startLine ?? null,
  end_line: location?.endLine ?? null,
})

const itemRecord = ({ title, location, sentences }: Item): object => ({
  kind: title,
  ...placeOf(location),
  message: sentences.join(' '),
})

export function toRecord(check: Check): object {
  const { request, base, head, usualCommit, addedCode, repository } = check
  const whole = scoresOf(repository, review.metrics)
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
    triggers: check.triggers.map(
      ({ id, fails, kind, status, name, location, related, message, nextStep }) => ({
        kind,
        status,
        name,
        ...placeOf(location),
        related: related.map(placeOf),
        message,
        next_step: nextStep,
        id,
        fails,
      }),
    ),
    advice: check.advice.map((hit) => ({
      rule: hit.rule,
      ...placeOf(hit),
      ...describeRule(hit.language, hit.rule),
      ...(hit.twin && { related: [placeOf(hit.twin)] }),
    })),
    resolved_advice: check.resolvedAdvice,
    usual_merge: usualCommit && {
      commits: usualCommit.commits,
      ...Object.fromEntries(
        AMOUNTS.map(({ delta }) => [columnName(delta), usualCommit.standings?.[delta] ?? null]),
      ),
    },
    warnings: check.warnings,
    added_code: {
      code_lines: addedCode.codeLines,
      flagged_lines: addedCode.flaggedLines,
      ...recordOf(GRADED_RATIOS, (id) => addedCode[id]),
    },
    repository: {
      ruler: review.id,
      code_lines: repository.codeLines,
      ...recordOf(GRADED_RATIOS, (id) => whole[id]),
    },
    refactorings: check.refactorings.map((one) => ({
      outcome: one.outcome,
      name: one.before.name,
      ...placeOf(one.pieces[0] ?? null),
      tangled_mass_before: one.massBefore,
      tangled_mass_after: one.massAfter,
      message: describeRefactoring(one),
    })),
    notices: noticesOf(check).map(itemRecord),
    silenced: silencedBy(check).map(itemRecord),
  }
}
