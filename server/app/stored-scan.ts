import { LRUCache } from 'lru-cache'
import { reviewItemsOf, type ReviewItems } from '../../core/analysis/changes/review-queue.ts'
import { candidatesIn, type Candidate } from '../../core/analysis/priorities/candidates.ts'
import type { ScanSeries, StoredFrame } from '../../core/analysis/trajectory/samples.ts'
import { alertsInCode, newsAmong, type Alert, type Refusals } from '../../core/detectors/alerts.ts'
import { thresholdsFrom, type Thresholds } from '../../core/detectors/index.ts'
import { silencerOf } from '../../core/detectors/silences.ts'
import { engineOf } from '../../core/facts/languages/index.ts'
import type { BlobFactsOf, FactsOf } from '../../core/facts/measure/facts.ts'
import { compareText, remembered, unique } from '../../core/model/collections.ts'
import { AppError } from '../../core/model/errors.ts'
import { foldersOf } from '../../core/model/paths.ts'
import { paper } from '../../core/rulers/paper.ts'
import { review, reviewOfEveryRole } from '../../core/rulers/review.ts'
import type { Ruler } from '../../core/rulers/ruler.ts'
import { NO_FILTERS, type Filters } from '../../core/select/filters.ts'
import type { RulerId } from '../../core/select/settings.ts'
import { historiesOf, type FunctionHistory } from '../../core/track/function-history.ts'
import {
  countedSeries,
  factsByRuler,
  Series,
  type Frame,
  type SeriesOptions,
} from '../../core/track/series.ts'
import type { Db } from '../../db/database.ts'
import { Derived } from '../../db/derived.ts'
import { listDismissals } from '../../db/dismissals.ts'
import { loadCommits, loadFrames } from '../../db/frames.ts'
import { factsReader } from '../../db/measures.ts'
import { loadPart, type ScanParts } from '../../db/parts.ts'
import type { Anchor, Scan, ScoredHistory } from '../../db/scans.ts'
import { carryOverTo, type CarryOver } from './carry-over.ts'
import { FrameCounter } from './frame-counter.ts'
import { packFiles, unpackFiles } from './packed-files.ts'

/** The large parts of the last few scans read, since each click on a page asks for them again. Never change one. */
const recentParts = new LRUCache<string, object>({ max: 24 })

export const thresholdsOf = ({ facts, settings }: Scan): Thresholds =>
  thresholdsFrom(facts.config.thresholds, settings.thresholds)

export const refusalsOf = (db: Db, { repo, facts }: Scan): Refusals => ({
  dismissals: listDismissals(db, repo.id),
  silencer: silencerOf(facts.config, facts.configPrefix),
})

export const rulersOf = ({ facts }: Scan): RulerId[] => facts.rulers ?? ['paper']

type Unsaved = Pick<ScoredHistory, 'frames' | 'parts'>

/** What the readings of one scan share. */
interface Opened {
  db: Db
  scan: Scan
  derived: Derived
  blobFactsOf: BlobFactsOf
  /** Of a scan that is about to be stored. */
  unsaved: Unsaved | undefined
  carryOver: CarryOver | undefined
  readings: Map<Ruler, StoredScan>
}

/** Gives it as the paper's ruler reads it. */
export function openScan(db: Db, scan: Scan, unsaved?: Unsaved): StoredScan {
  const readings = new Map<Ruler, StoredScan>()
  const derived = new Derived(db, scan)
  const opened = {
    db,
    scan,
    derived,
    carryOver: unsaved && carryOverTo(db, scan, unsaved.frames, derived),
    blobFactsOf: factsReader(db),
    unsaved,
    readings,
  }
  return remembered(readings, paper, () => new StoredScan(opened, paper))
}

/** A stored scan as one ruler reads it. What takes several files or frames to work out is stored once it is known. */
export class StoredScan implements SeriesOptions {
  readonly db: Db
  readonly scan: Scan
  readonly derived: Derived
  readonly blobFactsOf: BlobFactsOf
  readonly factsOf: FactsOf
  /** Undefined for a ruler that counts each file by itself. */
  readonly counter: FrameCounter | undefined
  private loaded: ScanSeries | undefined

  constructor(
    private readonly opened: Opened,
    readonly ruler: Ruler,
  ) {
    this.db = opened.db
    this.scan = opened.scan
    this.derived = opened.derived
    this.blobFactsOf = opened.blobFactsOf
    this.factsOf = factsByRuler(this)
    const { counter } = ruler
    this.counter = counter && new FrameCounter(() => counter(this.blobFactsOf))
  }

  by(ruler: Ruler): StoredScan {
    return remembered(this.opened.readings, ruler, () => new StoredScan(this.opened, ruler))
  }

  /** The reading that alerts on code and advice rest on. A scan from before the review ruler has only the paper's. */
  code({ testAlerts }: Pick<Filters, 'testAlerts'> = NO_FILTERS): StoredScan {
    if (!rulersOf(this.scan).includes('review')) return this.by(paper)
    return this.by(testAlerts ? reviewOfEveryRole : review)
  }

  /** Every file of every sample, before a ruler has taken any. */
  measuredFrames(): StoredFrame[] {
    return this.samplesAmong(this.framesAndAnchors())
  }

  part<Name extends keyof ScanParts>(name: Name): ScanParts[Name] {
    const { unsaved } = this.opened
    return unsaved ? unsaved.parts[name] : loadPart(this.db, this.scan.id, name)
  }

