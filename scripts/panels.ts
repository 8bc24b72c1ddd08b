/** Scores the reference panels and writes their figures. Writes nothing, and exits 2, unless every repository scores. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { format, resolveConfig } from 'prettier'
import { PANEL_SCOPES, type PanelFigures, type PanelId } from '../core/analysis/panels/member.ts'
import { engineOf } from '../core/facts/languages/index.ts'
import { messageOf } from '../core/model/errors.ts'
import { openDatabase } from '../db/database.ts'
import { JobQueue } from '../server/app/job-queue.ts'
import { CLONE_NAMES, findClone } from './find-clone.ts'
import { readList, type Entry } from './panels/list.ts'
import { scoreEntry } from './panels/score.ts'

const USAGE = `Usage: npm run panels -- CLONES [DATABASE]

  CLONES    a folder of full clones of those in scripts/panels/repositories.csv, bare or not,
            each named ${CLONE_NAMES}
  DATABASE  a file that keeps the scans, so that a second run parses only what is new`

const FIGURES = fileURLToPath(new URL('../core/analysis/panels/figures.json', import.meta.url))

async function run([clones, database, ...extra]: string[], scratch: string): Promise<void> {
  if (!clones || extra.length > 0) throw new Error(USAGE)
  const figures = await scoreAll(readList(), clones, database ?? join(scratch, 'panels.db'))
  const options = { ...(await resolveConfig(FIGURES)), filepath: FIGURES }
  writeFileSync(FIGURES, await format(JSON.stringify(figures), options))
  console.log(`Wrote ${FIGURES}.`)
}

async function scoreAll(
  entries: Entry[],
  clones: string,
  dbPath: string,
): Promise<Record<PanelId, PanelFigures>> {
  const figures = { python: emptyPanel('python'), script: emptyPanel('script') }
  const failures: string[] = []
  const db = openDatabase(dbPath)
  const queue = new JobQueue(db.name, 1)
  for (const [position, entry] of entries.entries()) {
    console.error(`${position + 1} of ${entries.length}: ${entry.repository}`)
    try {
      const clone = findClone(clones, entry.repository)
      if (!clone) throw new Error(`There is no clone of it in ${clones}.`)
      figures[entry.panel][entry.group].push(await scoreEntry(db, queue, entry, clone))
    } catch (error) {
      failures.push(`${entry.repository}: ${messageOf(error)}`)
    }
  }
  await queue.close()
  db.close()
  if (failures.length > 0) throw new Error([...failures, 'Nothing was written.'].join('\n'))
  return figures
}

const emptyPanel = (id: PanelId): PanelFigures => ({
  engine: engineOf(PANEL_SCOPES[id].languages),
  human: [],
  agent: [],
})

const scratch = mkdtempSync(join(tmpdir(), 'slopeline-panels-'))
try {
  await run(process.argv.slice(2), scratch)
} catch (error) {
  console.error(messageOf(error))
  process.exitCode = 2
} finally {
  rmSync(scratch, { recursive: true })
}
