import { unique } from '../model/collections.ts'
import { placeOfFile } from '../model/files.ts'
import { formatCount, listOf, plural } from '../model/format.ts'
import type { CloneCopy, CloneGroup } from '../track/clones/groups.ts'
import { followClones, shapesOf, type CloneReading } from '../track/clones/stories.ts'
import { Series } from '../track/series.ts'
import { MAX_EXCERPTS, type Detector, type Episode } from './detector.ts'
import { courseOf, latestOf, lifeOf, streaksOf, type Course, type Streak } from './streaks.ts'

interface Copies extends Course<number> {
  limit: number
  /** Of one copy. */
  lines: number
  paths: string[]
}

type Limits = Record<'copies' | 'copyLines', number>

const MAX_PATHS_NAMED = 3
/** What each merged copy leaves behind. */
const LINES_OF_A_CALL = 2

export const thirdCopy: Detector<Copies, keyof Limits> = {
  title: 'Third copy',
  about: 'A clone, within a file or across files, gains one copy too many.',
  reads: 'code',
  thresholds: {
    copies: { standard: 3, least: 2, help: 'How many copies of a clone open an alert' },
    copyLines: { standard: 4, least: 1, help: 'How many lines each of those copies must have' },
  },
  detect: (series, limits) => copyStreaks(series, limits).flatMap((streak) => episodeOf(streak, limits)),
  figures: ({ before, first }) => [before, first],
  describe({ name, status, data: { first, latest, limit, lines, paths } }) {
    const more = paths.length - MAX_PATHS_NAMED
    const where = listOf(more > 0 ? [...paths.slice(0, MAX_PATHS_NAMED), plural(more, 'more file')] : paths)
    const now = latest === first ? '' : `, and now have ${formatCount(latest)}`
    const end = status === 'resolved' ? `, and then back to fewer than ${limit}` : now
    return {
      message: `${plural(lines, 'line')} in ${where} went from fewer than ${limit} copies to ${formatCount(first)}${end}.`,
      nextStep: `Keep one copy as a function${paths.length > 1 ? ' in a shared module' : ''}, with what differs as its parameters, and call it from all ${formatCount(latest)} places.`,
      whenWorse: `The code in ${name} had too many copies already, and now has more.`,
      whenResolved: `The code in ${name} no longer has too many copies.`,
    }
  },
}

/** Tests are followed apart, so that a copy in one never raises an alert on other code. */
function copyStreaks(series: Series, limits: Limits): Streak<CloneReading>[] {
  const outsideTests = (copies: CloneCopy[]): CloneCopy[] => copies.filter(({ file }) => !file.isTest)
  const throughTests = (copies: CloneCopy[]): CloneCopy[] => {
    const others = outsideTests(copies)
    return others.length < limits.copies ? [...copies.filter(({ file }) => file.isTest), ...others] : []
  }
  return [outsideTests, throughTests].flatMap((counted) => {
    const frames = series.frames.map((frame) => ({
      index: frame.index,
      groups: series
        .followedCloneGroups(frame)
        .filter((group) => group.copies.length >= limits.copies && isLongEnough(group, limits))
        .map((group) => ({ ...group, copies: counted(group.copies) }))
        .filter(({ copies }) => copies.length >= limits.copies),
    }))
    return followClones(frames, limits.copies).flatMap((readings) =>
      streaksOf(readings, ({ cluster }) => cluster !== undefined),
    )
  })
}

/** The shortest ifs and trys meet in unrelated files by chance, so they need a line more than a function does. */
const isLongEnough = ({ normalLines, acrossFiles, copies }: CloneGroup, { copyLines }: Limits): boolean =>
  normalLines >= copyLines + Number(acrossFiles && !copies.some((copy) => copy.isWholeFunction))

const copiesAt = ({ cluster }: CloneReading): number => cluster?.[0].copies.length ?? 0

const subjectsAt = ({ cluster }: CloneReading): string[] =>
  cluster ? shapesOf(cluster).map((shape) => `clone ${shape}`) : []

function episodeOf(streak: Streak<CloneReading>, limits: Limits): Episode<Copies>[] {
  const latest = latestOf(streak)
  const group = latest.cluster?.[0]
  const first = group?.copies[0]
  if (!group || !first) return []
  const { copies, lines, normalLines } = group
  const paths = unique(copies.map(({ file }) => file.path))
  return [
    {
      ...lifeOf(streak, copiesAt),
      metric: 'verbosity',
      place: { ...placeOfFile(first.file), line: first.startLine },
      name: first.name || 'top-level code',
      subjects: { now: subjectsAt(latest), before: unique(streak.during.flatMap(subjectsAt)) },
      track: null,
      excerpts: copies
        .slice(0, MAX_EXCERPTS)
        .map(({ file: { path }, startLine, endLine }) => ({ index: latest.index, path, startLine, endLine })),
      stake: (copies.length - 1) * Math.max(1, Math.min(lines, normalLines) - LINES_OF_A_CALL),
      data: { ...courseOf(streak, copiesAt), limit: limits.copies, lines, paths },
    },
  ]
}
