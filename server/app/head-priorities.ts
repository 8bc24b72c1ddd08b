/** What to fix first at a repository's head, without a scan of its history. */
import type { Probe } from '../../core/analysis/causes/probes.ts'
import { copiesProbe, functionProbe, isTangledBy } from '../../core/analysis/causes/probes.ts'
import type { Candidate } from '../../core/analysis/priorities/candidates.ts'
import { candidatesIn, isInView } from '../../core/analysis/priorities/candidates.ts'
import { codeOf, stepsFor, type Priority } from '../../core/analysis/priorities/priority.ts'
import { rankPriorities } from '../../core/analysis/priorities/ranking.ts'
import { unique } from '../../core/model/collections.ts'
import type { ScoredFile } from '../../core/model/files.ts'
import type { Filters } from '../../core/select/filters.ts'
import type { Frame, Series } from '../../core/track/series.ts'
import { readActivity } from '../jobs/activity.ts'
import { causeIn, type OpenRepository } from './open-repository.ts'

/** `code` is by the review ruler, and its last frame is the head. */
export async function prioritiesAtHead(
  opened: OpenRepository,
  code: Series,
  filters: Filters,
  count: number,
): Promise<Priority[]> {
  const { history, scope, job, lens } = opened
  const frame = code.frames.at(-1) as Frame
  const candidates = candidatesIn(code, frame, lens.thresholds.complexity).filter((one) =>
    isInView(one, filters),
  )
  const places = candidates.flatMap((candidate) => candidate.places)
  const paths = unique(places.map(({ path }) => path))
  const activity = readActivity(history, scope, history.revisions(), { paths, places }, job.watcher)
  const source = codeOf(frame, lens)
  const priorities: Priority[] = []
  for (const ranked of rankPriorities(candidates, activity, lens).slice(0, count)) {
    const probe = probeOf(ranked, code, source.fileAt(ranked.path), lens.thresholds.complexity)
    const cause = await causeIn(opened, probe, history.revisions())
    priorities.push({ ...ranked, ...stepsFor(ranked, source), rank: priorities.length + 1, cause })
  }
  return priorities
}

function probeOf(
  { kind, places }: Candidate,
  code: Series,
  file: ScoredFile,
  limit: number,
): Probe | undefined {
  if (kind === 'copies') return copiesProbe(code, code.frames.at(-1) as Frame, places, 2)
  const [{ startLine, endLine }] = places
  const one = code
    .factsOf(file)
    .functions.find((each) => each.startLine === startLine && each.endLine === endLine)
  return one && functionProbe(one, [file.path], isTangledBy(limit))
}
