import { ALERT_TITLES, type AlertKind } from '../../detectors/alert.ts'
import { unique } from '../../model/collections.ts'
import { AppError } from '../../model/errors.ts'

/** These two are judged against a run of samples, which one change does not have. */
const NEED_HISTORY = ['sustained-rise', 'loc-spike'] as const

export type TriggerKind = Exclude<AlertKind, (typeof NEED_HISTORY)[number]>
export type FailKind = TriggerKind | 'advice'

export const isTriggerKind = (kind: string): kind is TriggerKind =>
  Object.hasOwn(ALERT_TITLES, kind) && !NEED_HISTORY.some((other) => other === kind)

export const FAIL_KINDS: FailKind[] = [...Object.keys(ALERT_TITLES).filter(isTriggerKind), 'advice']

export const failKindsOf = (names: string[]): FailKind[] =>
  unique(names.flatMap((name) => kindsNamed(name.trim())))

function kindsNamed(name: string): FailKind[] {
  if (name === 'any') return FAIL_KINDS
  if (name === 'advice' || isTriggerKind(name)) return [name]
  const fault = Object.hasOwn(ALERT_TITLES, name)
    ? 'takes a history to fire, not one change'
    : 'is not a kind of trigger'
  throw new AppError('bad-input', `--fail-on names "${name}", which ${fault}.`, {
    hint: `Choose from ${FAIL_KINDS.join(', ')}, or any.`,
  })
}
