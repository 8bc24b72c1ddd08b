import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { scratch } from './repo.ts'

export const CHECKPOINTS = 'checkpoint_*/snapshot'

/** A folder with one checkpoint for each set of files. */
export function runWith(...snapshots) {
  const run = join(scratch(), 'run')
  for (const [position, files] of snapshots.entries())
    for (const [path, text] of Object.entries(files)) {
      const file = join(run, `checkpoint_${position + 1}/snapshot`, path)
      mkdirSync(dirname(file), { recursive: true })
      writeFileSync(file, text)
    }
  return run
}
