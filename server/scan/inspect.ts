import { engineOf } from '../../core/languages/index.ts'
import type { Detail } from '../../core/measure/measure.ts'
import { Scope } from '../../core/scope/scope.ts'
import type { Settings } from '../../core/scope/settings.ts'
import type { ScoredFile, SkippedFile } from '../../core/trajectory/snapshot.ts'
import type { Db } from '../../db/database.ts'
import { detailReader } from '../../db/measures.ts'
import type { Source } from '../git/source.ts'
import { headTreeOf, Trees } from '../git/tree.ts'
import { Measurer } from './measurer.ts'
import { nothingToScore } from './nothing-to-score.ts'
import { readRepoPolicy } from './repo-policy.ts'
import { asClaim } from './running.ts'
import { findTarget } from './target.ts'
import type { Watcher } from './watcher.ts'

/** One commit, in detail. */
export interface Inspection {
  head: string
  settings: Settings
  engine: string
  files: (ScoredFile & { detail: Detail })[]
  skipped: SkippedFile[]
}

/** Uses the measures that scans have stored, and leaves nothing in the database. */
export async function inspectCommit(
  db: Db,
  source: Source,
  settings: Settings,
  watcher: Watcher,
): Promise<Inspection> {
  const target = await findTarget(source, settings, {}, watcher)
  return asClaim({ db, source, target, watcher }, async (scanId, repository) => {
    const { objects, head } = repository
    const tree = headTreeOf(repository)
    const scope = new Scope(target.settings, readRepoPolicy(repository))
    const contents = await new Measurer({ db, scanId, objects, scope, watcher }).measureTrees([tree])
    const skipped = contents.flatMap((content) => content.skipped)
    const detailOf = detailReader(db)
    const files = contents
      .flatMap((content) => content.files)
      .map((file) => ({ ...file, detail: detailOf(file) }))
    if (files.length === 0) {
      const paths = new Trees(objects).files(tree).map(({ path }) => path)
      throw nothingToScore(paths, skipped, target.settings)
    }
    return {
      head,
      settings: target.settings,
      engine: engineOf(files.map(({ language }) => language)),
      files,
      skipped,
    }
  })
}
