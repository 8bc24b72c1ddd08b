import { byPath, remembered, unique } from '../../core/model/collections.ts'
import {
  placeOfFile,
  scoredFile,
  type Contents,
  type ScoredFile,
  type SkippedFile,
} from '../../core/model/files.ts'
import type { Progress } from '../../core/model/progress.ts'
import type { EncodedMeasure } from '../../db/encoding.ts'
import { measureFinder, saveMeasures, type StoredMeasure } from '../../db/measures.ts'
import type { FileRef, Revision } from '../sources/history.ts'
import { limit } from '../system/limits.ts'
import { readAs, type FileReader, type FileVersion, type Skip } from './file-reader.ts'
import { FILES_IN_FLIGHT, measureFile } from './parser/pool.ts'
import type { JobContext } from './running.ts'

type ProgressAt = (done: number, total: number) => Progress

const SAVE_EVERY = 64

/** Scores files. A blob is parsed only if its measure is not stored. */
export class Measurer {
  /** How many blobs were new, and so had to be parsed. */
  parsed = 0
  private readonly findMeasure: (file: FileVersion) => StoredMeasure | undefined
  /** By blob and grammar, which many files can share. False when parsing took too long. */
  private readonly parses = new Map<string, Promise<boolean>>()
  private readonly skips = new Map<FileVersion, Skip | undefined>()
  /** Revisions that share a file share its entry. */
  private readonly entries = new Map<FileVersion, ScoredFile | SkippedFile>()
  private readonly unsavedFiles: FileVersion[] = []
  private readonly unsavedMeasures = new Map<FileVersion, EncodedMeasure>()

  constructor(
    private readonly job: JobContext,
    readonly reader: FileReader,
  ) {
    this.findMeasure = measureFinder(job.db)
  }

  measureRevisions(revisions: Revision[]): Promise<Contents[]> {
    const { watcher } = this.job
    function* eachList(): Generator<FileRef[]> {
      for (const [done, revision] of revisions.entries()) {
        watcher.report({ phase: 'sampling', done, total: revisions.length })
        yield revision.files()
      }
    }
    return this.measureLists(eachList(), (done, total) => ({ phase: 'scoring', done, total }))
  }

  /** Gives the parsers some of these files to start on, while this thread is busy walking history. */
  async withHeadStart<Result>(files: FileRef[], walk: () => Result): Promise<Result> {
    const started = this.measureLists([files.slice(0, FILES_IN_FLIGHT)], () => ({ phase: 'history' }))
    try {
      return walk()
    } finally {
      await started
    }
  }

  /** Any lists of files, such as those that commits changed. */
  async measureLists(lists: Iterable<FileRef[]>, progressAt: ProgressAt): Promise<Contents[]> {
    const listings = this.reader.lookUp(lists, (total) => this.job.watcher.report(progressAt(0, total)))
    // The versions of one file are deltas of each other, so reading them together keeps their bases in the cache.
    const fresh = unique(listings.flat()).filter((file) => !this.entries.has(file))
    await this.measureAll(fresh.sort(byPath), progressAt)
    return listings.map((listing) => this.contentsOf(listing))
  }

  /** A few files are in memory at a time, however many there are. */
  private async measureAll(files: FileVersion[], progressAt: ProgressAt): Promise<void> {
    const queue = files.toReversed()
    let done = 0
    this.job.watcher.report(progressAt(done, files.length))
    const lane = async (): Promise<void> => {
      for (let file = queue.pop(); file; file = queue.pop()) {
        this.skips.set(file, this.reader.skipOf(file) ?? (await this.measure(file)))
        this.unsavedFiles.push(file)
        if (this.unsavedFiles.length >= SAVE_EVERY) this.save()
        done++
        this.job.watcher.report(progressAt(done, files.length))
      }
    }
    const lanes = Array.from({ length: FILES_IN_FLIGHT }, lane)
    try {
      await Promise.all(lanes)
    } finally {
      // After a failure, no lane may go on to touch a repository or database that is being closed.
      queue.length = 0
      await Promise.allSettled(lanes)
      this.save()
    }
  }

  private async measure(file: FileVersion): Promise<Skip | undefined> {
    if (this.findMeasure(file)) return undefined
    const isParsed = await remembered(this.parses, `${file.blob} ${file.grammar}`, () => this.parse(file))
    return isParsed ? undefined : { reason: 'too-slow', lines: file.traits?.lines ?? null }
  }

  private async parse(file: FileVersion): Promise<boolean> {
    const measure = await measureFile({
      path: readAs(file),
      text: this.reader.readText(file),
      timeLimitMs: limit('parseMs'),
    })
    if (!measure) return false
    this.parsed++
    this.unsavedMeasures.set(file, measure)
    return true
  }

  private save(): void {
    if (this.unsavedMeasures.size > 0) saveMeasures(this.job.db, this.job.lease, this.unsavedMeasures)
    this.unsavedMeasures.clear()
    this.reader.save(this.unsavedFiles.splice(0))
  }

  private contentsOf(listing: FileVersion[]): Contents {
    const contents: Contents = { files: [], skipped: [] }
    for (const file of listing.toSorted(byPath)) {
      const entry = remembered(this.entries, file, () => this.entryOf(file))
      if ('reason' in entry) contents.skipped.push(entry)
      else contents.files.push(entry)
    }
    return contents
  }

  private entryOf(file: FileVersion): ScoredFile | SkippedFile {
    const { placement, blob } = file
    const skip = this.skips.get(file)
    return skip
      ? { ...placeOfFile(placement), blob, ...skip }
      : scoredFile(placement, blob, this.findMeasure(file) as StoredMeasure)
  }
}
