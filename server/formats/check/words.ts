/** What a check says, in any format. */
import type { Trigger } from '../../../core/analysis/check/triggers.ts'
import { LEAST_COMMITS } from '../../../core/analysis/check/usual-commit.ts'
import { CONFIG_FILE } from '../../../core/input/config.ts'
import type { Totals } from '../../../core/model/counts.ts'
import {
  capitalised,
  formatCount,
  formatPercent,
  formatRatio,
  listOf,
  plural,
  shortCommit,
  signed,
} from '../../../core/model/format.ts'
import { AMOUNTS, METRICS, RATIO_IDS, scoresOf } from '../../../core/rulers/metrics/index.ts'
import { GRADED_RATIOS } from '../../../core/rulers/reference.ts'
import { review } from '../../../core/rulers/review.ts'
import { describeFilters } from '../../../core/select/filters.ts'
import { describeSettings } from '../../../core/select/settings.ts'
import { describeRefactoring } from '../../../core/text/judgement.ts'
import type { Check } from '../../app/check/check.ts'

type Score = [name: string, label: string, valueOf: (totals: Totals) => number | null]

type ScoreChange = Record<'name' | 'label', string> & Record<'before' | 'after' | 'change', number | null>

const SCORES = [
  ...RATIO_IDS.map((id): Score => [id, METRICS[id].label, (totals) => scoresOf(totals)[id]]),
  ...AMOUNTS.map(({ unit, numerator }): Score => [unit, capitalised(unit), (totals) => totals[numerator]]),
]

/** The ratios, and then the amounts. */
export const scoreChanges = (check: Check): ScoreChange[] =>
  SCORES.map(([name, label, valueOf]) => {
    const [before, after] = [valueOf(check.before), valueOf(check.after)]
    return { name, label, before, after, change: before === null || after === null ? null : after - before }
  })

/** The added code by itself, since one change hardly moves a whole repository. */
export function scoreRows({ addedCode, repository }: Check): string[][] {
  const whole = scoresOf(repository, review.metrics)
  return [
    ['By the review ruler', 'Added code', 'Repository'],
    ['Code lines', formatCount(addedCode.codeLines), formatCount(repository.codeLines)],
    ...GRADED_RATIOS.map((id) => [METRICS[id].label, formatRatio(addedCode[id]), formatRatio(whole[id])]),
  ]
}

/** A report leads with these. */
export const gainsOf = ({ refactorings }: Check): string[] =>
  refactorings.filter(({ outcome }) => outcome === 'gain').map(describeRefactoring)

export function headlineOf(check: Check): string {
  const { changedPaths, triggers, advice, resolvedAdvice, failed, request } = check
  const countOf = (wanted: Trigger['status']): number =>
    triggers.filter(({ status }) => status === wanted).length
  const passed = request.failOn.length > 0 ? 'Passed. ' : ''
  const outcome = failed.length > 0 ? `Failed on ${listOf(failed)}. ` : passed
  if (changedPaths.length === 0) return `${outcome}No scored file changed.`
  const tally = (added: string, resolved: number): string =>
    resolved > 0 ? `${added} (${formatCount(resolved)} resolved)` : added
  const ofTriggers = tally(plural(countOf('new'), 'new trigger'), countOf('resolved'))
  const ofAdvice = tally(plural(advice.length, 'new piece of advice', 'new pieces of advice'), resolvedAdvice)
  return `${outcome}${plural(changedPaths.length, 'file')} changed: ${ofTriggers}, ${ofAdvice}.`
}

/** What was compared with what, and by whose settings. */
export function basisOf({ base, head, configPath, request: { worktree, settings, filters } }: Check): string {
  const chosen = [...describeSettings(settings), ...describeFilters(filters)]
  const flags = chosen.length > 0 ? `; ${chosen.join(', ')}` : ''
  if (!base || !head)
    return `Compared the files on disk with nothing, as there is no commit yet. Settings: the defaults${flags}.`
  const subject = worktree
    ? `the files on disk (on ${head.ref})`
    : `${head.ref} (${shortCommit(head.commit)})`
  const config = configPath
    ? `${configPath} as ${base.ref} has it`
    : `the defaults, with no ${CONFIG_FILE} from ${base.ref}`
  return `Compared ${subject} with the merge base with ${base.ref} (${shortCommit(base.mergeBase)}). Settings: ${config}${flags}.`
}

export function usualCommitSentences({ usualCommit }: Check): string[] {
  if (!usualCommit) return []
  const { commits, standings } = usualCommit
  if (!standings)
    return [
      `The stored ledger has ${plural(commits, 'commit')}; it takes ${LEAST_COMMITS} to say what is usual here.`,
    ]
  const figures = AMOUNTS.map(({ unit, delta }) => {
    const { change, median, above } = standings[delta]
    return `${unit} ${signed(change)} (median ${signed(median)}; ${formatPercent(above)} added less)`
  })
  return [`Against the ${plural(commits, 'commit')} in the stored ledger: ${figures.join(', ')}.`]
}
