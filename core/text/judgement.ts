import type { JudgedDirective } from '../analysis/check/directives.ts'
import type { Judgement } from '../analysis/check/judge.ts'
import type { Refactoring } from '../analysis/check/refactorings.ts'
import type { Trigger } from '../analysis/check/triggers.ts'
import type { LeftTwins } from '../analysis/check/twins.ts'
import type { Alert } from '../detectors/alerts.ts'
import { likelyName } from '../detectors/silences.ts'
import type { Notice } from '../model/errors.ts'
import { firstFew, formatCount, plural } from '../model/format.ts'
import type { Location } from '../model/span.ts'
import { sentencesOf } from './alerts.ts'

export interface ShownTrigger
  extends Omit<Trigger, 'alert'>, Pick<Alert, 'id' | 'kind' | 'name' | 'silencedBy'> {
  fails: boolean
  message: string
  /** Null when there is nothing left to do. */
  nextStep: string | null
}

export type ShownJudgement = Omit<Judgement, 'triggers'> & { triggers: ShownTrigger[]; warnings: Notice[] }

const PATHS_NAMED = 5

export const showJudgement = (judgement: Judgement): ShownJudgement => ({
  ...judgement,
  triggers: judgement.triggers.map(showTrigger),
  warnings: [
    ...blindSpot(
      judgement.unscored.map(({ path, reason }) => `${path} (${reason})`),
      'not scored',
      'Nothing in them can fail the check, so review them. --all-files scores vendored, generated and minified files.',
    ),
    ...blindSpot(
      judgement.partlyParsed.map(({ path }) => path),
      'only partly parsed',
      'They were scored as far as they could be read. Look for a syntax error.',
    ),
  ],
})

function showTrigger({ alert, ...trigger }: Judgement['triggers'][number]): ShownTrigger {
  const { message, nextStep, whenWorse = message, whenResolved = message } = sentencesOf(alert)
  const byStatus = {
    new: { message, nextStep },
    worse: { message: whenWorse, nextStep },
    resolved: { message: whenResolved, nextStep: null },
    dismissed: { message: `${message} Dismissed: ${alert.reason}`, nextStep: null },
  }
  const { id, kind, name, silencedBy } = alert
  return { ...trigger, id, kind, name, silencedBy, ...byStatus[trigger.status] }
}

function blindSpot(files: string[], fault: string, hint: string): Notice[] {
  const count = plural(files.length, 'changed file is', 'changed files are')
  return files.length === 0 ? [] : [{ message: `${count} ${fault}: ${firstFew(files, PATHS_NAMED)}.`, hint }]
}

export function describeRefactoring({ before, pieces, massBefore, massAfter, outcome }: Refactoring): string {
  const most = formatCount(Math.max(...pieces.map(({ cc }) => cc)))
  const became =
    pieces.length === 1
      ? `went from CC ${before.cc} to ${most}`
      : `(CC ${before.cc}) became ${pieces.length} functions, the largest of CC ${most}`
  const stories = {
    gain: `Its tangled mass fell from ${formatCount(massBefore)} to ${formatCount(massAfter)}.`,
    moved: 'The tangle was moved, and is not much smaller. Split the largest piece by what it does.',
    sliced:
      'The tangle was moved, not removed: the pieces are numbered steps or share their state, so none can be read alone. Cut where a piece has a name, its own inputs and a result.',
  }
  return `${before.name} ${became}. ${stories[outcome]}`
}

export const describeTwins = ({ edited: { name }, twins }: LeftTwins): string =>
  `The change edits this copy${name && ` in ${name}`}, and leaves ${twins.length === 1 ? 'its twin' : 'its twins'} at ${firstFew(twins.map(whereOf), PATHS_NAMED)} unchanged. If the edit is a fix, it may be needed there too.`

export const whereOf = ({ path, startLine }: Location): string => `${path}:${startLine}`

export function describeDirective({ state, name, reason }: JudgedDirective): string {
  const likely = state === 'unknown' && likelyName(name)
  return {
    silences: `A comment silences ${name}: ${reason}`,
    malformed: 'This comment silences nothing. Write it as "slopeline-ignore KIND-OR-RULE: reason".',
    unknown: `This comment names ${name}, which is no kind and no rule. ${likely ? `Did you mean ${likely}?` : 'Use the name that the check prints.'}`,
    'no-reason': `This comment gives no reason, so it silences nothing. Write "slopeline-ignore ${name}: reason".`,
    unused: `This comment is unused: there is no ${name} on the next statement. Remove it, or move it.`,
  }[state]
}
