/** The files on disk, measured, for an agent's questions about code that it may not have committed. */
import type { Lens } from '../../core/analysis/check/findings.ts'
import { thresholdsFrom } from '../../core/detectors/index.ts'
import { silencerOf } from '../../core/detectors/silences.ts'
import type { Notice } from '../../core/model/errors.ts'
import type { Contents } from '../../core/model/files.ts'
import { DEFAULT_SETTINGS } from '../../core/select/settings.ts'
import { factsReader, linesReader } from '../../db/measures.ts'
import { FileReader, holdsCode } from '../jobs/file-reader.ts'
import { Measurer } from '../jobs/measurer.ts'
import { UNWATCHED } from '../jobs/watcher.ts'
import { changeOf } from '../sources/git/change.ts'
import { GitFiles } from '../sources/git/history.ts'
import { openStore } from '../sources/git/local/store.ts'
import { readWorktree } from '../sources/git/local/worktree.ts'
import { parseSource } from '../sources/git/source.ts'
import { readGatePolicy } from './check/gate-policy.ts'
import { withCache } from './with-cache.ts'

export interface MeasuredTree extends Pick<Lens, 'blobFactsOf' | 'linesOf' | 'thresholds' | 'silencer'> {
  contents: Contents
}

export async function withWorkTree<Answer>(
  dbPath: string,
  root: string,
  ask: (tree: MeasuredTree) => Answer | Promise<Answer>,
): Promise<Answer> {
  const store = openStore(root)
  try {
    const git = new GitFiles(store)
    const { scope, ofRepo } = readGatePolicy(git, git.at(store.refs.resolve('HEAD').id), DEFAULT_SETTINGS)
    const onDisk = readWorktree(store, (path, readStart) => holdsCode(path, readStart, scope))
    const source = changeOf(git, git.at(undefined), onDisk)
    const { answer } = await withCache(dbPath, parseSource(root), UNWATCHED, async (job) => {
      const [contents] = (await new Measurer(job, new FileReader(job, source, scope)).measureRevisions([
        onDisk,
      ])) as [Contents]
      const tree = {
        contents,
        blobFactsOf: factsReader(job.db),
        linesOf: linesReader(job.db),
        thresholds: thresholdsFrom(ofRepo.config.thresholds, {}),
        silencer: silencerOf(ofRepo.config),
      }
      return { answer: await ask(tree), warnings: [] as Notice[] }
    })
    return answer
  } finally {
    store.close()
  }
}
