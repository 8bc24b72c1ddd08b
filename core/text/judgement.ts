import type { Judgement } from '../analysis/check/judge.ts'
import type { Trigger } from '../analysis/check/triggers.ts'
import type { Alert } from '../detectors/alerts.ts'
import type { Notice } from '../model/errors.ts'
import { firstFew, plural } from '../model/format.ts'
import { sentencesOf } from './alerts.ts'

export interface ShownTrigger extends Omit<Trigger, 'alert'>, Pick<Alert, 'kind' | 'name'> {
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

function showTrigger({ alert, ...trigger }: Trigger): ShownTrigger {
  const { message, nextStep, whenWorse = message, whenResolved = message } = sentencesOf(alert)
  const byStatus = {
    new: { message, nextStep },
    worse: { message: whenWorse, nextStep },
    resolved: { message: whenResolved, nextStep: null },
    dismissed: { message: `${message} Dismissed: ${alert.reason}`, nextStep: null },
  }
  return { ...trigger, kind: alert.kind, name: alert.name, ...byStatus[trigger.status] }
}

function blindSpot(files: string[], fault: string, hint: string): Notice[] {
  const count = plural(files.length, 'changed file is', 'changed files are')
  return files.length === 0 ? [] : [{ message: `${count} ${fault}: ${firstFew(files, PATHS_NAMED)}.`, hint }]
}
