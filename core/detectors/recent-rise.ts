import { formatCount, formatRatio } from '../model/format.ts'
import { RULERS } from '../rulers/index.ts'
import { RATIO_IDS } from '../rulers/metrics/index.ts'
import type { RulerId } from '../select/settings.ts'
import { movementOf, type Movement } from '../track/movement.ts'
import type { Detector } from './detector.ts'
import { NOWHERE } from './topics.ts'

export const recentRise: Detector<Movement & { ruler: RulerId }> = {
  title: 'Recent rise',
  about: 'A ratio rose in the last eight weeks, and so did what it counts.',
  reads: 'recent',
  needsHistory: true,
  thresholds: {},
  detect: (series) =>
    RATIO_IDS.flatMap((id) => {
      const movement = movementOf(series, id)
      if (movement?.state !== 'worse') return []
      return {
        ...NOWHERE,
        status: 'open',
        isInherited: false,
        opened: series.change[1].index,
        worsened: [],
        resolved: null,
        metric: id,
        name: id,
        subjects: { now: [id], before: [] },
        stake: movement.amountTo - movement.amountFrom,
        data: { ...movement, ruler: series.ruler.id },
      }
    }),
  figures: ({ from, to }) => [from, to],
  describe({ data: { metric, from, to, amountFrom, amountTo, mostlyIn, ruler } }) {
    const { label, unit, nextStep } = RULERS[ruler].metrics[metric]
    return {
      message: `${label} rose from ${formatRatio(from, 3)} to ${formatRatio(to, 3)} in the last eight weeks, as ${unit} went from ${formatCount(amountFrom)} to ${formatCount(amountTo)}${mostlyIn ? `, mostly in ${mostlyIn}` : ''}.`,
      nextStep,
    }
  },
}
