/** What was edited in the year up to a scanned commit, from history alone. */
import { compareText, groupBy, remembered } from '../../model/collections.ts'
import type { Location } from '../../model/span.ts'

export interface EditingCommit {
  commit: string
  committedAtMs: number
  isFix: boolean
}

/** Edits are positions in `commits`, which come newest first. Paths and places are those of the scanned commit. */
export interface Activity {
  endMs: number
  commits: EditingCommit[]
  files: [path: string, edits: number[]][]
  places: Record<string, number[]>
}

export interface Churn {
  edits: number
  fixes: number
  lastEditedAtMs: number | null
}

export interface Coupling {
  path: string
  partner: string
  together: number
  /** Of the edits of `path`. */
  share: number
}

export const placeKey = ({ path, startLine, endLine }: Location): string => `${startLine}-${endLine} ${path}`

export function churnOf({ commits }: Activity, edits: number[]): Churn {
  const made = [...new Set(edits)].sort((a, b) => a - b).flatMap((position) => commits[position] ?? [])
  return {
    edits: made.length,
    fixes: made.filter(({ isFix }) => isFix).length,
    lastEditedAtMs: made[0]?.committedAtMs ?? null,
  }
}

/** Undefined for a place that was not followed. */
export function churnAt(activity: Activity | undefined, place: Location): Churn | undefined {
  const edits = activity?.places[placeKey(place)]
  return edits && churnOf(activity, edits)
}

const FIX = /(?<![a-z])(?:(?:bug|hot)?fix(?:e[sd]|ing)?|bugs?|regression|crash(?:es)?)(?![a-z])/i

/** A merge's own subject names a branch, and the title of its pull request follows. */
export const callsItselfFix = (message: string): boolean =>
  FIX.test(message.split('\n\n', message.startsWith('Merge ') ? 2 : 1).join(' '))

const LEAST = { together: 3, share: 0.3 }
const MOST_PARTNERS = 5

/** The files that keep changing with each file, the most often first. */
export function couplingOf({ files }: Activity): Coupling[] {
  const byCommit = new Map<number, string[]>()
  for (const [path, edits] of files) for (const edit of edits) remembered(byCommit, edit, () => []).push(path)
  const byTogether = (a: Coupling, b: Coupling): number =>
    b.together - a.together || compareText(a.path, b.path) || compareText(a.partner, b.partner)
  return files
    .flatMap(([path, edits]) =>
      Array.from(
        groupBy(
          edits.flatMap((edit) => byCommit.get(edit) ?? []),
          (partner) => partner,
        ),
        ([partner, { length: together }]) => ({ path, partner, together, share: together / edits.length }),
      )
        .filter(
          ({ partner, together, share }) =>
            partner !== path && together >= LEAST.together && share >= LEAST.share,
        )
        .sort(byTogether)
        .slice(0, MOST_PARTNERS),
    )
    .sort(byTogether)
}
