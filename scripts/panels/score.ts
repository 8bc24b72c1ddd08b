import { markedShare } from '../../core/analysis/agents/incoming.ts'
import type { Trend } from '../../core/analysis/trajectory/trend.ts'
import { recordOf } from '../../core/model/collections.ts'
import { formatPercent, isoDate } from '../../core/model/format.ts'
import { MEASURED_LANGUAGES, type Course, type Row } from '../../core/rulers/panels/member.ts'
import { rounded } from '../../core/rulers/panels/statistics.ts'
import { NO_FILTERS } from '../../core/select/filters.ts'
import { DEFAULT_SETTINGS, RULER_IDS } from '../../core/select/settings.ts'
import type { Db } from '../../db/database.ts'
import type { JobQueue } from '../../server/app/job-queue.ts'
import { readOverview } from '../../server/app/trajectory.ts'
import { parseSource } from '../../server/sources/git/source.ts'
import type { Entry } from './list.ts'

const SAMPLES = 10
/** Chat models came after this day. */
const HUMAN_BEFORE = '2022-10-01'
const LEAST_MARKED_SHARE = 2 / 3

/** Scans a listed project once, as a user would, and reads it by both rulers. Throws where it does not belong. */
export async function scoreEntry(db: Db, queue: JobQueue, entry: Entry, clone: string): Promise<Row> {
  const { panel, group, part, repository, commit, exclude } = entry
  const languages = MEASURED_LANGUAGES[panel]
  const settings = { ...DEFAULT_SETTINGS, ref: commit, samples: SAMPLES, languages, exclude }
  const { outcome, problem } = await queue.start(parseSource(clone), settings).finished
  if (!outcome) throw new Error(`${problem?.message} ${problem?.hint}`)
  const overviews = recordOf(RULER_IDS, (ruler) => readOverview(db, outcome.scanId, { ...NO_FILTERS, ruler }))
  const { warnings, points, agents } = overviews.paper
  // Each of these would make the figures describe something other than the project's own history.
  const flaw = warnings.find(({ code }) => ['shallow', 'partial', 'mirror'].includes(code))
  if (flaw) throw new Error(`${flaw.message} ${flaw.hint}`)
  const date = isoDate(figure(points.at(-1)?.axisMs ?? null))
  const marked = figure(markedShare(agents))
  requireFitForGroup(entry, date, marked)
  const byRuler = recordOf(RULER_IDS, (ruler): [Course, Course, Course] => {
    const { verbosity, erosion, loc } = overviews[ruler].trends
    return [courseOf(verbosity), courseOf(erosion), courseOf(loc)]
  })
  return [panel, group, part, repository, date, marked, byRuler]
}

function requireFitForGroup({ group, statement }: Entry, date: string, marked: number): void {
  if (group === 'human' && date >= HUMAN_BEFORE)
    throw new Error(`Its last sample, of ${date}, is not before ${HUMAN_BEFORE}.`)
  if (group === 'agent' && statement === '' && marked < LEAST_MARKED_SHARE)
    throw new Error(`Only ${formatPercent(marked)} of its commits are agent-marked, and it has no statement.`)
}

const courseOf = ({ now, slope, growth }: Trend): Course => [
  figure(now),
  figure(slope),
  growth && figure(growth),
]

function figure(value: number | null): number {
  if (value === null) throw new Error('It has too little code or history to give every figure.')
  return rounded(value)
}
