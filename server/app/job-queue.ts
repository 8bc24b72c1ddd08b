import { LRUCache } from 'lru-cache'
import { MessageChannel } from 'node:worker_threads'
import { Piscina } from 'piscina'
import type { Preview } from '../../core/analysis/trajectory/preview.ts'
import { problemOf, type Problem } from '../../core/model/errors.ts'
import type { Progress } from '../../core/model/progress.ts'
import type { Settings } from '../../core/select/settings.ts'
import { openDatabase, type Db } from '../../db/database.ts'
import { deleteUnfinishedScan, releaseLease } from '../../db/deletion.ts'
import { hasLease, takeLease, type Lease } from '../../db/leases.ts'
import { findRepoId } from '../../db/repos.ts'
import { hasScan } from '../../db/scans.ts'
import { cancelled, decideFate } from '../jobs/watcher.ts'
import type { FetchedPack } from '../sources/git/remote/remote.ts'
import { repoOf, type Source } from '../sources/git/source.ts'
import { requestKey } from '../sources/list/sources.ts'
import { jobHeap, limit, overLimit } from '../system/limits.ts'
import { builtPath } from '../system/build.ts'
import type { JobResult, JobTask } from './job-worker.ts'
import type { LedgerRequest } from './run-ledger.ts'
import { requestScan, type ScanOutcome } from './run-scan.ts'

/** A scan, or a ledger of one, that was asked for in this process. */
export interface Job {
  id: number
  source: string
  /** What to give as the source to try again. */
  location: string
  name: string
  settings: Settings
  /** Null for a scan. */
  ledger: LedgerRequest | null
  state: 'running' | 'done' | 'failed' | 'cancelled'
  progress: Progress
  /** Null until a running scan has figures, and again once it has ended. */
  preview: Preview | null
  outcome: ScanOutcome | null
  problem: Problem | null
  /** Of a failed job: the id of the next one that was started for its repository. */
  retriedBy: number | null
}

interface Handle {
  job: Job
  request: string
  lease: Lease
  finished: Promise<Job>
  cancel: () => void
}

export const DEFAULT_CONCURRENCY = 2
const CACHED_PACK_BYTES = 512 * 1024 * 1024
const IDLE_WORKER_MS = 60_000
const ENDED_JOBS_KEPT = 1000

/** Runs scans in worker threads, a few at a time, so that the thread that asks for them stays free. */
export class JobQueue {
  private readonly db: Db
  private readonly maxCacheBytes = limit('cacheBytes')
  private readonly workers: Piscina<JobTask, JobResult>
  private readonly handles = new Map<number, Handle>()
  /** Another range of the same remote needs no new download. */
  private readonly packs = new LRUCache<string, FetchedPack>({
    maxSize: CACHED_PACK_BYTES,
    sizeCalculation: ({ bytes }) => bytes.length,
  })
  /** By repository, once they have worked, so that a rescan need not ask again. They never leave memory. */
  private readonly credentials = new Map<string, string>()
  /** One that cannot be released, as on a full disk, stays here until the next job ends. */
  private readonly endedLeases = new Set<Lease>()
  private lastId = 0

  /** Previews cost a little time, so only a queue that serves pages makes them. */
  constructor(
    dbPath: string,
    concurrency = DEFAULT_CONCURRENCY,
    private readonly hasPreviews = false,
  ) {
    this.db = openDatabase(dbPath)
    this.workers = new Piscina({
      filename: builtPath('server', 'job-worker.js'),
      minThreads: 0,
      maxThreads: concurrency,
      idleTimeout: IDLE_WORKER_MS,
      // An idle job worker must keep its event loop turning for the parser workers beneath it.
      atomics: 'disabled',
      recordTiming: false,
      resourceLimits: jobHeap(),
    })
  }

  get jobs(): Job[] {
    return Array.from(this.handles.values(), ({ job }) => job)
  }

  /** Queues a scan, or a ledger of a stored one. Asking again for one that is under way gives that same job. */
  start(
    source: Source,
    settings: Settings,
    ledger: LedgerRequest | null = null,
    group: string | null = null,
  ): Pick<Handle, 'job' | 'finished'> {
    const request = ledger ? JSON.stringify(ledger) : requestKey(source, settings)
    const twin = [...this.handles.values()].find(
      (other) => other.job.state === 'running' && other.request === request,
    )
    if (twin) return twin
    this.checkRoomFor(1)
    const handle = { ...this.launch(source, settings, ledger, group), request }
    this.markRetriedBy(handle.job)
    this.handles.set(handle.job.id, handle)
    for (const { id } of this.jobs.filter(({ state }) => state !== 'running').slice(0, -ENDED_JOBS_KEPT))
      this.handles.delete(id)
    return handle
  }

