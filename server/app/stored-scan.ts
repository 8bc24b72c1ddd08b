import { LRUCache } from 'lru-cache'
import { reviewItemsOf, type ReviewItems } from '../../core/analysis/changes/review-queue.ts'
import type { ScanSeries, StoredFrame } from '../../core/analysis/trajectory/samples.ts'
import { alertsInCode, newsAmong, type Alert } from '../../core/detectors/alerts.ts'
import { thresholdsFrom, type Thresholds } from '../../core/detectors/index.ts'
import type { BlobFactsOf } from '../../core/facts/measure/facts.ts'
import { compareText, unique } from '../../core/model/collections.ts'
import { AppError } from '../../core/model/errors.ts'
import { foldersOf } from '../../core/model/paths.ts'
import { paper } from '../../core/rulers/paper.ts'
import type { Ruler } from '../../core/rulers/ruler.ts'
import { NO_FILTERS, type Filters } from '../../core/select/filters.ts'
import { crossFileLines } from '../../core/track/clones/groups.ts'
import { historiesOf, type FunctionHistory } from '../../core/track/function-history.ts'
import { seriesOf, type Frame, type SeriesOptions } from '../../core/track/series.ts'
import { read, type Db } from '../../db/database.ts'
import { Derived } from '../../db/derived.ts'
import { loadFrames } from '../../db/frames.ts'
import { factsReader } from '../../db/measures.ts'
import { asFinished, getScan, type Scan, type ScoredHistory } from '../../db/scans.ts'

/** The large parts of the last few scans read, since each click on a page asks for them again. Never change one. */
const recentParts = new LRUCache<string, object>({ max: 16 })

export const thresholdsOf = ({ facts, settings }: Scan): Thresholds =>
  thresholdsFrom(facts.config.thresholds, settings.thresholds)

/** Reads a scan from one state of the database, whatever is rescanned meanwhile. */
export function readScan<Result>(db: Db, scanId: number, work: (stored: StoredScan) => Result): Result {
  const { stored, result } = read(db, () => {
    const opened = new StoredScan(db, getScan(db, scanId))
    return { stored: opened, result: work(opened) }
  })
  stored.derived.save()
  return result
}

/** Some stored scans, and the filters to read them through. */
export interface ScanSelection {
  scanIds: number[]
  filters: Filters
}

/** Makes a use case of a question about one stored scan. */
export const scanQuery =
  <Query, Result>(answer: (stored: StoredScan, query: Query) => Result) =>
  (db: Db, scanId: number, query: Query): Result =>
    readScan(db, scanId, (stored) => answer(stored, query))

/** Works out what is slow before a scan is stored, or else the thread that serves pages would be left with it. */
export const prepare = (db: Db, runningId: number, result: ScoredHistory): Derived =>
  read(db, () => {
    const stored = new StoredScan(db, asFinished(db, runningId, result), result.frames)
    stored.alertsInCode()
    stored.crossFileLines()
    stored.histories()
    stored.folders()
    stored.reviewItems()
    return stored.derived
  })

/** A stored scan as a series. What takes several files or frames to work out is stored once it is known. */
export class StoredScan implements SeriesOptions {
  readonly ruler: Ruler = paper
  readonly factsOf: BlobFactsOf
  readonly derived: Derived
  private loaded: ScanSeries | undefined

  constructor(
    readonly db: Db,
    readonly scan: Scan,
    private readonly unsavedFrames?: StoredFrame[],
  ) {
    this.derived = new Derived(db, scan, this.ruler.id)
    this.factsOf = factsReader(db)
  }

  series(filters: Filters = NO_FILTERS): ScanSeries {
    this.loaded ??= seriesOf(
      this.unsavedFrames ?? this.recent('frames', () => loadFrames(this.db, this.scan.id)),
      this,
    )
    return this.loaded.filter(filters)
  }

  /** A sample's frame by its index; by default the last. */
  frame(index?: number | null, filters?: Filters): StoredFrame & Frame {
    const { frames } = this.series(filters)
    const frame = frames[(index ?? frames.length) - 1]
    if (frame) return frame
    throw new AppError('not-found', `This scan has no sample ${index}.`, {
      hint: `Choose one from 1 to ${frames.length}.`,
    })
  }

  alertsInCode(): Alert[] {
    return this.stored('alerts-in-code', () =>
      newsAmong(alertsInCode(this.series(), thresholdsOf(this.scan))),
    )
  }

  /** For each frame, by path. */
  crossFileLines(): Map<string, number>[] {
    const compute = (): [string, number][][] =>
      this.series().frames.map((frame) => [...crossFileLines(this.series().cloneGroups(frame), this.factsOf)])
    return this.recent('cross-file-lines', () =>
      this.derived.get('cross-file-lines', compute).map((entries) => new Map(entries)),
    )
  }

  histories(): FunctionHistory[] {
    return this.stored('histories', () => historiesOf(this.series().functionTracks()))
  }

  /** Those of every frame. */
  folders(): string[] {
    return this.derived.get('folders', () => {
      const paths = unique(this.series().frames.flatMap(({ files }) => files.map(({ path }) => path)))
      return unique(paths.flatMap(foldersOf)).sort(compareText)
    })
  }

  reviewItems(index?: number): ReviewItems {
    const frame = this.frame(index)
    return this.derived.get(`review-items ${frame.index}`, () => reviewItemsOf(this.series(), frame))
  }

  private stored<Part extends object>(name: string, compute: () => Part): Part {
    return this.recent(name, () => this.derived.get(name, compute))
  }

  private recent<Part extends object>(name: string, load: () => Part): Part {
    const key = JSON.stringify([this.db.name, this.scan.id, this.scan.scannedAtMs, this.ruler.id, name])
    const part = (recentParts.get(key) as Part | undefined) ?? load()
    recentParts.set(key, part)
    return part
  }
}
