import { recordOf } from '../model/collections.ts'
import type { Settings } from '../select/settings.ts'
import { bandCrossing } from './band-crossing.ts'
import { cloneJump } from './clone-jump.ts'
import { complexityCrossing } from './complexity-crossing.ts'
import type { Detector, Threshold } from './detector.ts'
import { locSpike } from './loc-spike.ts'
import { newCopy } from './new-copy.ts'
import { recentRise } from './recent-rise.ts'
import { runawayFunction } from './runaway-function.ts'
import { sustainedRise } from './sustained-rise.ts'
import { thirdBranch } from './third-branch.ts'
import { thirdCopy } from './third-copy.ts'
import { worse } from './worse.ts'

const TABLE = {
  'third-branch': thirdBranch,
  'third-copy': thirdCopy,
  'complexity-crossing': complexityCrossing,
  'runaway-function': runawayFunction,
  'sustained-rise': sustainedRise,
  'band-crossing': bandCrossing,
  'clone-jump': cloneJump,
  'loc-spike': locSpike,
  'new-copy': newCopy,
  worse,
  'recent-rise': recentRise,
}

export type AlertKind = keyof typeof TABLE
export type ThresholdName = { [Kind in AlertKind]: keyof (typeof TABLE)[Kind]['thresholds'] }[AlertKind]
export type Thresholds = Record<ThresholdName, number>

/** An entry in the table reaches the scan's alerts, the check, `--fail-on`, the settings and the page. */
export const DETECTORS: Record<AlertKind, Detector> = TABLE

export const ALERT_KINDS = Object.keys(TABLE) as AlertKind[]

/** When alerts open. They move no score. */
export const THRESHOLDS = Object.fromEntries(
  Object.values(DETECTORS).flatMap(({ thresholds }) => Object.entries(thresholds)),
) as Record<ThresholdName, Threshold>

export const THRESHOLD_NAMES = Object.keys(THRESHOLDS) as ThresholdName[]

/** A run's own settings win over the repository's, and those over the defaults. */
export const thresholdsFrom = (
  config: Settings['thresholds'] = {},
  own: Settings['thresholds'] = {},
): Thresholds => recordOf(THRESHOLD_NAMES, (name) => own[name] ?? config[name] ?? THRESHOLDS[name].standard)
