import { dialectOf } from '../../core/facts/languages/index.ts'
import type { Measure } from '../../core/facts/measure/facts.ts'
import { decodeSource } from '../../core/facts/syntax/text.ts'
import { sumCounts, type Counts } from '../../core/model/counts.ts'
import { scoresOf } from '../../core/rulers/metrics/index.ts'
import type { GradedRatio } from '../../core/rulers/reference.ts'
import { measureText } from '../../server/jobs/parser/parser.ts'
import { readFiles } from './clones.ts'
import { LISTS, type FileLists, type Snapshot } from './reference.ts'

/** One thing that was compared. It agrees when there are no differences. */
export interface Outcome {
  kind: 'files' | 'scores'
  label: string
  differences: string[]
}

/** The reference's scores have six decimals. */
const SCORE_TOLERANCE = 1e-6

export async function compareSnapshot(gitDir: string, snapshot: Snapshot): Promise<Outcome[]> {
  const name = snapshot.folder || snapshot.repository
  const blobs = readFiles(gitDir, snapshot)
  const outcomes: Outcome[] = []
  const counts: Counts[] = []
  for (const [path, lists] of Object.entries(snapshot.files)) {
    const measure = await measureBlob(path, blobs.get(path))
    if (measure) counts.push(measure.counts)
    const differences = measure
      ? compareFile(measure, lists)
      : ['not read: the clone lacks it, or it is not source']
    outcomes.push({ kind: 'files', label: `${name}/${path}`, differences })
  }
  for (const [score, theirs] of Object.entries(snapshot.scores)) {
    // The reference has 0 where our ratio has nothing under it.
    const ours = scoresOf(sumCounts(counts))[score as GradedRatio] ?? 0
    const differences = Math.abs(ours - theirs) <= SCORE_TOLERANCE ? [] : [`ours is ${ours}, not ${theirs}`]
    outcomes.push({ kind: 'scores', label: `${name}, ${score}`, differences })
  }
  return outcomes
}

async function measureBlob(path: string, bytes: Buffer | undefined): Promise<Measure | null> {
  const text = bytes ? decodeSource(bytes) : null
  const dialect = dialectOf(path)
  return text !== null && dialect ? measureText(text, dialect) : null
}

const compareFile = (measure: Measure, lists: FileLists): string[] =>
  Object.entries(lists).flatMap(([list, theirs]) => {
    const ours = LISTS[list as keyof typeof LISTS](measure)
    return [
      ...inExcess(ours, theirs).map((entry) => `only our ${list} have ${entry}`),
      ...inExcess(theirs, ours).map((entry) => `only the reference's ${list} have ${entry}`),
    ]
  })

/** The entries that are left when each of the others has cancelled one equal to it. */
function inExcess(entries: string[], others: string[]): string[] {
  const left = [...entries]
  for (const other of others) if (left.includes(other)) left.splice(left.indexOf(other), 1)
  return left
}
