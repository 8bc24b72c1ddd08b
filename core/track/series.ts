/** The one shape that detectors and analyses read. A scan is a series of 30 frames, and a check one of 2. */
import type { BlobFactsOf, Facts, FactsOf } from '../facts/measure/facts.ts'
import { consecutivePairs, remembered, sumBy } from '../model/collections.ts'
import type { Totals } from '../model/counts.ts'
import {
  differing,
  filesWhere,
  languagesOf,
  overLimitIn,
  totalsOf,
  type Contents,
  type ScoredFile,
} from '../model/files.ts'
import { countCovered } from '../model/span.ts'
import { scoresOf, type Scores } from '../rulers/metrics/index.ts'
import type { Reference } from '../rulers/reference.ts'
import { countRevisions, type Ruler } from '../rulers/ruler.ts'
import { keepsEveryFile, passes, type Filters } from '../select/filters.ts'
import { linesRepeatedAcross } from './clones/across-files.ts'
import { cloneGroupsOf, copyGroupsOf, type CloneGroup } from './clones/groups.ts'
import { shapesNearChange } from './clones/near-change.ts'
import { Edits, type LinesOf } from './edits.ts'
import type { Pair } from './matching.ts'
import { gainIn, isEdit, pairFiles } from './pair-files.ts'
import { pairFunctions, type PlacedFunction } from './pair-functions.ts'
import { follow, type Track } from './tracks.ts'

/** What a series is made from: a revision's files, or with `totals` only those that a change touched. */
export interface FrameInput extends Contents {
  totals?: Totals
  /** How many commits led to it from the frame before. */
  commits?: number | null
  committedAtMs?: number
}

export interface Frame extends FrameInput {
  /** Counts from 1. */
  index: number
  totals: Totals
  scores: Scores
  /** False while a file that other frames scored is past a limit. Trends and detectors pass over such frames. */
  isComparable: boolean
}

export interface SeriesOptions {
  ruler: Ruler
  blobFactsOf: BlobFactsOf
  /** Follows only the files that the second frame changes, so that the work grows with the change alone. */
  followsChangeOnly?: boolean
  /** For the detectors that read a change line by line. */
  linesOf?: LinesOf
}

export const seriesOf = <Input extends FrameInput>(inputs: Input[], options: SeriesOptions): Series<Input> =>
  countedSeries(countRevisions(inputs, options.ruler, options.blobFactsOf), options)

/** For files that the ruler has taken and counted already. */
export const countedSeries = <Input extends FrameInput>(
  inputs: Input[],
  options: SeriesOptions,
): Series<Input> =>
  new Series(
    inputs.map((input, position) => ({ ...input, index: position + 1 })),
    options,
  )

/** Gives each file's facts as the ruler reads them. */
export function factsByRuler({ ruler, blobFactsOf }: SeriesOptions): FactsOf {
  const known = new Map<ScoredFile, Facts>()
  return (file) => remembered(known, file, () => ruler.read(file, blobFactsOf(file)))
}

/** Frames in order, and all that is followed through them. Each part is worked out once, when first asked for. */
export class Series<Input extends FrameInput = FrameInput> {
  readonly frames: (Input & Frame)[]
  readonly ruler: Ruler
  readonly factsOf: FactsOf
  private readonly options: SeriesOptions
  /** The totals that are of their frame's own files, and were not given with it. */
  private readonly summed = new Set<Totals>()
  private readonly known = new Map<string, unknown>()

  constructor(counted: (Input & { index: number })[], options: SeriesOptions) {
    const lost = pathsLostToLimits(counted)
    this.frames = counted.map((frame) => {
      const totals = frame.totals ?? totalsOf(frame)
      if (!frame.totals) this.summed.add(totals)
      const isComparable = !overLimitIn(frame).some(({ path }) => lost.has(path))
      return { ...frame, totals, scores: scoresOf(totals, options.ruler.metrics), isComparable }
    })
    this.ruler = options.ruler
    this.factsOf = factsByRuler(options)
    this.options = options
  }

  /** The ruler's, for the languages of the last frame. */
  get reference(): Reference {
    return this.once('reference', () => this.ruler.referenceFor(languagesOf(this.frames.at(-1)?.files ?? [])))
  }

  /** The same frames with some of their files, summed again. */
  narrow(contentsOf: (frame: Frame) => Contents): Series<Input> {
    const frames = this.frames.map((frame) => {
      const { files, skipped } = contentsOf(frame)
      const isWhole =
        this.summed.has(frame.totals) &&
        files.length + skipped.length === frame.files.length + frame.skipped.length
      return { ...frame, files, skipped, totals: isWhole ? frame.totals : undefined }
    })
    return new Series<Input>(frames, this.options)
  }

  filter(filters: Filters): Series<Input> {
    if (keepsEveryFile(filters)) return this
    return this.once(JSON.stringify(filters), () =>
      this.narrow((frame) => filesWhere(frame, (file) => passes(filters, file))),
    )
  }

