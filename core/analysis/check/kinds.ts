import { ALERT_KINDS, DETECTORS, type AlertKind } from '../../detectors/index.ts'
import { unique } from '../../model/collections.ts'
import { AppError } from '../../model/errors.ts'

export type FailKind = AlertKind | 'advice'

export const FAIL_KINDS: FailKind[] = [
  ...ALERT_KINDS.filter((kind) => !DETECTORS[kind].needsHistory),
  'advice',
]

export const failKindsOf = (names: string[]): FailKind[] =>
  unique(names.flatMap((name) => kindsNamed(name.trim())))

function kindsNamed(name: string): FailKind[] {
  const kinds = FAIL_KINDS.filter((kind) => name === kind || name === 'any')
  if (kinds.length > 0) return kinds
  const fault = Object.hasOwn(DETECTORS, name)
    ? 'takes a history to fire, not one change'
    : 'is not a kind of trigger'
  throw new AppError('bad-input', `--fail-on names "${name}", which ${fault}.`, {
    hint: `Choose from ${FAIL_KINDS.join(', ')}, or any.`,
  })
}
