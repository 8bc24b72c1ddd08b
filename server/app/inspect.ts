import { listingOf, type Listing } from '../../core/analysis/changes/listing.ts'
import { globWarnings, linkWarnings, type Warning } from '../../core/analysis/trajectory/warnings.ts'
import { engineOf } from '../../core/facts/languages/index.ts'
import { problemOf, type Notice } from '../../core/model/errors.ts'
import { overLimitIn, type Contents } from '../../core/model/files.ts'
import { pickRuler, RULERS, suitedRuler } from '../../core/rulers/index.ts'
import type { View } from '../../core/select/filters.ts'
import type { RepoConfig, RulerId, Settings } from '../../core/select/settings.ts'
import { findUnmatchedGlobs } from '../../core/select/unmatched-globs.ts'
import { describeFilesOverLimit, describeWarning } from '../../core/text/warnings.ts'
import type { Db } from '../../db/database.ts'
import { factsReader } from '../../db/measures.ts'
import { nothingToScore } from '../jobs/nothing-to-score.ts'
import { scoreFolders } from '../jobs/score-folders.ts'
import type { Watcher } from '../jobs/watcher.ts'
import { folderSource } from '../sources/folders/checkpoints.ts'
import { GitFiles } from '../sources/git/history.ts'
import { statOf } from '../sources/git/local/disk.ts'
import { openStore } from '../sources/git/local/store.ts'
import { existingPath, parseSource, unquoted, type Source } from '../sources/git/source.ts'
import { withRepository } from './open-repository.ts'
import { withCache } from './with-cache.ts'

export interface InspectRequest {
  source: Source & { isPlain?: boolean }
  settings: Settings
  filters: View
}

/** One commit, file by file. */
export interface Inspection extends Listing {
  /** Null for a plain folder. */
  head: string | null
  ruler: RulerId
  settings: Settings
  engine: string
  warnings: Notice[]
}

/** A folder that git does not track is read from disk. */
export function inspectedSource(typed: string): InspectRequest['source'] {
  try {
    const source = parseSource(typed)
    return { ...source, isPlain: !source.isRemote && !isTracked(source.location) }
  } catch (error) {
    if (
      problemOf(error).code !== 'not-a-repository' ||
      !statOf(existingPath(unquoted(typed)) ?? '')?.isDirectory()
    )
      throw error
    return { ...folderSource(typed), isPlain: true }
  }
}

function isTracked(path: string): boolean {
  const store = openStore(path)
  try {
    return (
      store.folder === '' ||
      new GitFiles(store).at(store.refs.resolve('HEAD').id).find(store.folder) !== undefined
    )
  } finally {
    store.close()
  }
}

/** Stores no scan: only measures, in the cache. */
export async function inspectCommit(
  dbPath: string,
  request: InspectRequest,
  watcher: Watcher,
): Promise<Inspection> {
  const { source, settings, filters } = request
  if (source.isPlain && settings.ref === null)
    return withCache(dbPath, source, watcher, async (job) => {
      const { contents, policy, unmatchedGlobs, links } = await scoreFolders(
        job,
        source.location,
        ['.'],
        settings,
      )
      const warnings = [...globWarnings(unmatchedGlobs), ...linkWarnings(links)]
      return inspectionOf(
        job.db,
        { head: null, settings, config: policy.config, warnings },
        contents[0] as Contents,
        filters,
      )
    })
  return withRepository(dbPath, request, watcher, async (opened) => {
    const { job, history, measurer, policy } = opened
    const head = history.at(history.head)
    const [contents] = (await measurer.measureRevisions([head])) as [Contents]
    if (contents.files.length === 0)
      throw nothingToScore(
        head.files().map(({ path }) => path),
        contents.skipped,
        opened.settings,
      )
    const warnings = globWarnings(findUnmatchedGlobs(opened.settings, policy, [head]))
    return inspectionOf(
      job.db,
      { head: history.head, settings: opened.settings, config: policy.config, warnings },
      contents,
      filters,
    )
  })
}

function inspectionOf(
  db: Db,
  {
    head,
    settings,
    config,
    warnings,
  }: Pick<Inspection, 'head' | 'settings'> & { config: RepoConfig; warnings: Warning[] },
  contents: Contents,
  { ruler: choice, ...filters }: View,
): Inspection {
  const ruler = pickRuler(choice, config.ruler, () => suitedRuler(contents))
  const listing = listingOf(contents, { ruler: RULERS[ruler], blobFactsOf: factsReader(db) }, filters)
  return {
    head,
    settings,
    engine: engineOf(contents.files.map(({ language }) => language)),
    ruler,
    ...listing,
    warnings: [...warnings.map(describeWarning), ...warningsOn(listing, ruler)],
  }
}

function warningsOn(contents: Contents, ruler: RulerId): Notice[] {
  const overLimit = overLimitIn(contents).map(({ path }) => path)
  if (overLimit.length > 0) return [describeFilesOverLimit(overLimit)]
  return contents.files.length === 0 ? [describeWarning({ code: 'empty-filter', ruler })] : []
}