  checkRoomFor(count: number): void {
    const waiting = this.jobs.filter(({ state }) => state === 'running').length
    if (waiting + count > limit('queuedJobs')) throw overLimit('queuedJobs', 'Wait for some to finish')
  }

  /** Cancels a job that is under way, or forgets one that has ended. False if there is none. */
  remove(id: number): boolean {
    const handle = this.handles.get(id)
    if (handle?.job.state !== 'running') return this.handles.delete(id)
    handle.cancel()
    return true
  }

  /** Stops the jobs of scans and repositories that were deleted, and drops what is held of them in memory. */
  dropDeleted(): void {
    const isDeleted = (identity: string): boolean => findRepoId(this.db, identity) === undefined
    for (const { job, lease } of [...this.handles.values()]) {
      const hasLostScan = job.ledger !== null && !hasScan(this.db, job.ledger.scanId)
      const isOver =
        job.state === 'running'
          ? hasLostScan || !hasLease(this.db, lease)
          : job.outcome && isDeleted(job.source)
      if (isOver) this.remove(job.id)
    }
    for (const held of [this.packs, this.credentials])
      for (const identity of [...held.keys()].filter(isDeleted)) held.delete(identity)
  }

  cancelAll(): void {
    for (const { job, cancel } of this.handles.values()) if (job.state === 'running') cancel()
  }

  async close(): Promise<void> {
    this.cancelAll()
    await Promise.all(Array.from(this.handles.values(), ({ finished }) => finished))
    await this.workers.destroy()
    this.db.close()
  }

  /** A crashed worker cannot release its lease, and while this process lives its job would count as running. */
  private releaseEndedLeases(): void {
    for (const lease of this.endedLeases) {
      if (hasLease(this.db, lease)) releaseLease(this.db, lease, this.maxCacheBytes)
      this.endedLeases.delete(lease)
    }
  }

  private markRetriedBy({ id, source, ledger }: Job): void {
    for (const job of this.jobs) {
      const isSameWork = job.source === source && job.ledger?.scanId === ledger?.scanId
      if (isSameWork && job.state === 'failed') job.retriedBy ??= id
    }
  }

  private launch(
    source: Source,
    settings: Settings,
    ledger: Job['ledger'],
    group: string | null,
  ): Omit<Handle, 'request'> {
    const { identity, location, view, name, credentials = this.credentials.get(identity) } = source
    const lease = ledger ? takeLease(this.db, repoOf(source)) : requestScan(this.db, source, settings)
    const job: Job = {
      id: ++this.lastId,
      source: identity,
      location: view?.url ?? location,
      name,
      settings,
      ledger,
      state: 'running',
      progress: { phase: 'queued' },
      preview: null,
      outcome: null,
      problem: null,
      retriedBy: null,
    }
    const { port1: port, port2: workerPort } = new MessageChannel()
    const fate = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT))
    port.on('message', (news: Partial<Pick<Job, 'progress' | 'preview'>>) => {
      if (job.state === 'running') Object.assign(job, news)
    })
    const task = {
      dbPath: this.db.name,
      source: { ...source, credentials },
      settings,
      ledger,
      group,
      hasPreviews: this.hasPreviews,
      pack: this.packs.get(identity),
      port: workerPort,
      fate,
      lease,
    }
    const finished = this.workers
      .run(task, { transferList: [workerPort] })
      .finally(() => {
        this.endedLeases.add(lease)
        this.releaseEndedLeases()
      })
      .catch((error: unknown): JobResult => ({ problem: problemOf(error) }))
      .then((result) => {
        port.close()
        if (result.pack && job.state === 'running') this.packs.set(identity, result.pack)
        if (credentials && 'outcome' in result) this.credentials.set(identity, credentials)
        return Object.assign(
          job,
          { preview: null },
          endingOf(job.state === 'cancelled' ? { problem: problemOf(cancelled()) } : result),
        )
      })
    const cancel = (): void => {
      if (!decideFate(fate, 'cancelled')) return
      job.state = 'cancelled'
      job.preview = null
      port.postMessage('stop')
      // Its turn may be far off, and a stop before then must not list it as interrupted.
      deleteUnfinishedScan(this.db, lease)
    }
    return { job, lease, finished, cancel }
  }
}

function endingOf(result: JobResult): Partial<Job> {
  if ('outcome' in result) return { state: 'done', outcome: result.outcome }
  return { state: result.problem.code === 'cancelled' ? 'cancelled' : 'failed', problem: result.problem }
}
