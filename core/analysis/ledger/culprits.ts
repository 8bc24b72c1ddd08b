/** Where an alert opened: between which samples and, once those are in the ledger, in which commit. */
import type { Alert } from '../../detectors/alerts.ts'
import { maxBy, sumBy } from '../../model/collections.ts'
import type { Sample } from '../trajectory/samples.ts'
import type { Blame } from './blame.ts'
import type { LedgerEntry } from './entry.ts'

/** The commit that added the most of what an alert is about. */
export type Culprit = Pick<LedgerEntry, 'commit' | 'committedAtMs' | 'subject'>

/** Names an alert within one scan, in an address too. */
export const alertKey = ({ kind, opened, place, name }: Alert): string =>
  [kind, opened, name, ...(place ? [`${place.path}:${place.line ?? 0}`] : [])].join(' ')

/** The commits after one sample up to another, those of merged branches too. */
export const commitsWithin = (samples: Sample[], from: number, to: number): number =>
  sumBy(samples.slice(from, to), ({ commits }) => commits ?? 0)

/** `entries` are those of the commits in which the alert opened. */
export function culpritAmong(entries: LedgerEntry[], { harmOf }: Blame): Culprit | undefined {
  const worst = maxBy(entries, harmOf)
  if (!worst || harmOf(worst) <= 0) return undefined
  return { commit: worst.commit, committedAtMs: worst.committedAtMs, subject: worst.subject }
}
