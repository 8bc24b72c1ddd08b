/** Ranks functions as they stood a year before each clone's head, and sees where the next year's edits landed. */
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { placeKey } from '../core/analysis/activity/activity.ts'
import { followEdits, type Step } from '../core/analysis/activity/follow.ts'
import { candidatesIn, type Candidate } from '../core/analysis/priorities/candidates.ts'
import { MOST_PRIORITIES, rankPriorities } from '../core/analysis/priorities/ranking.ts'
import { sumBy, unique } from '../core/model/collections.ts'
import { massOf } from '../core/model/counts.ts'
import { formatPercent } from '../core/model/format.ts'
import type { Location } from '../core/model/span.ts'
import { review } from '../core/rulers/review.ts'
import { steadyTimes } from '../core/select/sampling.ts'
import { DEFAULT_SETTINGS } from '../core/select/settings.ts'
import { seriesOf, type Frame } from '../core/track/series.ts'
import { withRepository, type OpenRepository } from '../server/app/open-repository.ts'
import { YEAR_MS, lineReader, readActivity, sourceStep } from '../server/jobs/activity.ts'
import { UNWATCHED } from '../server/jobs/watcher.ts'
import { parseSource } from '../server/sources/git/source.ts'
import { CLONE_NAMES, findClone } from './find-clone.ts'

const USAGE = `Usage: npm run backtest -- CLONES OWNER/NAME...\n\n  CLONES  a folder of full clones, each named ${CLONE_NAMES}`
const FIRST_SHOWN = 3
/** Dropping what is dormant can leave fewer than 20, so lists are compared at three lengths. */
const RANKINGS = ['first 3', 'as many as are listed', 'first 20'].flatMap((length) => [
  `${length}: priorities`,
  'mass alone',
])

/** For each ranking, the edits to its functions as a share of those to the best list of tangled functions. */
async function sharesIn(opened: OpenRepository): Promise<number[]> {
  const { history, scope, measurer, lens } = opened
  const revisions = history.revisions()
  const times = steadyTimes(revisions)
  const cut = times.findIndex((ms) => ms > (times.at(-1) ?? 0) - YEAR_MS)
  if (cut < 1) throw new Error('Its history is shorter than a year.')
  const code = seriesOf(await measurer.measureRevisions(revisions.slice(cut - 1, cut)), {
    ...lens,
    ruler: review,
  })
  const functions = candidatesIn(code, code.frames[0] as Frame, lens.thresholds.complexity).filter(
    ({ kind }) => kind === 'function',
  )
  const places = functions.map(({ places: [place] }) => place)
  const paths = unique(places.map(({ path }) => path))
  const past = readActivity(history, scope, revisions.slice(0, cut), { paths, places }, UNWATCHED)
  const forwards = revisions.slice(cut).map((revision): Step => {
    const { near, far } = sourceStep(history, scope, revision)
    return { near: far, far: near }
  })
  const future = followEdits(paths, places, forwards, lineReader(history))
  const editsAt = (place: Location): number => future.places[placeKey(place)]?.length ?? 0
  const largestFirst = (sizeOf: (one: Candidate) => number): Candidate[] =>
    functions.toSorted((a, b) => sizeOf(b) - sizeOf(a))
  const best = largestFirst(({ places: [place] }) => editsAt(place))
  const byMass = largestFirst(({ complexity }) => (complexity ? massOf(complexity) : 0))
  const ours = rankPriorities(functions, past, lens)
  return [FIRST_SHOWN, ours.length, MOST_PRIORITIES].flatMap((length) => {
    const editsIn = (list: Candidate[]): number =>
      sumBy(list.slice(0, length), ({ places: [place] }) => editsAt(place))
    if (editsIn(best) === 0) throw new Error('No tangled function was edited in one of its last two years.')
    return [ours, byMass].map((list) => editsIn(list) / editsIn(best))
  })
}

const [clones, ...repositories] = process.argv.slice(2)
if (!clones || repositories.length === 0) throw new Error(USAGE)
const scratch = mkdtempSync(join(tmpdir(), 'slopeline-backtest-'))
const rows: number[][] = []
const print = (name: string, shares: number[]): void =>
  console.log(
    `${name}: ${RANKINGS.map((ranking, at) => `${ranking} ${formatPercent(shares[at] ?? null)}`).join(', ')}`,
  )
try {
  for (const repository of repositories) {
    const clone = findClone(clones, repository)
    if (!clone) throw new Error(`There is no clone of ${repository} in ${clones}.`)
    const request = { source: parseSource(clone), settings: DEFAULT_SETTINGS }
    const { shares } = await withRepository(
      join(scratch, 'backtest.db'),
      request,
      UNWATCHED,
      async (opened) => ({ shares: await sharesIn(opened), warnings: [] }),
    )
    rows.push(shares)
    print(repository, shares)
  }
  print(
    'Mean',
    RANKINGS.map((_, at) => sumBy(rows, (row) => row[at] ?? 0) / rows.length),
  )
} finally {
  rmSync(scratch, { recursive: true })
}
