import { SvelteSet } from 'svelte/reactivity'
import type { Stretch } from '../../core/analysis/ledger/stretch.ts'
import { problemOf, type Failure, type Notice, type Problem } from '../../core/model/errors.ts'
import { viewQuery, type View } from '../../core/select/filters.ts'
import { describeSettings, type Settings } from '../../core/select/settings.ts'
import type { Job } from '../../server/app/job-queue.ts'
import { answer, api } from './api.ts'

const BUSY_POLL_MS = 200
const IDLE_POLL_MS = 3000

/** Equal for a stored scan and for the jobs that scan it again. */
export const scanKey = (source: string, settings: Settings): string =>
  JSON.stringify([source, settings.ref, describeSettings(settings)])

/** The server's scans and ledgers, kept up to date. */
class Jobs {
  all = $state.raw<Job[]>([])
  /** Set while the server does not answer. */
  problem = $state.raw<Problem>()
  readonly running = $derived(this.all.filter(({ state }) => state === 'running'))
  /** The keys of the scans that were asked for at their row in the list, where their jobs are then shown. */
  readonly shownAtRows = new SvelteSet<string>()
  readonly withoutRow = $derived(
    this.all.filter(
      ({ source, settings, ledger }) => ledger ?? !this.shownAtRows.has(scanKey(source, settings)),
    ),
  )
  private comebacks = $state(0)
  /** Changes whenever a job finishes or the server comes back, so that pages know to load again. */
  readonly revision = $derived(this.revisionOf(this.all))
  /** The same, but a ledger leaves it alone, since it changes no trajectory. */
  readonly scanRevision = $derived(this.revisionOf(this.all.filter(({ ledger }) => !ledger)))
  private timer: ReturnType<typeof setTimeout> | undefined
  private lastAsked = 0

  async start(source: string, settings: Settings, login?: { token: string; user: string }): Promise<Job> {
    const job = await answer(api.scans.$post({ json: { source, ...login, ...settings } }))
    await this.refresh()
    return job
  }

  async startList(
    list: string,
    settings: Settings,
  ): Promise<{ jobs: Job[]; failures: Failure[]; notes: Notice[] }> {
    const started = await answer(api.batches.$post({ json: { list, ...settings } }))
    await this.refresh()
    return started
  }

  async startLedger(scanId: number, stretch: Stretch): Promise<void> {
    await answer(api.scans[':id'].ledger.$post({ param: { id: String(scanId) }, json: stretch }))
    await this.refresh()
  }

  async startCauses(scanId: number, ids: string[], view: View): Promise<void> {
    await answer(
      api.scans[':id'].causes.$post({ param: { id: String(scanId) }, query: viewQuery(view), json: { ids } }),
    )
    await this.refresh()
  }

  /** The latest that looked for the commit of this alert. */
  causesOf(scanId: number, alertId: string): Job | undefined {
    return this.all.findLast(
      ({ ledger }) => ledger?.scanId === scanId && ledger.causes?.ids.includes(alertId),
    )
  }

  /** That job, or the one that tried again after it failed. */
  follow(id: number | undefined): Job | undefined {
    const job = this.all.find((candidate) => candidate.id === id)
    return job?.retriedBy ? this.follow(job.retriedBy) : job
  }

  /** The latest that was asked for this stretch. */
  ledgerOf(scanId: number, { from, to, latest }: Stretch): Job | undefined {
    return this.all.findLast(
      ({ ledger }) =>
        ledger?.scanId === scanId &&
        ledger.stretch.from === from &&
        ledger.stretch.to === to &&
        ledger.stretch.latest === latest,
    )
  }

  /** Cancels jobs that are under way, and clears those that have ended. */
  async remove(...jobs: Job[]): Promise<void> {
    await Promise.allSettled(jobs.map(({ id }) => api.jobs[':id'].$delete({ param: { id: String(id) } })))
    await this.refresh()
  }

  async refresh(): Promise<void> {
    const asked = ++this.lastAsked
    const reply = await answer(api.jobs.$get()).catch(problemOf)
    if (asked !== this.lastAsked) return
    if (Array.isArray(reply)) {
      if (this.problem) this.comebacks++
      this.all = reply
      this.problem = undefined
    } else {
      this.problem = reply
    }
    const isBusy = !this.problem && this.running.length > 0
    clearTimeout(this.timer)
    this.timer = setTimeout(() => void this.refresh(), isBusy ? BUSY_POLL_MS : IDLE_POLL_MS)
  }

  private revisionOf(some: Job[]): string {
    return `${some.flatMap(({ id, state }) => (state === 'done' ? id : [])).join()} ${this.comebacks}`
  }
}

export const jobs = new Jobs()
