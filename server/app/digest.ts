/** What happened in a repository since a date or a commit. It is a series of two frames, so no sample plays a part. */
import { findingsOf, readingsOf } from '../../core/analysis/check/findings.ts'
import { sidesOf } from '../../core/analysis/check/sides.ts'
import {
  isQuiet,
  newsIn,
  probeOfNews,
  type Digest,
  type NewsItem,
} from '../../core/analysis/digest/digest.ts'
import { groupBy } from '../../core/model/collections.ts'
import { AppError, problemOf, type Notice } from '../../core/model/errors.ts'
import type { Contents } from '../../core/model/files.ts'
import type { Site } from '../../core/model/links.ts'
import { pickRuler, suitedRuler } from '../../core/rulers/index.ts'
import { review } from '../../core/rulers/review.ts'
import { NO_FILTERS, type View } from '../../core/select/filters.ts'
import { parseBound } from '../../core/select/range.ts'
import { steadyTimes } from '../../core/select/sampling.ts'
import type { Settings } from '../../core/select/settings.ts'
import { movementsOf } from '../../core/track/movement.ts'
import type { Db } from '../../db/database.ts'
import { listScans } from '../../db/scans.ts'
import { nothingToScore } from '../jobs/nothing-to-score.ts'
import { findTarget, type Target } from '../jobs/target.ts'
import type { Watcher } from '../jobs/watcher.ts'
import type { GitHistory } from '../sources/git/history.ts'
import { siteFor } from '../sources/git/site.ts'
import type { Source } from '../sources/git/source.ts'
import { prioritiesAtHead } from './head-priorities.ts'
import { causeIn, withRepository, type OpenRepository } from './open-repository.ts'
import type { Scan } from './trajectory.ts'

export interface DigestRequest {
  source: Source
  settings: Settings
  filters: View
  /** A date, a length counted back from `nowMs`, or a ref. */
  since: string
  nowMs: number
}

export interface RepoDigest extends Digest {
  source: string
  name: string
  refName: string
  site: Site | null
  warnings: Notice[]
}

export const digestRepository = (
  dbPath: string,
  request: DigestRequest,
  watcher: Watcher,
): Promise<RepoDigest> =>
  withRepository(dbPath, request, watcher, async (opened, { refName, forge }) => {
    const { source, filters } = request
    const { base, warnings } = await findStart(opened.history, request, watcher)
    const digest = await digestSince(opened, base, filters)
    return {
      ...digest,
      source: source.identity,
      name: source.name,
      refName,
      site: siteFor(source, forge),
      warnings,
    }
  })

/** With no base, all of the history is new. */
export async function digestSince(
  opened: OpenRepository,
  base: string | undefined,
  view: View,
): Promise<Digest> {
  const { history, measurer, policy } = opened
  const { ruler: choice, ...filters } = view
  const lens = { ...opened.lens, filters }
  const line = base ? history.revisionsSince(base) : history.revisions()
  const ends = [line.length > 0 ? base : history.head, history.head].map((commit) => history.at(commit))
  const [before, after] = (await measurer.measureRevisions(ends)) as [Contents, Contents]
  if (before.files.length + after.files.length === 0)
    throw nothingToScore(
      history
        .at(history.head)
        .files()
        .map(({ path }) => path),
      after.skipped,
      opened.settings,
    )
  const sides = sidesOf(before, after)
  const readings = readingsOf(sides, lens)
  const { triggers, advice, resolvedAdvice } = findingsOf(readings, lens)
  const items: NewsItem[] = []
  for (const item of newsIn(triggers)) {
    const probe = probeOfNews(item, readings.code, lens.thresholds)
    items.push({ ...item, cause: await causeIn(opened, probe, line, readings.code.ruler) })
  }
  const product =
    readings.code.ruler === review ? readings.code : readingsOf(sides, { ...lens, filters: NO_FILTERS }).code
  const ruler = pickRuler(choice, policy.config.ruler, () => suitedRuler(after))
  const shown = (ruler === 'paper' ? readings.shown : product).filter(filters)
  const [first, last] = shown.change
  const movements = movementsOf(shown)
  const [next = null] = isQuiet({ items, movements })
    ? []
    : await prioritiesAtHead(opened, product, filters, 1)
  return {
    ruler,
    from: base ?? null,
    to: history.head,
    commits: line.length,
    lines: { from: first.totals.size, to: last.totals.size },
    movements,
    items,
    newAdvice: advice.length,
    resolvedAdvice,
    next,
  }
}

async function findStart(
  history: GitHistory,
  request: DigestRequest,
  watcher: Watcher,
): Promise<{ base: string | undefined; warnings: Notice[] }> {
  const startMs = parseBound(request.since, request.nowMs)?.startMs
  if (startMs === undefined) return { base: await commitNamed(history, request, watcher), warnings: [] }
  const revisions = history.revisions()
  const base = revisions[steadyTimes(revisions).findLastIndex((ms) => ms < startMs)]?.id
  return base || !history.isTruncated
    ? { base, warnings: [] }
    : { base: revisions[0]?.id, warnings: [CUT_SHORT] }
}

async function commitNamed(
  history: GitHistory,
  { source, settings, since }: DigestRequest,
  watcher: Watcher,
): Promise<string> {
  try {
    const target = await findTarget(source, { ...settings, ref: since }, {}, watcher)
    const base =
      history.revisions().find(({ id }) => target.head && id.startsWith(target.head))?.id ??
      (await headOf(target))
    // A remote's other branch is not in what was fetched, and reading its commit says so.
    history.at(base)
    return base
  } catch (cause) {
    if (!['unknown-ref', 'missing-object', 'bad-input'].includes(problemOf(cause).code)) throw cause
    throw new AppError(
      'unknown-ref',
      `--since is "${since}", which is no date, length or ref in this history.`,
      {
        hint: 'Give a date such as 2024-01-31, a length such as 1w or 30d, or a tag, branch or commit.',
        cause,
      },
    )
  }
}

async function headOf(target: Target): Promise<string> {
  const { head, close } = await target.open()
  close()
  return head
}

const CUT_SHORT = {
  message: 'This clone is shallow, and its oldest commit lies within the period, so the digest starts there.',
  hint: 'Run `git fetch --unshallow`, or check out with `fetch-depth: 0`.',
}

/** Each stored repository and ref once, with the files that its first scan took. Folders of checkpoints have no dates. */
export const storedForDigest = (db: Db): Scan[] =>
  Array.from(
    groupBy(
      listScans(db).filter(({ settings }) => !settings.checkpoints),
      ({ repo, refName }) => `${repo.id} ${refName}`,
    ).values(),
    ([first]) => first,
  )
