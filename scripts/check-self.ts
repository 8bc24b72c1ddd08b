/** Holds Slopeline's own source at HEAD, tests left out, to its own measure. Exits 1 past a bound. */
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { scan } from '../server/library/index.ts'

const scratch = mkdtempSync(join(tmpdir(), 'slopeline-self-'))
try {
  const root = fileURLToPath(new URL('..', import.meta.url))
  const { samples, grades } = await scan(root, {
    samples: 1,
    filters: { tests: false },
    db: join(scratch, 'self.db'),
  })
  const [head] = samples
  if (!head) throw new Error('The scan has no sample.')
  // A line that is a clone both within its file and across files counts twice, which errs on the strict side.
  const cloneShare = (head.clone_lines + head.cross_file_clone_lines) / head.lines
  const bounds: [name: string, value: number, most: number][] = [
    ['erosion', head.erosion ?? Infinity, 0.1],
    ['clone share', cloneShare, 0.03],
  ]
  console.log(`grade ${grades.review} by the review ruler, which must be A`)
  if (grades.review !== 'A') process.exitCode = 1
  for (const [name, value, most] of bounds) {
    console.log(`${name} ${value.toFixed(4)} in ${head.lines} lines, at most ${most}`)
    if (value > most) process.exitCode = 1
  }
} finally {
  rmSync(scratch, { recursive: true })
}
