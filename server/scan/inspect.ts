import type { Detail } from '../../core/measure/measure.ts'
import { engineOf } from '../../core/languages/index.ts'
import { Scope } from '../../core/scope/scope.ts'
import type { Settings } from '../../core/scope/settings.ts'
import type { ScoredFile, SkippedFile } from '../../core/trajectory/snapshot.ts'
import type { Db } from '../../db/database.ts'
import { detailReader } from '../../db/measures.ts'
import { deleteScan } from '../../db/scans.ts'
import { readCommit } from '../git/commit.ts'
import type { Source } from '../git/source.ts'
import { Trees } from '../git/tree.ts'
import { measureTrees } from './measure-trees.ts'
import { nothingToScore } from './nothing-to-score.ts'
import { readRepoRules } from './repo-rules.ts'
import { withRunningScan } from './scan.ts'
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
  return withRunningScan(db, source, target, watcher, async (scanId, repository) => {
    const { objects, head, folder } = repository
    const trees = new Trees(objects)
    const tree = trees.find(readCommit(objects, head).tree, folder)
    const scope = new Scope(target.settings, readRepoRules(repository))
    const { contents } = await measureTrees([tree], { db, scanId, objects, scope, watcher })
    const skipped = contents.flatMap((content) => content.skipped)
    const detailOf = detailReader(db)
    const files = contents
      .flatMap((content) => content.files)
      .map((file) => ({ ...file, detail: detailOf(file) }))
    if (files.length === 0)
      throw nothingToScore(
        trees.files(tree).map(({ path }) => path),
        skipped,
        target.settings,
      )
    deleteScan(db, scanId)
    return {
      head,
      settings: target.settings,
      engine: engineOf(files.map(({ language }) => language)),
      files,
      skipped,
    }
  })
}
