import { LRUCache } from 'lru-cache'
import type { CodeAlert } from '../../core/alerts/alert.ts'
import { codeAlertsOf } from '../../core/alerts/code-alerts.ts'
import { DEFAULT_THRESHOLDS, type Thresholds } from '../../core/alerts/thresholds.ts'
import { historiesOf, type FunctionHistory } from '../../core/changes/function-history.ts'
import { trackFunctions, type Track } from '../../core/changes/function-tracks.ts'
import { findingsOf, type Findings } from '../../core/changes/review-queue.ts'
import { cloneGroupsOf, crossFileLines, type CloneGroup } from '../../core/clones/groups.ts'
import { compareText, remembered, unique } from '../../core/collections.ts'
import { AppError } from '../../core/errors.ts'
import { foldersOf } from '../../core/paths.ts'
import { stagesOf } from '../../core/trajectory/samples.ts'
import type { DetailOf, Snapshot, Stage } from '../../core/trajectory/snapshot.ts'
import { read, type Db } from '../../db/database.ts'
import { Derived } from '../../db/derived.ts'
import { detailReader } from '../../db/measures.ts'
import { asFinished, getScan, type Scan, type ScoredHistory } from '../../db/scans.ts'
import { loadSnapshots } from '../../db/snapshots.ts'

/** The large parts of the last few scans read, since each click on a page asks for them again. Never change one. */
const recentParts = new LRUCache<string, object>({ max: 16 })

export const thresholdsOf = ({ facts, settings }: Scan): Thresholds => ({
  ...DEFAULT_THRESHOLDS,
  ...facts.config.thresholds,
  ...settings.thresholds,
})

/** Reads a scan from one state of the database, whatever is rescanned meanwhile. */
export function analyse<Result>(db: Db, scanId: number, work: (analysis: Analysis) => Result): Result {
  const { analysis, result } = read(db, () => {
    const opened = new Analysis(db, getScan(db, scanId))
    return { analysis: opened, result: work(opened) }
  })
  analysis.derived.save()
  return result
}

/** Works out what is slow before a scan is stored, or else the thread that serves pages would be left with it. */
export const prepare = (db: Db, runningId: number, result: ScoredHistory): Derived =>
  read(db, () => {
    const analysis = new Analysis(db, asFinished(db, runningId, result), result.snapshots)
    analysis.codeAlerts()
    analysis.crossFileLines()
    analysis.histories()
    analysis.folders()
    analysis.findings(analysis.stage())
    return analysis.derived
  })

/** A stored scan, and all that takes several files or samples to work out. Each result is stored once it is known. */
export class Analysis {
  readonly db: Db
  readonly scan: Scan
  readonly derived: Derived
  readonly detailOf: DetailOf
  private loaded: Snapshot[] | undefined
  private readonly groupsByIndex = new Map<number, CloneGroup[]>()
  private readonly tracksByStages = new Map<number, Track[]>()

  /** The snapshots are given for a scan that is not stored yet. */
  constructor(db: Db, scan: Scan, snapshots?: Snapshot[]) {
    this.db = db
    this.scan = scan
    this.loaded = snapshots
    this.derived = new Derived(db, this.scan)
    this.detailOf = detailReader(db)
  }

  /** Unfiltered. */
  get snapshots(): Snapshot[] {
    return (this.loaded ??= this.recent('snapshots', () => loadSnapshots(this.db, this.scan.id)))
  }

  /** A sample by its index; by default the last. */
  stage(index = this.snapshots.length): Snapshot & Stage {
    const snapshot = this.snapshots[index - 1]
    if (snapshot) return { ...snapshot, index }
    throw new AppError('not-found', `This scan has no sample ${index}.`, {
      hint: `Choose one from 1 to ${this.snapshots.length}.`,
    })
  }

  codeAlerts(): CodeAlert[] {
    return this.stored('code-alerts', () => {
      const stages = stagesOf(this.snapshots).map((stage) => ({ ...stage, groups: this.groupsAt(stage) }))
      return codeAlertsOf(stages, this.tracksThrough(stages), this.detailOf, thresholdsOf(this.scan))
    })
  }

  /** For each sample, by path. */
  crossFileLines(): Map<string, number>[] {
    const compute = (): [string, number][][] =>
      this.allStages().map((stage) => [...crossFileLines(this.groupsAt(stage), this.detailOf)])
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
      const paths = unique(this.snapshots.flatMap(({ files }) => files.map(({ path }) => path)))
      return unique(paths.flatMap(foldersOf)).sort(compareText)
    })
  }

  findings(stage: Stage): Findings {
    return this.derived.get(`findings ${stage.index}`, () =>
      findingsOf(stage.files, this.groupsAt(stage), this.detailOf),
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
    return this.snapshots.map(({ files }, position) => ({ index: position + 1, files }))
  }

  private groupsAt({ index, files }: Stage): CloneGroup[] {
    return remembered(this.groupsByIndex, index, () => cloneGroupsOf(files, this.detailOf))
  }

  /** Alerts pass over partial samples and histories do not. Mostly there are none, and both share the work. */
  private tracksThrough(stages: Stage[]): Track[] {
    return remembered(this.tracksByStages, stages.length, () => trackFunctions(stages, this.detailOf))
  }
}
