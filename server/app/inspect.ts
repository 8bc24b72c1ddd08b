import { listingOf, type Listing } from '../../core/analysis/changes/listing.ts'
import { globWarnings } from '../../core/analysis/trajectory/warnings.ts'
import { engineOf } from '../../core/facts/languages/index.ts'
import type { Notice } from '../../core/model/errors.ts'
import { overLimitIn, type Contents } from '../../core/model/files.ts'
import { pickRuler, RULERS, suitedRuler } from '../../core/rulers/index.ts'
import type { View } from '../../core/select/filters.ts'
import { Scope } from '../../core/select/scope.ts'
import type { RulerId, Settings } from '../../core/select/settings.ts'
import { findUnmatchedGlobs } from '../../core/select/unmatched-globs.ts'
import { describeFilesOverLimit, describeWarning } from '../../core/text/warnings.ts'
import { factsReader } from '../../db/measures.ts'
import { FileReader } from '../jobs/file-reader.ts'
import { Measurer } from '../jobs/measurer.ts'
import { nothingToScore } from '../jobs/nothing-to-score.ts'
import { readRepoPolicy } from '../jobs/repo-policy.ts'
import { withHistory } from '../jobs/running.ts'
import { findTarget } from '../jobs/target.ts'
import type { Watcher } from '../jobs/watcher.ts'
import type { Source } from '../sources/git/source.ts'
import { withCache } from './with-cache.ts'

export interface InspectRequest {
  source: Source
  settings: Settings
  filters: View
}

/** One commit, file by file. */
export interface Inspection extends Listing {
  head: string
  ruler: RulerId
  settings: Settings
  engine: string
  warnings: Notice[]
}

/** Stores no scan: only measures, in the cache. */
export async function inspectCommit(
  dbPath: string,
  { source, settings, filters: { ruler: choice, ...filters } }: InspectRequest,
  watcher: Watcher,
): Promise<Inspection> {
  const target = await findTarget(source, settings, {}, watcher)
  return withCache(dbPath, source, watcher, (job) =>
    withHistory(job, source, target, async (history) => {
      const head = history.at(history.head)
      const policy = readRepoPolicy(history, head)
      const reader = new FileReader(job, history, new Scope(target.settings, policy))
      const [{ files, skipped }] = (await new Measurer(job, reader).measureRevisions([head])) as [Contents]
      if (files.length === 0) {
        const paths = head.files().map(({ path }) => path)
        throw nothingToScore(paths, skipped, target.settings)
      }
      const contents = { files, skipped }
      const ruler = pickRuler(choice, policy.config.ruler, () => suitedRuler(contents))
      const listing = listingOf(contents, { ruler: RULERS[ruler], blobFactsOf: factsReader(job.db) }, filters)
      return {
        head: history.head,
        settings: target.settings,
        engine: engineOf(files.map(({ language }) => language)),
        ruler,
        ...listing,
        warnings: [
          ...globWarnings(findUnmatchedGlobs(target.settings, policy, [head])).map(describeWarning),
          ...warningsOn(listing, ruler),
        ],
      }
    }),
  )
}

function warningsOn(contents: Contents, ruler: RulerId): Notice[] {
  const overLimit = overLimitIn(contents).map(({ path }) => path)
  if (overLimit.length > 0) return [describeFilesOverLimit(overLimit)]
  return contents.files.length === 0 ? [describeWarning({ code: 'empty-filter', ruler })] : []
}
