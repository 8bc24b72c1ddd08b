import { engineOf } from '../../core/facts/languages/index.ts'
import type { Facts } from '../../core/facts/measure/measure.ts'
import type { ScoredFile, SkippedFile } from '../../core/model/files.ts'
import { Scope } from '../../core/select/scope.ts'
import type { Settings } from '../../core/select/settings.ts'
import type { Db } from '../../db/database.ts'
import { factsReader } from '../../db/measures.ts'
import { Measurer } from '../jobs/measurer.ts'
import { nothingToScore } from '../jobs/nothing-to-score.ts'
import { readRepoPolicy } from '../jobs/repo-policy.ts'
import { asClaim } from '../jobs/running.ts'
import { findTarget } from '../jobs/target.ts'
import type { Watcher } from '../jobs/watcher.ts'
import type { Source } from '../sources/git/source.ts'
import { headTreeOf, Trees } from '../sources/git/tree.ts'

/** One commit, in facts. */
export interface Inspection {
  head: string
  settings: Settings
  engine: string
  files: (ScoredFile & { facts: Facts })[]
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
    const factsOf = factsReader(db)
    const files = contents
      .flatMap((content) => content.files)
      .map((file) => ({ ...file, facts: factsOf(file) }))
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
