/** Replays the latest commits of some clones through the recommended gate, and prints each failure as a line of JSON. */
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { NO_FILTERS } from '../core/select/filters.ts'
import { DEFAULT_SETTINGS } from '../core/select/settings.ts'
import { checkChange } from '../server/app/check/check.ts'
import { UNWATCHED } from '../server/jobs/watcher.ts'
import { GitHistory } from '../server/sources/git/history.ts'
import { openLocal } from '../server/sources/git/local/store.ts'
import { parseSource } from '../server/sources/git/source.ts'
import { CLONE_NAMES, findClone } from './find-clone.ts'

const USAGE = `Usage: npm run replay -- CLONES OWNER/NAME...\n\n  CLONES  a folder of full clones, each named ${CLONE_NAMES}`
const COMMITS = 150

async function replay(repository: string, clone: string, dbPath: string): Promise<void> {
  const opened = openLocal(clone, null)
  const commits = new GitHistory(opened, () => undefined).revisions().slice(1).slice(-COMMITS)
  opened.close()
  let failures = 0
  for (const { id: commit, subject } of commits) {
    const request = {
      source: parseSource(clone),
      base: `${commit}~1`,
      worktree: false,
      settings: { ...DEFAULT_SETTINGS, ref: commit },
      filters: NO_FILTERS,
      failOn: ['recommended' as const],
    }
    const { failed, triggers } = await checkChange(dbPath, request, UNWATCHED)
    if (failed.length === 0) continue
    failures++
    const fired = triggers.filter(({ fails }) => fails)
    console.log(JSON.stringify({ repository, commit, subject, fired }))
  }
  console.error(`${repository} at ${opened.head}: ${failures} of ${commits.length} commits fail.`)
}

const [clones, ...repositories] = process.argv.slice(2)
const scratch = mkdtempSync(join(tmpdir(), 'slopeline-replay-'))
try {
  if (!clones || repositories.length === 0) throw new Error(USAGE)
  for (const repository of repositories) {
    const clone = findClone(clones, repository)
    if (!clone) throw new Error(`There is no clone of ${repository} in ${clones}.`)
    await replay(repository, clone, join(scratch, 'replay.db'))
  }
} finally {
  rmSync(scratch, { recursive: true })
}
