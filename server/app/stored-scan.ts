import { LRUCache } from 'lru-cache'
import { findingsOf, type Findings } from '../../core/analysis/changes/review-queue.ts'
import { stagesOf } from '../../core/analysis/trajectory/samples.ts'
import type { CodeAlert } from '../../core/detectors/alert.ts'
import { codeAlertsOf } from '../../core/detectors/code-alerts.ts'
import { DEFAULT_THRESHOLDS, type Thresholds } from '../../core/detectors/thresholds.ts'
import { compareText, remembered, unique } from '../../core/model/collections.ts'
import { AppError } from '../../core/model/errors.ts'
import type { FactsOf, Stage, StoredFrame } from '../../core/model/files.ts'
import { foldersOf } from '../../core/model/paths.ts'
import { cloneGroupsOf, crossFileLines, type CloneGroup } from '../../core/track/clones/groups.ts'
import { historiesOf, type FunctionHistory } from '../../core/track/function-history.ts'
import { trackFunctions, type Track } from '../../core/track/function-tracks.ts'
import { read, type Db } from '../../db/database.ts'
import { Derived } from '../../db/derived.ts'
import { loadFrames } from '../../db/frames.ts'
import { factsReader } from '../../db/measures.ts'
import { asFinished, getScan, type Scan, type ScoredHistory } from '../../db/scans.ts'

/** The large parts of the last few scans read, since each click on a page asks for them again. Never change one. */
const recentParts = new LRUCache<string, object>({ max: 16 })

export const thresholdsOf = ({ facts, settings }: Scan): Thresholds => ({
  ...DEFAULT_THRESHOLDS,
  ...facts.config.thresholds,
  ...settings.thresholds,
})

/** Reads a scan from one state of the database, whatever is rescanned meanwhile. */
export function readScan<Result>(db: Db, scanId: number, work: (stored: StoredScan) => Result): Result {
  const { stored, result } = read(db, () => {
    const opened = new StoredScan(db, getScan(db, scanId))
    return { stored: opened, result: work(opened) }
  })
  stored.derived.save()
  return result
}

/** Works out what is slow before a scan is stored, or else the thread that serves pages would be left with it. */
export const prepare = (db: Db, runningId: number, result: ScoredHistory): Derived =>
  read(db, () => {
    const stored = new StoredScan(db, asFinished(db, runningId, result), result.frames)
    stored.codeAlerts()
    stored.crossFileLines()
    stored.histories()
    stored.folders()
    stored.findings(stored.stage())
    return stored.derived
  })

/** A stored scan, and all that takes several files or samples to work out. Each result is stored once it is known. */
export class StoredScan {
  readonly db: Db
  readonly scan: Scan
  readonly derived: Derived
  readonly factsOf: FactsOf
  private loaded: StoredFrame[] | undefined
  private readonly groupsByIndex = new Map<number, CloneGroup[]>()
  private readonly tracksByStages = new Map<number, Track[]>()

  /** The frames are given for a scan that is not stored yet. */
  constructor(db: Db, scan: Scan, frames?: StoredFrame[]) {
    this.db = db
    this.scan = scan
    this.loaded = frames
    this.derived = new Derived(db, this.scan)
    this.factsOf = factsReader(db)
  }

  /** Unfiltered. */
  get frames(): StoredFrame[] {
    return (this.loaded ??= this.recent('frames', () => loadFrames(this.db, this.scan.id)))
  }

  /** A sample by its index; by default the last. */
  stage(index = this.frames.length): StoredFrame & Stage {
    const frame = this.frames[index - 1]
    if (frame) return { ...frame, index }
    throw new AppError('not-found', `This scan has no sample ${index}.`, {
      hint: `Choose one from 1 to ${this.frames.length}.`,
    })
  }

  codeAlerts(): CodeAlert[] {
    return this.stored('code-alerts', () => {
      const stages = stagesOf(this.frames).map((stage) => ({ ...stage, groups: this.groupsAt(stage) }))
      return codeAlertsOf(stages, this.tracksThrough(stages), this.factsOf, thresholdsOf(this.scan))
    })
  }

  /** For each sample, by path. */
  crossFileLines(): Map<string, number>[] {
    const compute = (): [string, number][][] =>
      this.allStages().map((stage) => [...crossFileLines(this.groupsAt(stage), this.factsOf)])
    return this.recent('cross-file-lines', () =>
      this.derived.get('cross-file-lines', compute).map((entries) => new Map(entries)),
    )
  }

  histories(): FunctionHistory[] {
    return this.stored('histories', () => historiesOf(this.tracksThrough(this.allStages())))
  }

  /** Those of every sample. */
  folders(): string[] {
    return this.derived.get('folders', () => {
      const paths = unique(this.frames.flatMap(({ files }) => files.map(({ path }) => path)))
      return unique(paths.flatMap(foldersOf)).sort(compareText)
    })
  }

  findings(stage: Stage): Findings {
    return this.derived.get(`findings ${stage.index}`, () =>
      findingsOf(stage.files, this.groupsAt(stage), this.factsOf),
    )
  }

  private stored<Part extends object>(name: string, compute: () => Part): Part {
    return this.recent(name, () => this.derived.get(name, compute))
  }

  private recent<Part extends object>(name: string, load: () => Part): Part {
    const key = JSON.stringify([this.db.name, this.scan.id, this.scan.scannedAtMs, name])
    const part = (recentParts.get(key) as Part | undefined) ?? load()
    recentParts.set(key, part)
    return part
  }

  private allStages(): Stage[] {
    return this.frames.map(({ files }, position) => ({ index: position + 1, files }))
  }

  private groupsAt({ index, files }: Stage): CloneGroup[] {
    return remembered(this.groupsByIndex, index, () => cloneGroupsOf(files, this.factsOf))
  }

  /** Alerts pass over partial samples and histories do not. Mostly there are none, and both share the work. */
  private tracksThrough(stages: Stage[]): Track[] {
    return remembered(this.tracksByStages, stages.length, () => trackFunctions(stages, this.factsOf))
  }
}
