import { basename, resolve } from 'node:path'
import { judgeChange } from '../../../core/analysis/check/judge.ts'
import type { FailKind } from '../../../core/analysis/check/triggers.ts'
import { globWarnings } from '../../../core/analysis/trajectory/warnings.ts'
import { thresholdsFrom, type Thresholds } from '../../../core/detectors/index.ts'
import { silencerOf } from '../../../core/detectors/silences.ts'
import { engineOf } from '../../../core/facts/languages/index.ts'
import { unique } from '../../../core/model/collections.ts'
import type { Contents } from '../../../core/model/files.ts'
import { passes, type Filters } from '../../../core/select/filters.ts'
import type { Settings } from '../../../core/select/settings.ts'
import { findUnmatchedGlobs, type UnmatchedGlob } from '../../../core/select/unmatched-globs.ts'
import { showJudgement, type ShownJudgement } from '../../../core/text/judgement.ts'
import { describeWarning } from '../../../core/text/warnings.ts'
import { listDismissals } from '../../../db/dismissals.ts'
import { loadLedgerDeltas } from '../../../db/ledger.ts'
import { factsReader, linesReader } from '../../../db/measures.ts'
import { findRepoId } from '../../../db/repos.ts'
import { FileReader, holdsCode } from '../../jobs/file-reader.ts'
import { Measurer } from '../../jobs/measurer.ts'
import { isPolicyFile } from '../../jobs/repo-policy.ts'
import type { JobContext } from '../../jobs/running.ts'
import type { Watcher } from '../../jobs/watcher.ts'
import { changeOf, type Change } from '../../sources/git/change.ts'
import { GitFiles } from '../../sources/git/history.ts'
import { openStore, type LocalStore } from '../../sources/git/local/store.ts'
import { readWorktree, type IsWanted } from '../../sources/git/local/worktree.ts'
import { shortNameOf } from '../../sources/git/revision.ts'
import { siteFor } from '../../sources/git/site.ts'
import type { Source } from '../../sources/git/source.ts'
import type { Revision } from '../../sources/history.ts'
import { withCache } from '../with-cache.ts'
import { findBase, type Base } from './base.ts'
import { newRefusals, policyChanges, readGatePolicy, type GatePolicy } from './gate-policy.ts'
import { withLastBase } from './last-base.ts'

export interface CheckRequest {
  source: Source
  base: string | undefined
  worktree: boolean
  settings: Settings
  filters: Filters
  failOn: FailKind[]
}

export interface Check extends ShownJudgement {
  request: CheckRequest
  /** The checked folder, from the root, with a final slash. Paths count from it. */
  folder: string
  /** Both are null before the first commit. */
  base: Base | null
  head: { ref: string; commit: string } | null
  /** The `slopeline.json` that applied, as the base has it. */
  configPath: string | null
  /** What the change adds to `off` and `accepted` there. */
  newRefusals: string[]
  thresholds: Thresholds
  engine: string
}

export async function checkChange(dbPath: string, request: CheckRequest, watcher: Watcher): Promise<Check> {
  const store = openStore(request.source.location)
  try {
    return await withCache(dbPath, request.source, watcher, (job) => measureAndJudge(job, store, request))
  } finally {
    store.close()
  }
}

async function measureAndJudge(job: JobContext, store: LocalStore, request: CheckRequest): Promise<Check> {
  const { db } = job
  const { change, tip, policy, unmatchedGlobs, ...ends } = openChange(store, request)
  const measurer = new Measurer(job, new FileReader(job, change, policy.scope))
  const [before, after] = (await measurer.measureRevisions(change.revisions())) as [Contents, Contents]
  const held = tip && (await heldByTip(measurer, change, tip, before))
  const files = [...before.files, ...after.files]
  const thresholds = thresholdsFrom(policy.thresholds, request.settings.thresholds)
  const identities = identitiesOf(request.source, store)
  const judged = withLastBase(job, (lastBase) =>
    judgeChange(
      before,
      after,
      {
        ...request,
        thresholds,
        lastBase,
        blobFactsOf: factsReader(db),
        linesOf: linesReader(db),
        silencer: silencerOf(policy.ofRepo.config, change.folder.slice(policy.ofRepo.config.folder.length)),
        dismissals: identities
          .flatMap((known) => findRepoId(db, known) ?? [])
          .flatMap((id) => listDismissals(db, id)),
        ledger: identities.map((known) => loadLedgerDeltas(db, known)).find(({ length }) => length > 0) ?? [],
      },
      held,
    ),
  )
  const judgement = showJudgement(judged)
  const warnings = [
    ...policy.warnings,
    ...globWarnings(unmatchedGlobs).map(describeWarning),
    ...policyChanges(change),
    ...judgement.warnings,
    ...(files.some((file) => passes(request.filters, file)) ? [] : [NOTHING_SCORED]),
  ]
  return {
    ...judgement,
    ...ends,
    request,
    folder: change.folder,
    configPath: policy.configPath,
    newRefusals: newRefusals(change),
    thresholds,
    engine: engineOf(files.map(({ language }) => language)),
    warnings,
  }
}

