import { markedShare } from '../../core/analysis/agents/incoming.ts'
import { PANEL_SCOPES, type Member } from '../../core/analysis/panels/member.ts'
import { rounded } from '../../core/analysis/panels/statistics.ts'
import { formatPercent, isoDate } from '../../core/model/format.ts'
import { NO_FILTERS } from '../../core/select/filters.ts'
import { DEFAULT_SETTINGS } from '../../core/select/settings.ts'
import type { ShownTrajectory } from '../../core/text/trajectory.ts'
import type { Db } from '../../db/database.ts'
import type { JobQueue } from '../../server/app/job-queue.ts'
import { readScanView } from '../../server/app/trajectory.ts'
import { parseSource } from '../../server/sources/git/source.ts'
import type { Entry } from './list.ts'

/** Chat models came after this day. */
const HUMAN_BEFORE = '2022-10-01'
const LEAST_MARKED_SHARE = 1 / 3

/** Scans a listed repository as a user would. Throws where it does not belong in its group. */
export async function scoreEntry(db: Db, queue: JobQueue, entry: Entry, clone: string): Promise<Member> {
  const { panel, commit, exclude } = entry
  const settings = { ...DEFAULT_SETTINGS, ref: commit, languages: PANEL_SCOPES[panel].languages, exclude }
  const { outcome, problem } = await queue.start(parseSource(clone), settings).finished
  if (!outcome) throw new Error(`${problem?.message} ${problem?.hint}`)
  const { trajectory } = readScanView(db, outcome.scanId, NO_FILTERS)
  // Each of these would make the figures describe something other than the repository's own history.
  const flaw = trajectory.warnings.find(({ code }) => ['shallow', 'partial', 'mirror'].includes(code))
  if (flaw) throw new Error(`${flaw.message} ${flaw.hint}`)
  const member = memberOf(entry, trajectory)
  if (entry.group === 'human' && member.date >= HUMAN_BEFORE)
    throw new Error(`Its last sample, of ${member.date}, is not before ${HUMAN_BEFORE}.`)
  if (entry.group === 'agent' && member.markedShare < LEAST_MARKED_SHARE)
    throw new Error(`Only ${formatPercent(member.markedShare)} of its commits are agent-marked.`)
  return member
}

function memberOf(
  { repository, commit, exclude }: Entry,
  { samples, trends, agents }: ShownTrajectory,
): Member {
  const { verbosity, erosion, loc } = trends
  const growthOf = ({ growth }: typeof loc): number | null => growth && figure(growth)
  return {
    repository,
    commit,
    exclude,
    date: isoDate(figure(samples.at(-1)?.committedAtMs ?? null)),
    markedShare: figure(markedShare(agents)),
    lines: figure(loc.last),
    verbosity: figure(verbosity.last),
    erosion: figure(erosion.last),
    slopes: { verbosity: figure(verbosity.slope), erosion: figure(erosion.slope), loc: figure(loc.slope) },
    growth: { verbosity: growthOf(verbosity), erosion: growthOf(erosion), loc: growthOf(loc) },
  }
}

function figure(value: number | null): number {
  if (value === null) throw new Error('It has too little code or history to give every figure.')
  return rounded(value)
}
