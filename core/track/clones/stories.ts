/** Follows each clone through a series, though its lines shift, its files move and its copies are edited. */
import { groupBy, maxBy, unique } from '../../model/collections.ts'
import { fileNameOf } from '../../model/paths.ts'
import type { CloneCopy, CloneGroup } from './groups.ts'
import { LineOwners } from './line-owners.ts'

/** The groups that are one piece of code, the longest first. */
export type Cluster = [CloneGroup, ...CloneGroup[]]

export interface CloneReading {
  index: number
  /** Undefined while it has too few copies. */
  cluster: Cluster | undefined
}

interface Story {
  readings: CloneReading[]
  /** More than one when an edit has cut the clone in pieces. */
  clusters: Cluster[]
}

// A name that this many clones share tells nothing, and would make the time quadratic.
const MAX_STORIES_PER_PLACE = 50
const MAX_CHANGE_OF_SIZE = 0.25

/** Each clone's readings, from the frame before it appeared to the one at which it was gone. */
export function followClones(
  frames: { index: number; groups: CloneGroup[] }[],
  leastCopies: number,
): CloneReading[][] {
  const stories = new Set<Story>()
  let living: Story[] = []
  let unseen: CloneReading[] = []
  for (const { index, groups } of frames) {
    const clusters = clustersOf(groups, leastCopies)
    const origins = originsOf(clusters, living)
    const heirs = groupBy(
      clusters,
      (cluster): Story => origins.get(cluster)?.[0] ?? { readings: [...unseen], clusters: [] },
    )
    const continued = new Set([...origins.values()].flat())
    for (const story of living.filter((each) => !heirs.has(each))) {
      // Two clones that grew into one are told as the older of them.
      if (continued.has(story)) stories.delete(story)
      else story.readings.push({ index, cluster: undefined })
    }
    for (const [story, own] of heirs) {
      story.clusters = own
      story.readings.push({ index, cluster: own[0] })
      stories.add(story)
    }
    living = [...stories].filter((story) => heirs.has(story))
    unseen = [{ index, cluster: undefined }]
  }
  return Array.from(stories, ({ readings }) => readings)
}

/** A group joins a longer one that it overlaps, unless it has enough copies elsewhere to be a clone of its own. */
function clustersOf(groups: CloneGroup[], leastCopies: number): Cluster[] {
  const clusters: Cluster[] = []
  const owners = new LineOwners<Cluster>()
  for (const group of groups.toSorted(
    (a, b) => b.normalLines - a.normalLines || b.copies.length - a.copies.length,
  )) {
    const overlaps = group.copies.map((copy) => owners.firstIn(copy)).filter((owner) => owner !== undefined)
    const isOwn = overlaps.length < 2 || group.copies.length - overlaps.length >= leastCopies
    const joined = isOwn
      ? undefined
      : maxBy(groupBy(overlaps, (owner) => owner).values(), ({ length }) => length)?.[0]
    const cluster = joined ?? [group]
    if (joined) joined.push(group)
    else clusters.push(cluster)
    for (const copy of group.copies) owners.claim(copy, cluster)
  }
  return clusters
}

/** The stories that each cluster goes on with, oldest first: those with its shape, or else those that left its place. */
function originsOf(clusters: Cluster[], living: Story[]): Map<Cluster, Story[]> {
  const ages = new Map(living.map((story, age) => [story, age]))
  const byShape = indexBy(living, shapesOf)
  const origins = new Map(
    clusters.map((cluster) => [
      cluster,
      unique(shapesOf(cluster).flatMap((shape) => byShape.get(shape) ?? [])),
    ]),
  )
  const shapes = new Set(clusters.flatMap(shapesOf))
  const changed = living.filter((story) => story.clusters.some(([{ shape }]) => !shapes.has(shape)))
  const byPlace = indexBy(changed, placesOf)
  const byFiles = indexBy(changed, (cluster) => [filesOf(cluster)])
  for (const [cluster, found] of origins) {
    const isOrphan = (): boolean => found.length === 0 && changed.length > 0
    if (isOrphan()) found.push(...storyAt(placesOf(cluster), byPlace))
    if (isOrphan()) found.push(...storyOfSize(cluster, byFiles.get(filesOf(cluster))))
    found.sort((a, b) => (ages.get(a) ?? 0) - (ages.get(b) ?? 0))
  }
  return origins
}

/** The story that had copies in most of these places, and in two at least. */
function storyAt(places: string[], byPlace: Map<string, Story[]>): Story[] {
  const votes = places.flatMap((place) => byPlace.get(place)?.slice(0, MAX_STORIES_PER_PLACE) ?? [])
  const best = maxBy(groupBy(votes, (story) => story).values(), ({ length }) => length)
  return best && best.length >= 2 ? [best[0]] : []
}

/** The last resort, for copies that were renamed as they were edited. */
function storyOfSize([{ normalLines }]: Cluster, stories: Story[] = []): Story[] {
  const isAlike = ([other]: Cluster): boolean =>
    Math.abs(other.normalLines - normalLines) <= normalLines * MAX_CHANGE_OF_SIZE
  return stories
    .slice(0, MAX_STORIES_PER_PLACE)
    .filter((story) => story.clusters.some(isAlike))
    .slice(0, 1)
}

function indexBy<Key>(stories: Story[], keysOf: (cluster: Cluster) => Key[]): Map<Key, Story[]> {
  const entries = stories.flatMap((story) =>
    unique(story.clusters.flatMap(keysOf)).map((key) => ({ key, story })),
  )
  return new Map(
    Array.from(
      groupBy(entries, ({ key }) => key),
      ([key, found]) => [key, found.map(({ story }) => story)],
    ),
  )
}

export const shapesOf = (cluster: Cluster): number[] => unique(cluster.map(({ shape }) => shape))

const filesOf = ([{ copies }]: Cluster): string => copies.map(({ file }) => file.path).join('\n')

const placeOf = ({ name, file }: CloneCopy): string => name || fileNameOf(file.path)

/** Where the copies lie, in terms that outlast an edit. Those that share a function are numbered. */
const placesOf = ([{ copies }]: Cluster): string[] =>
  [...groupBy(copies, placeOf)].flatMap(([place, own]) => own.map((_, number) => `${number} ${place}`))