  /** Some anchors and then the last sample. Undefined unless the scan has them all. */
  seriesFrom(...names: Anchor[]): ScanSeries | undefined {
    const { anchors = [] } = this.scan.facts
    if (!names.every((name) => anchors.includes(name))) return undefined
    const [all, samples] = [this.countedFrames(), this.series().frames]
    const frames = names.map((name) => all[samples.length + anchors.indexOf(name)] as StoredFrame)
    // An alert goes by samples, so an anchor takes the index of the last one that it has passed.
    const passed = samples
      .slice(0, -1)
      .findLast(({ committedAtMs }) => committedAtMs <= (frames[0]?.committedAtMs ?? 0))
    const first = Math.min(passed?.index ?? 1, samples.length - frames.length)
    return new Series(
      [...frames.map((frame, position) => ({ ...frame, index: first + position })), this.frame()],
      this,
    )
  }

  series(filters: Filters = NO_FILTERS): ScanSeries {
    this.loaded ??= countedSeries(this.samplesAmong(this.countedFrames()), this)
    return this.loaded.filter(filters)
  }

  /** A sample's frame by its index; by default the last. */
  frame(index?: number | null, filters?: Filters): StoredFrame & Frame {
    return sampleAt(this.series(filters).frames, index)
  }

  /** The same without its files, so that it is quick at any size. */
  commit(index?: number | null): Pick<StoredFrame & Frame, 'commit' | 'index'> {
    const commits = this.samplesAmong(loadCommits(this.db, this.scan.id))
    return sampleAt(
      commits.map(({ commit }, position) => ({ commit, index: position + 1 })),
      index,
    )
  }

  alertsInCode(): Alert[] {
    return this.stored('alerts-in-code', () =>
      newsAmong(alertsInCode(this.series(), thresholdsOf(this.scan))),
    )
  }

  /** For each frame, one figure for each of its files. */
  crossFileLines(): number[][] {
    return this.stored('cross-file-lines', () => {
      const known = this.carried('cross-file-lines', (lines: number[][]) => lines)
      return this.series().frames.map(
        (frame, position) => known[position] ?? this.series().crossFileLines(frame),
      )
    })
  }

  histories(): FunctionHistory[] {
    return this.stored('histories', () => historiesOf(this.series().functionTracks()))
  }

  /** Those of the last frame. */
  folders(): string[] {
    return this.kept('folders', () =>
      unique(this.frame().files.flatMap(({ path }) => foldersOf(path))).sort(compareText),
    )
  }

  /** Call it on the reading of `code()`. */
  candidates(): Candidate[] {
    return this.stored('candidates', () =>
      candidatesIn(this.series(), this.frame(), thresholdsOf(this.scan).complexity),
    )
  }

  reviewItems(index?: number): ReviewItems {
    const frame = this.frame(index)
    return this.kept(`review-items ${frame.index}`, () =>
      reviewItemsOf(this.series(), frame, refusalsOf(this.db, this.scan).silencer),
    )
  }

  /** Stores a result under this ruler's name. */
  kept<Value>(name: string, compute: () => Value): Value {
    return this.derived.get(this.storedName(name), compute)
  }

  /** Holds a result in memory for the next few requests. */
  recent<Part extends object>(name: string, load: () => Part): Part {
    const key = JSON.stringify([this.db.name, this.scan.id, this.scan.scannedAtMs, this.ruler.key, name])
    const part = (recentParts.get(key) as Part | undefined) ?? load()
    recentParts.set(key, part)
    return part
  }

  private framesAndAnchors(): StoredFrame[] {
    return (
      this.opened.unsaved?.frames ?? this.by(paper).recent('frames', () => loadFrames(this.db, this.scan.id))
    )
  }

  private samplesAmong<One>(frames: One[]): One[] {
    return frames.slice(0, frames.length - (this.scan.facts.anchors?.length ?? 0))
  }

  private countedFrames(): StoredFrame[] {
    const [frames, { counter }] = [this.framesAndAnchors(), this]
    return this.recent('counted', () => {
      const packed =
        counter &&
        this.kept('counted', () => packFiles(counter.countAll(frames, this.carried('counted', unpackFiles))))
      const counted = packed && unpackFiles(packed)
      return frames.map((frame, position) => {
        const { files, skipped } = this.ruler.take(frame)
        return { ...frame, files: counted?.[position] ?? files, skipped }
      })
    })
  }

  private carried<Value>(name: string, byFrame: (stored: never) => Value[]): (Value | undefined)[] {
    return this.opened.carryOver?.(this.storedName(name), byFrame) ?? []
  }

  private storedName(name: string): string {
    return `${name} by ${this.ruler.key}`
  }

  private stored<Part extends object>(name: string, compute: () => Part): Part {
    return this.recent(name, () => this.kept(name, compute))
  }
}

function sampleAt<One>(samples: One[], index?: number | null): One {
  const sample = samples[(index ?? samples.length) - 1]
  if (sample) return sample
  throw new AppError('not-found', `This scan has no sample ${index}.`, {
    hint: `Choose one from 1 to ${samples.length}.`,
  })
}

export function requireCurrentEngine({ engine, facts }: Scan): void {
  if (engine === engineOf(facts.languages)) return
  throw new AppError(
    'bad-input',
    'This scan was counted by another version of the engine, so commits would not add up to it.',
    {
      hint: 'Rescan, and try again.',
    },
  )
}

export function requireCommits({ settings }: Pick<Scan, 'settings'>): void {
  if (settings.checkpoints)
    throw new AppError('bad-input', 'Checkpoints have no commits to list or to look for.', {
      hint: 'Each checkpoint is a sample, so the samples tell every change.',
    })
}
