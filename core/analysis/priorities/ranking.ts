/** Orders what to fix by weight. Edits foretell little beyond that, so they only drop what is dormant, and explain. */
import type { Refusals } from '../../detectors/alerts.ts'
import { unique } from '../../model/collections.ts'
import { overlaps } from '../../model/span.ts'
import { DAY_MS } from '../../select/range.ts'
import { churnOf, placeKey, type Activity, type Churn } from '../activity/activity.ts'
import { ALERT_KIND_OF, type Candidate } from './candidates.ts'

export interface Ranked extends Candidate {
  /** Null where history was not read. */
  churn: Churn | null
  /** Of copies: the edits that changed several of them at once. */
  editsTogether: number
  /** Lighter ones that the same piece of work would settle. */
  related: Candidate[]
}

export const MOST_PRIORITIES = 20
const DORMANT_AFTER_MS = 365 * DAY_MS

export function rankPriorities(
  candidates: Candidate[],
  activity: Activity | undefined,
  { dismissals, silencer }: Refusals,
): Ranked[] {
  const dismissed = new Set(dismissals.map(({ kind, subject }) => `${kind} ${subject}`))
  const ranked: Ranked[] = []
  for (const candidate of candidates) {
    const { id, path, subjects } = candidate
    const kind = ALERT_KIND_OF[candidate.kind]
    if (silencer(kind, path, [id]) ?? subjects.some((subject) => dismissed.has(`${kind} ${subject}`)))
      continue
    const host = ranked.find((other) => areRelated(other, candidate))
    if (host) host.related.push(candidate)
    else if (ranked.length < MOST_PRIORITIES) ranked.push(...ifActive(candidate, activity))
  }
  return ranked
}

function ifActive(candidate: Candidate, activity: Activity | undefined): Ranked[] {
  const edits = candidate.places.flatMap((place) => activity?.places[placeKey(place)] ?? [])
  const churn = activity ? churnOf(activity, edits) : null
  if (activity && (churn?.lastEditedAtMs ?? -Infinity) < activity.endMs - DORMANT_AFTER_MS) return []
  const editsTogether = unique(edits.filter((edit, position) => edits.indexOf(edit) < position)).length
  return [{ ...candidate, churn, editsTogether, related: [] }]
}

const filesOf = ({ places }: Candidate): string => unique(places.map(({ path }) => path)).join('\n')

/** They share lines, or are copies between the same two or more files. */
const areRelated = (a: Candidate, b: Candidate): boolean =>
  a.places.some((one) => b.places.some((other) => one.path === other.path && overlaps(one, other))) ||
  (a.kind === 'copies' && b.kind === 'copies' && filesOf(a).includes('\n') && filesOf(a) === filesOf(b))
