import { recordOf, sumBy } from '../../model/collections.ts'
import { RATIO_AMOUNTS } from '../../rulers/metrics/index.ts'
import type { Added, LedgerRow } from './rows.ts'

/** What one class of commits added, with the counts behind the rates. */
interface Rate {
  commits: number
  added: Added
  /** Null with too few commits or lines to tell. */
  perThousandLines: Omit<Added, 'lines'> | null
}

export type Rates = Record<'marked' | 'unmarked', Rate>

export const LEAST_FOR_A_RATE = { commits: 10, lines: 1000 }

export function ratesOf(rows: LedgerRow[]): Rates {
  const scored = rows.filter(({ files, isPartial }) => files > 0 && !isPartial)
  return {
    marked: rateOf(scored.filter(({ agent }) => agent !== null)),
    unmarked: rateOf(scored.filter(({ agent }) => agent === null)),
  }
}

function rateOf(rows: LedgerRow[]): Rate {
  const total = (count: keyof Added): number => sumBy(rows, ({ added }) => added[count])
  const lines = total('lines')
  const isEnough = rows.length >= LEAST_FOR_A_RATE.commits && lines >= LEAST_FOR_A_RATE.lines
  return {
    commits: rows.length,
    added: { lines, ...recordOf(RATIO_AMOUNTS, total) },
    perThousandLines: isEnough ? recordOf(RATIO_AMOUNTS, (amount) => (total(amount) * 1000) / lines) : null,
  }
}
