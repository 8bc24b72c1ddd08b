/** Checks our figures against those of SlopCodeBench's scorer, ESLint and SonarJS. Exits 1 on any miss, 2 if it cannot run. */
import { groupBy, unique } from '../core/model/collections.ts'
import { messageOf } from '../core/model/errors.ts'
import { hasCommit } from './conformance/clones.ts'
import { compareSnapshot, type Outcome } from './conformance/compare.ts'
import { readReference, SETS, type Snapshot } from './conformance/reference.ts'
import { CLONE_NAMES, findClone } from './find-clone.ts'

const snapshots = readReference()

const cloneCommand = (clones: string, { repository }: Snapshot): string =>
  `  git clone --bare https://github.com/${repository} "${clones}/${repository}"`

const USAGE = [
  'Usage: npm run conformance -- CLONES\n',
  `CLONES is a folder of clones, bare or not, each named ${CLONE_NAMES}. These commands make it:\n`,
  ...unique(snapshots.map((snapshot) => cloneCommand('CLONES', snapshot))),
].join('\n')

/** Throws, naming all that is missing, unless every snapshot is there. */
function findGitDirs(clones: string): Map<Snapshot, string> {
  const gitDirs = new Map<Snapshot, string>()
  const missing = new Set<string>()
  for (const snapshot of snapshots) {
    const gitDir = findClone(clones, snapshot.repository)
    if (!gitDir) missing.add(cloneCommand(clones, snapshot))
    else if (hasCommit(gitDir, snapshot.commit)) gitDirs.set(snapshot, gitDir)
    else missing.add(`  git --git-dir "${gitDir}" fetch origin ${snapshot.commit}`)
  }
  if (missing.size === 0) return gitDirs
  throw new Error(['Some clones or commits are missing. These commands get them:\n', ...missing].join('\n'))
}

/** Prints how many of each kind agree, and every difference. Gives whether all agree. */
function report(outcomes: Outcome[]): boolean {
  for (const [kind, compared] of groupBy(outcomes, (outcome) => outcome.kind)) {
    const misses = compared.filter(({ differences }) => differences.length > 0)
    console.log(`  ${compared.length - misses.length} of ${compared.length} ${kind} agree`)
    for (const { label, differences } of misses)
      console.log(`    ${[label, ...differences].join('\n      ')}`)
  }
  return outcomes.every(({ differences }) => differences.length === 0)
}

async function run([clones, ...extra]: string[]): Promise<boolean> {
  if (!clones || extra.length > 0) throw new Error(USAGE)
  const verdicts: boolean[] = []
  for (const [set, members] of groupBy([...findGitDirs(clones)], ([snapshot]) => snapshot.set)) {
    console.log(SETS[set])
    const outcomes: Outcome[] = []
    for (const [snapshot, gitDir] of members) outcomes.push(...(await compareSnapshot(gitDir, snapshot)))
    verdicts.push(report(outcomes))
  }
  return verdicts.every(Boolean)
}

try {
  const agrees = await run(process.argv.slice(2))
  console.log(agrees ? 'Everything agrees.' : 'Not everything agrees.')
  process.exitCode = agrees ? 0 : 1
} catch (error) {
  console.error(messageOf(error))
  process.exitCode = 2
}
