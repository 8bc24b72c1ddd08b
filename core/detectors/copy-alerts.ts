import { unique } from '../model/collections.ts'
import type { Stage } from '../model/files.ts'
import { formatCount, listOf, plural } from '../model/format.ts'
import type { CloneCopy, CloneGroup } from '../track/clones/groups.ts'
import { followClones, shapesOf, type CloneReading } from '../track/clones/stories.ts'
import { MAX_EXCERPTS, type CodeAlert } from './alert.ts'
import { episodesOf, latestOf, lifeOf, type Episode } from './episodes.ts'
import type { Thresholds } from './thresholds.ts'

const MAX_PATHS_NAMED = 3
/** What each merged copy leaves behind. */
const LINES_OF_A_CALL = 2

/** Tests are followed apart, so that a copy in one never raises an alert on other code. */
export function thirdCopies(
  stages: (Stage & { groups: CloneGroup[] })[],
  thresholds: Thresholds,
): CodeAlert[] {
  const outsideTests = (copies: CloneCopy[]): CloneCopy[] => copies.filter(({ file }) => !file.isTest)
  const throughTests = (copies: CloneCopy[]): CloneCopy[] => {
    const others = outsideTests(copies)
    return others.length < thresholds.copies ? [...copies.filter(({ file }) => file.isTest), ...others] : []
  }
  return [outsideTests, throughTests].flatMap((counted) => {
    const alerting = stages.map(({ index, groups }) => ({
      index,
      groups: groups
        .filter((group) => group.copies.length >= thresholds.copies && isLongEnough(group, thresholds))
        .map((group) => ({ ...group, copies: counted(group.copies) }))
        .filter(({ copies }) => copies.length >= thresholds.copies),
    }))
    return followClones(alerting, thresholds.copies)
      .flatMap((readings) => episodesOf(readings, ({ cluster }) => cluster !== undefined))
      .flatMap((episode) => alertOf(episode, thresholds))
  })
}

/** The shortest ifs and trys meet in unrelated files by chance, so they need a line more than a function does. */
const isLongEnough = ({ size, acrossFiles, copies }: CloneGroup, { copyLines }: Thresholds): boolean =>
  size >= copyLines + Number(acrossFiles && !copies.some((copy) => copy.isWholeFunction))

const copiesAt = ({ cluster }: CloneReading): number => cluster?.[0].copies.length ?? 0

const subjectsAt = ({ cluster }: CloneReading): string[] =>
  cluster ? shapesOf(cluster).map((shape) => `clone ${shape}`) : []

function alertOf(episode: Episode<CloneReading>, thresholds: Thresholds): CodeAlert[] {
  const latest = latestOf(episode)
  const group = latest.cluster?.[0]
  const first = group?.copies[0]
  if (!group || !first) return []
  const { copies, lines, size } = group
  const { path, language, isTest } = first.file
  const paths = unique(copies.map(({ file }) => file.path))
  return [
    {
      kind: 'third-copy',
      ...lifeOf(episode, copiesAt),
      metric: 'verbosity',
      place: { path, language, isTest, line: first.startLine },
      name: first.name || 'top-level code',
      subjects: { now: subjectsAt(latest), before: unique(episode.during.flatMap(subjectsAt)) },
      track: null,
      excerpts: copies.slice(0, MAX_EXCERPTS).map(({ file, startLine, endLine }) => ({
        index: latest.index,
        path: file.path,
        startLine,
        endLine,
      })),
      stake: (copies.length - 1) * Math.max(1, Math.min(lines, size) - LINES_OF_A_CALL),
      message: `${plural(lines, 'line')} in ${describePaths(paths)} ${copyStory(episode, thresholds)}.`,
      nextStep: `Keep one copy as a function${paths.length > 1 ? ' in a shared module' : ''}, with what differs as its parameters, and call it from all ${formatCount(copies.length)} places.`,
    },
  ]
}

function describePaths(paths: string[]): string {
  const more = paths.length - MAX_PATHS_NAMED
  return listOf(more > 0 ? [...paths.slice(0, MAX_PATHS_NAMED), plural(more, 'more file')] : paths)
}

function copyStory(episode: Episode<CloneReading>, { copies }: Thresholds): string {
  const [first, latest] = [copiesAt(episode.during[0]), copiesAt(latestOf(episode))]
  const opening = `went from fewer than ${copies} copies to ${formatCount(first)}`
  if (episode.after) return `${opening}, and then back to fewer than ${copies}`
  return latest === first ? opening : `${opening}, and now have ${formatCount(latest)}`
}
