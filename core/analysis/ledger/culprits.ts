/** Where an alert opened: between which samples and, once those are in the ledger, in which commit. */
import type { Alert } from '../../detectors/alert.ts'
import { sumBy, unique } from '../../model/collections.ts'
import { shortCommit } from '../../model/format.ts'
import { escapeMarkdown } from '../../text/markdown.ts'
import { valueOf, type Sample } from '../trajectory/samples.ts'
import type { LedgerEntry } from './entry.ts'

/** The commit that added the most of what an alert is about. */
export type Culprit = Pick<LedgerEntry, 'commit' | 'committedAtMs' | 'subject'>

/** By alert key. */
export type Culprits = Record<string, Culprit>

/** Names an alert within one scan, in an address too. */
export const alertKey = ({ kind, opened, place, name }: Alert): string =>
  [kind, opened, name, ...(place ? [`${place.path}:${place.line ?? 0}`] : [])].join(' ')

/** The samples between which an alert opened. A sustained rise took several. */
export function openingOf({ kind, metric, opened }: Alert, samples: Sample[]): { from: number; to: number } {
  const isRatio = kind === 'sustained-rise' || kind === 'band-crossing'
  const earlier = samples
    .slice(0, opened - 1)
    .filter((sample) => sample.isComparable && (!isRatio || valueOf(sample, metric) !== null))
  const levelOf = (sample: Sample | undefined): number => (sample && valueOf(sample, metric)) ?? Infinity
  const start = earlier.findLast(
    (sample, position) => kind !== 'sustained-rise' || levelOf(earlier[position - 1]) >= levelOf(sample),
  )
  return { from: start?.index ?? 1, to: opened }
}

/** The commits after one sample up to another, those of merged branches too. */
export const commitsWithin = (samples: Sample[], { from, to }: { from: number; to: number }): number =>
  sumBy(samples.slice(from, to), ({ commits }) => commits ?? 0)

/**
 * Alerts as their stories tell them once the commits are known. A story goes by samples, so each such commit
 * joins them as a step of its own, and excerpts keep the samples whose lines they count.
 */
export function narrowed(
  [first, ...others]: [Alert, ...Alert[]],
  samples: Sample[],
  culprits: Culprits,
): { alerts: [Alert, ...Alert[]]; samples: Sample[] } {
  const known = [...samples]
  const narrow = (alert: Alert): Alert => {
    const [culprit, sample] = [culprits[alertKey(alert)], samples[alert.opened - 1]]
    if (!culprit || !sample) return alert
    known.push({ ...sample, ...culprit, commits: 1 })
    return { ...alert, opened: known.length }
  }
  return { alerts: [narrow(first), ...others.map(narrow)], samples: known }
}

/** What the ledger adds to a brief, in Markdown. */
export const culpritNote = (alerts: Alert[], culprits: Culprits): string =>
  unique(
    alerts
      .flatMap((alert) => culprits[alertKey(alert)] ?? [])
      .map(
        ({ commit, subject }) =>
          `\nCommit ${shortCommit(commit)} added the most to it: ${escapeMarkdown(subject)}\n`,
      ),
  ).join('')
