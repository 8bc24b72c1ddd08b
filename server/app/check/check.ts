import { basename, resolve } from 'node:path'
import { judgeChange, type Judgement } from '../../../core/analysis/check/judge.ts'
import type { FailKind } from '../../../core/analysis/check/kinds.ts'
import { DEFAULT_THRESHOLDS, type Thresholds } from '../../../core/detectors/thresholds.ts'
import { engineOf } from '../../../core/facts/languages/index.ts'
import { splitLines } from '../../../core/facts/syntax/text.ts'
import { unique } from '../../../core/model/collections.ts'
import type { Contents } from '../../../core/model/files.ts'
import { passes, type Filters } from '../../../core/select/filters.ts'
import type { Scope } from '../../../core/select/scope.ts'
import type { Settings } from '../../../core/select/settings.ts'
import { beginClaim, endCheck } from '../../../db/claims.ts'
import type { Db } from '../../../db/database.ts'
import { listDismissals } from '../../../db/dismissals.ts'
import { storedLedgerDeltas } from '../../../db/ledger.ts'
import { factsReader, readSource } from '../../../db/measures.ts'
import { findRepoId } from '../../../db/repos.ts'
import { Measurer } from '../../jobs/measurer.ts'
import { parserPool } from '../../jobs/parser/pool.ts'
import type { Watcher } from '../../jobs/watcher.ts'
import { Overlay } from '../../sources/git/local/overlay.ts'
import { openStore, type LocalStore } from '../../sources/git/local/store.ts'
import { commitWorktree } from '../../sources/git/local/worktree.ts'
import type { Repository } from '../../sources/git/objects.ts'
import { shortNameOf } from '../../sources/git/revision.ts'
import { siteFor } from '../../sources/git/site.ts'
import { repoOf, type Source } from '../../sources/git/source.ts'
import { headTreeOf } from '../../sources/git/tree.ts'
import { findBase, type Base } from './base.ts'
import { gatePolicy, isPolicyFile, policyChanges, type GatePolicy } from './gate-policy.ts'

export interface CheckRequest {
  source: Source
  base: string | undefined
  worktree: boolean
  settings: Settings
  filters: Filters
  failOn: FailKind[]
}

export interface Check extends Judgement {
  request: CheckRequest
  /** The checked folder, from the root, with a final slash. Paths count from it. */
  folder: string
  /** Both are null before the first commit. */
  base: Base | null
  head: { ref: string; commit: string } | null
  /** The `slopeline.json` that applied, as the base has it. */
  configPath: string | null
  thresholds: Thresholds
  engine: string
}

export async function checkChange(db: Db, request: CheckRequest, watcher: Watcher): Promise<Check> {
  // The parsers start up while the files are being read.
  parserPool()
  const store = openStore(request.source.location)
  let checkId: number | undefined
  try {
    const { repositories, policy, ...ends } = openChange(store, request)
    const { objects, folder } = repositories.after
    checkId = beginClaim(db, repoOf(request.source))
    const measurer = new Measurer({ db, scanId: checkId, objects, scope: policy.scope, watcher })
    const trees = [headTreeOf(repositories.before), headTreeOf(repositories.after)]
    const [before, after] = (await measurer.measureTrees(trees)) as [Contents, Contents]
    const files = [...before.files, ...after.files]
    const thresholds = { ...DEFAULT_THRESHOLDS, ...policy.thresholds, ...request.settings.thresholds }
    const identities = identitiesOf(request.source, store)
    const judgement = judgeChange(before, after, {
      ...request,
      thresholds,
      factsOf: factsReader(db),
      linesOf: ({ blob }) => splitLines(readSource(db, blob)),
      dismissals: identities
        .flatMap((known) => findRepoId(db, known) ?? [])
        .flatMap((id) => listDismissals(db, id)),
      ledger: identities.map((known) => storedLedgerDeltas(db, known)).find(({ length }) => length > 0) ?? [],
    })
    const warnings = [
      ...policy.warnings,
      ...policyChanges(repositories.before, repositories.after),
      ...judgement.warnings,
      ...(files.some((file) => passes(request.filters, file)) ? [] : [NOTHING_SCORED]),
    ]
    const { configPath } = policy
    return {
      ...judgement,
      ...ends,
      request,
      folder,
      configPath,
      thresholds,
      engine: engineOf(files.map(({ language }) => language)),
      warnings,
    }
  } finally {
    store.close()
    if (checkId !== undefined) endCheck(db, checkId)
  }
}

const NOTHING_SCORED = {
  message: 'No file is scored on either side of this change, so the check cannot fail.',
  hint: 'Check the path, --language, the globs and the filters. `slopeline inspect .` says what is left out.',
}

interface Change extends Pick<Check, 'base' | 'head'> {
  repositories: { before: Repository; after: Repository }
  policy: GatePolicy
}

function openChange(store: LocalStore, request: CheckRequest): Change {
  const objects = new Overlay(store.objects)
  const at = (head = objects.commit(new Map())): Repository => ({ ...store, objects, head, refName: '' })
  const { base, head } = findEnds(store, request)
  const policy = gatePolicy(at(base?.tip), request.settings)
  const isWanted = (path: string): boolean =>
    isPolicyFile(path) || holdsCode(path, store.folder, policy.scope)
  const after = request.worktree ? commitWorktree(store.location, objects, isWanted) : head?.commit
  return { base, head, policy, repositories: { before: at(base?.mergeBase), after: at(after) } }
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

/** An environment that nobody ignored can hold a hundred thousand files, and none is ever scored. */
function holdsCode(path: string, folder: string, scope: Scope): boolean {
  const placement = path.startsWith(folder) ? scope.place(path.slice(folder.length)) : undefined
  return placement !== undefined && placement.skip !== 'environment' && placement.skip !== 'notebook'
}

/** The dashboard may know this repository by its own path, by its main work tree's, or by its origin's URL. */
function identitiesOf(source: Source, { location: { commonDir }, folder }: LocalStore): string[] {
  const main = resolve(commonDir, basename(commonDir) === '.git' ? '..' : '.', folder)
  const origin = folder === '' ? siteFor(source)?.url : undefined
  return unique([source.identity, main, origin ?? main])
}
