/** Scores the reference panels and writes their figures. Writes nothing, and exits 2, unless every project scores. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import { messageOf } from '../core/model/errors.ts'
import type { Row } from '../core/rulers/panels/member.ts'
import { openDatabase } from '../db/database.ts'
import { JobQueue } from '../server/app/job-queue.ts'
import { CLONE_NAMES, findClone } from './find-clone.ts'
import { readList, type Entry } from './panels/list.ts'
import { scoreEntry } from './panels/score.ts'
import { describeTests, toModule } from './panels/write.ts'

const USAGE = `Usage: npm run panels -- CLONES [DATABASE] [--tuning]

  CLONES    a folder of full clones of those in scripts/panels/projects.csv, bare or not,
            each named ${CLONE_NAMES}
  DATABASE  a file that keeps the scans, so that a second run scans only what is new
  --tuning  leaves the set-aside projects unscored, for as long as the rules are being changed`

const FIGURES = fileURLToPath(new URL('../core/rulers/panels/figures.ts', import.meta.url))

async function run(args: string[], scratch: string): Promise<void> {
  const options = { tuning: { type: 'boolean' } } as const
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true })
  const [clones, database = join(scratch, 'panels.db'), ...extra] = positionals
  if (!clones || extra.length > 0) throw new Error(USAGE)
  const entries = readList().filter(({ part }) => !values.tuning || part === 'tuning')
  const rows = await scoreAll(entries, clones, database)
  writeFileSync(FIGURES, toModule(entries, rows))
  console.log(`Wrote ${FIGURES}.\n${describeTests(rows, values.tuning ? 'tuning' : 'set-aside')}`)
}

async function scoreAll(entries: Entry[], clones: string, dbPath: string): Promise<Row[]> {
  const rows: Row[] = []
  const failures: string[] = []
  const db = openDatabase(dbPath)
  const queue = new JobQueue(db.name, 1)
  for (const [position, entry] of entries.entries()) {
    console.error(`${position + 1} of ${entries.length}: ${entry.repository}`)
    try {
      const clone = findClone(clones, entry.repository)
      if (!clone) throw new Error(`There is no clone of it in ${clones}.`)
      rows.push(await scoreEntry(db, queue, entry, clone))
    } catch (error) {
      failures.push(`${entry.repository}: ${messageOf(error)}`)
    }
  }
  await queue.close()
  db.close()
  if (failures.length > 0) throw new Error([...failures, 'Nothing was written.'].join('\n'))
  return rows
}

const scratch = mkdtempSync(join(tmpdir(), 'slopeline-panels-'))
try {
  await run(process.argv.slice(2), scratch)
} catch (error) {
  console.error(messageOf(error))
  process.exitCode = 2
} finally {
  rmSync(scratch, { recursive: true })
}