  /** A file that outgrew a limit is not gone, so this leaves out the frames that lack it. The rest keep their indexes. */
  comparable(): Series<Input> {
    const kept = this.frames.filter(({ isComparable }) => isComparable)
    if (kept.length === this.frames.length) return this
    const frames = kept.map((frame, position) => {
      const segment = this.frames.slice(kept[position - 1]?.index ?? 0, frame.index)
      return { ...frame, commits: sumBy(segment, ({ commits }) => commits ?? 1) }
    })
    return new Series<Input>(frames, this.options)
  }

  /** The index of the last frame before this one. */
  indexBefore(index: number): number {
    return this.frames.findLast((frame) => frame.index < index)?.index ?? index
  }

  /** The files that were added, removed, edited or moved between two frames, or flagged otherwise for a change elsewhere. */
  changed(before: Frame, after: Frame): Pair<ScoredFile>[] {
    return this.once(`changed ${before.index} ${after.index}`, () => {
      // Frames share the files that did not change, and those need no pairing.
      const { gone, came } = differing(before.files, after.files)
      return pairFiles(gone, came).filter((pair) => isEdit(pair) || gainIn(pair, 'flaggedLines') !== 0)
    })
  }

  /** The last two frames. */
  get change(): [before: Frame, after: Frame] {
    return this.frames.slice(-2) as Frame[] as [Frame, Frame]
  }

  /** What the last frame wrote. */
  edits(): Edits {
    const { linesOf = () => [] } = this.options
    return this.once('edits', () => new Edits(this.changed(...this.change).filter(isEdit), linesOf))
  }

  cloneGroups({ index, files }: Frame): CloneGroup[] {
    return this.once(`clones ${index}`, () =>
      this.ruler.counter ? copyGroupsOf(files, this.factsOf) : cloneGroupsOf(files, this.options.blobFactsOf),
    )
  }

  /** Those that can have a story to tell. */
  followedCloneGroups(frame: Frame): CloneGroup[] {
    if (!this.options.followsChangeOnly || !this.ruler.counter) return this.cloneGroups(frame)
    const [before, after] = this.change
    const shapes = this.once('shapes', () => shapesNearChange(before.files, after.files))
    return this.once(`followed clones ${frame.index}`, () => copyGroupsOf(frame.files, this.factsOf, shapes))
  }

  /** For each of the frame's files, how many of its code lines stand in another file too. */
  crossFileLines(frame: Frame): number[] {
    if (!this.ruler.counter) return linesRepeatedAcross(frame.files, this.options.blobFactsOf)
    const shapes = new Set(
      this.cloneGroups(frame).flatMap(({ acrossFiles, shape }) => (acrossFiles ? shape : [])),
    )
    return frame.files.map((file) => {
      const copies = file.found?.copies.filter(({ shape }) => shapes.has(shape)) ?? []
      return copies.length === 0 ? 0 : countCovered(this.factsOf(file).codeRuns, copies)
    })
  }

  fileTracks(): Track<ScoredFile>[] {
    return follow(this.steps(), ({ path }) => path)
  }

  functionTracks(): Track<PlacedFunction>[] {
    return this.once('functions', () =>
      follow(
        this.steps().map(({ index, pairs }) => ({ index, pairs: pairFunctions(pairs, this.factsOf) })),
        ({ file, ordinal }) => `${ordinal} ${file.path}`,
      ),
    )
  }

  /** Lets go of what was worked out, which is most of a large series' memory. */
  forget(): void {
    this.known.clear()
  }

  /** What each frame changed. The first adds the files that are followed. */
  private steps(): { index: number; pairs: Pair<ScoredFile>[] }[] {
    const later = consecutivePairs(this.frames).map(([before, after]) => ({
      index: after.index,
      pairs: this.changed(before, after).filter(isEdit),
    }))
    const touched = new Set(later[0]?.pairs.map(({ before }) => before))
    const isFollowed = (file: ScoredFile): boolean => !this.options.followsChangeOnly || touched.has(file)
    const first = this.frames
      .slice(0, 1)
      .map(({ index, files }) => ({ index, pairs: pairFiles([], files.filter(isFollowed)) }))
    return [...first, ...later]
  }

  private once<Value>(key: string, compute: () => Value): Value {
    return remembered(this.known, key, compute) as Value
  }
}

/** A file that is past a limit in every frame leaves them all alike, so it is not among these. */
function pathsLostToLimits(frames: Contents[]): Set<string> {
  const overLimit = new Set(frames.flatMap(overLimitIn).map(({ path }) => path))
  if (overLimit.size === 0) return overLimit
  return new Set(
    frames.flatMap(({ files }) => files.flatMap(({ path }) => (overLimit.has(path) ? path : []))),
  )
}