/** The merge base, with the files that both the change and the base's tip have changed as the tip has them. */
async function heldByTip(
  measurer: Measurer,
  change: Change,
  tip: Revision,
  before: Contents,
): Promise<Contents | undefined> {
  const [atBase, atHead] = change
    .revisions()
    .map((side) => new Map(side.files().map(({ path, blob }) => [path, blob])))
  const shared = tip.files().filter(({ path, blob }) => {
    const [old, now] = [atBase?.get(path), atHead?.get(path)]
    return blob !== old && now !== old
  })
  const [{ files }] = (await measurer.measureLists([shared], (done, total) => ({
    phase: 'scoring',
    done,
    total,
  }))) as [Contents]
  const paths = new Set(files.map(({ path }) => path))
  return files.length === 0
    ? undefined
    : { ...before, files: [...before.files.filter(({ path }) => !paths.has(path)), ...files] }
}

const NOTHING_SCORED = {
  message: 'No file is scored on either side of this change, so the check cannot fail.',
  hint: 'Check the path, --language, the globs and the filters. `slopeline inspect .` says what is left out.',
}

interface OpenedChange extends Pick<Check, 'base' | 'head'> {
  change: Change
  /** The base's tip, where it has moved on since the change left it. */
  tip: Revision | undefined
  policy: GatePolicy
  unmatchedGlobs: UnmatchedGlob[]
}

function openChange(store: LocalStore, request: CheckRequest): OpenedChange {
  const git = new GitFiles(store)
  const { base, head } = findEnds(store, request)
  const policy = readGatePolicy(git, git.at(base?.tip), request.settings)
  const isWanted: IsWanted = (path, readStart) =>
    isPolicyFile(path) ||
    (path.startsWith(store.folder) && holdsCode(path.slice(store.folder.length), readStart, policy.scope))
  const worktree = request.worktree ? readWorktree(store, isWanted) : undefined
  const change = changeOf(git, git.at(base?.mergeBase), worktree ?? git.at(head?.commit))
  const searched = [...change.revisions(), git.at(base?.tip), { files: () => worktree?.listed ?? [] }]
  // An idle glob in slopeline.json is not this change's doing, and would be named after every edit.
  const unmatchedGlobs = findUnmatchedGlobs(request.settings, policy.ofRepo, searched).filter(
    ({ isFromConfig }) => !isFromConfig,
  )
  const tip = base && base.tip !== base.mergeBase ? git.at(base.tip) : undefined
  return { base, head, tip, policy, change, unmatchedGlobs }
}

function findEnds(
  store: LocalStore,
  { base, worktree, settings }: CheckRequest,
): Pick<Check, 'base' | 'head'> {
  const current = store.refs.resolve('HEAD')
  const isFirstCommit = !current.id && [undefined, 'HEAD', shortNameOf(current.name)].includes(base)
  if (worktree && isFirstCommit) return { base: null, head: null }
  const { head: commit, refName: ref } = store.resolve(settings.ref)
  // What a merge under way brought in is on disk already, and is not this change's doing.
  const merging = worktree ? store.refs.resolve('MERGE_HEAD').id : undefined
  return { base: findBase(store, base, merging ? [commit, merging] : [commit]), head: { ref, commit } }
}

/** The dashboard may know this repository by its own path, by its main work tree's, or by its origin's URL. */
function identitiesOf(source: Source, { location: { commonDir }, folder }: LocalStore): string[] {
  const main = resolve(commonDir, basename(commonDir) === '.git' ? '..' : '.', folder)
  const origin = folder === '' ? siteFor(source)?.url : undefined
  return unique([source.identity, main, origin ?? main])
}
