import { maxBy } from '../model/collections.ts'
import { placeOfFile } from '../model/files.ts'
import { plural } from '../model/format.ts'
import { lineCountOf, type Location } from '../model/span.ts'
import { locationOf, type CloneCopy, type CloneGroup } from '../track/clones/groups.ts'
import { followClones } from '../track/clones/stories.ts'
import type { Series } from '../track/series.ts'
import { MAX_EXCERPTS, type Detector, type Episode } from './detector.ts'

interface NewCopy {
  lines: number
  /** How many the change wrote. */
  count: number
  original: Location & { name: string; isNew: boolean }
  isFunction: boolean
}

const LEAST_SHARE_WRITTEN = 0.6

export const newCopy: Detector<NewCopy, 'newCopyLines'> = {
  title: 'New copy',
  about: 'The change writes again what the repository has.',
  reads: 'change',
  thresholds: {
    newCopyLines: {
      standard: 10,
      least: 1,
      help: 'How many lines a new copy must have for the check to name it, unless it repeats a whole function',
    },
  },
  detect: (series, { newCopyLines }) =>
    multiplied(series).flatMap((group) => episodeOf(group, series, newCopyLines)),
  isRecommended: () => true,
  figures: ({ count }) => [1, count + 1],
  describe({ name, data: { lines, count, original, isFunction } }) {
    const where = `${original.path}:${original.startLine}`
    const more = count > 1 ? ` The change has ${plural(count - 1, 'more copy', 'more copies')} of it.` : ''
    const age = original.isNew ? ', which this change also adds' : ''
    return isFunction
      ? {
          message: `${name} (${plural(lines, 'line')}) exists at ${where}, as ${original.name}${age}.${more}`,
          nextStep: `Call ${original.name}, and delete this copy. If the two must differ, give it a parameter for that.`,
        }
      : {
          message: `These ${plural(lines, 'line')} repeat ${where}${original.name && ` in ${original.name}`}${age}.${more}`,
          nextStep:
            'Keep that code once, where both places can call it, with what differs as its parameters.',
        }
  },
}

/** The groups that have more copies than before. One whose copies were all edited or moved has not. */
function multiplied(series: Series): CloneGroup[] {
  const frames = series.change.map((frame) => ({
    index: frame.index,
    groups: series.followedCloneGroups(frame),
  }))
  const before = new Map<number, number>()
  for (const readings of followClones(frames, 2)) {
    const [earlier, later] = readings.map(({ cluster }) => cluster)
    for (const { shape } of later ?? []) before.set(shape, earlier?.[0].copies.length ?? 1)
  }
  return (frames[1]?.groups ?? []).filter(({ shape, copies }) => copies.length > (before.get(shape) ?? 1))
}

function episodeOf(group: CloneGroup, series: Series, leastLines: number): Episode<NewCopy>[] {
  const shareOf = (copy: CloneCopy): number => series.edits().shareWritten(locationOf(copy))
  const original = maxBy(group.copies, (copy) => -shareOf(copy)) as CloneCopy
  const written = group.copies.filter((copy) => copy !== original && shareOf(copy) >= LEAST_SHARE_WRITTEN)
  const [first] = written
  if (!first) return []
  const isNew = shareOf(original) >= LEAST_SHARE_WRITTEN
  const isFunction = [first, original].every((copy) => isOneFunction(copy, series))
  if (group.normalLines < leastLines && (isNew || !isFunction)) return []
  const [, { index }] = series.change
  const lines = lineCountOf(first)
  return [
    {
      status: 'open',
      isInherited: false,
      opened: index,
      worsened: [],
      resolved: null,
      metric: 'verbosity',
      place: { ...placeOfFile(first.file), line: first.startLine },
      name: first.name || 'top-level code',
      subjects: { now: [`clone ${group.shape}`], before: [] },
      track: null,
      excerpts: [first, original, ...written.slice(1)]
        .slice(0, MAX_EXCERPTS)
        .map((copy) => ({ ...locationOf(copy), index })),
      stake: lines * written.length,
      data: {
        lines,
        count: written.length,
        original: {
          ...locationOf(original),
          name: original.isWholeFunction && !isFunction ? '' : original.name,
          isNew,
        },
        isFunction,
      },
    },
  ]
}

/** A copied file starts with a function too, and goes on after it. */
const isOneFunction = (copy: CloneCopy, { factsOf }: Series): boolean =>
  copy.isWholeFunction &&
  factsOf(copy.file).functions.some(({ name, endLine }) => name === copy.name && endLine === copy.endLine)
