/** Compares SlopCodeBench's published agent runs with our human Python panel, as the paper's table does. */
import { stringify } from 'csv-stringify/sync'
import { execFileSync, spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { unique } from '../core/model/collections.ts'
import { builtPath } from '../server/system/build.ts'
import { CLONE_NAMES, findClone } from './find-clone.ts'
import { readList } from './panels/list.ts'

const BENCHMARK = {
  repository: 'Dongximing/slop-code-bench',
  commit: '0014d97b2508d652ddd99fa3d3a033694a4ebe5a',
}
const USAGE = `Usage: npm run study -- CLONES [FLAGS OF compare]\n\n  CLONES  a folder of full clones, each named ${CLONE_NAMES}: ${BENCHMARK.repository} and the human Python panel`
const PYTHON_IN_A_SNAPSHOT = /^(outputs\/.*)\/checkpoint_\d+\/snapshot\/.*\.py$/
const MOST_BYTES = 2 ** 30

const [clones, ...flags] = process.argv.slice(2)

function cloneOf(repository: string): string {
  const clone = clones && findClone(clones, repository)
  if (clone) return clone
  throw new Error(clones ? `There is no clone of ${repository} in ${clones}.` : USAGE)
}

/** Writes the runs' Python files into a folder, since the clone may be bare. Gives the runs' folders. */
function checkOutRuns(folder: string): string[] {
  const options = {
    env: { ...process.env, GIT_INDEX_FILE: join(folder, 'index') },
    maxBuffer: MOST_BYTES,
    stdio: 'pipe' as const,
  }
  const git = (input: string, ...words: string[]): string =>
    execFileSync('git', ['--git-dir', cloneOf(BENCHMARK.repository), '--work-tree', folder, ...words], {
      ...options,
      input,
    }).toString()
  git('', 'read-tree', '--prefix=outputs/', `${BENCHMARK.commit}:outputs`)
  const files = git('', 'ls-files', '-z')
    .split('\0')
    .filter((path) => PYTHON_IN_A_SNAPSHOT.test(path))
  git(files.join('\0'), 'checkout-index', '-z', '--stdin')
  return unique(files.map((path) => join(folder, path.replace(PYTHON_IN_A_SNAPSHOT, '$1'))))
}

const scratch = mkdtempSync(join(tmpdir(), 'slopeline-study-'))
try {
  const humans = readList().filter(({ panel, group }) => panel === 'python' && group === 'human')
  const list = stringify([
    ['repo', 'group', 'commit', 'exclude', 'checkpoints'],
    ...humans.map(({ repository, commit, exclude }) => [
      cloneOf(repository),
      'human',
      commit,
      exclude.join(' '),
      '',
    ]),
    ...checkOutRuns(scratch).map((run) => [run, 'agent', '', '', 'checkpoint_*/snapshot']),
  ])
  const command = [
    'compare',
    '--from',
    '-',
    '--language',
    'python',
    '--ruler',
    'paper',
    '--samples',
    '10',
    '--db',
    join(scratch, 'study.db'),
  ]
  const { status } = spawnSync(
    process.execPath,
    [builtPath('server', 'slopeline.js'), ...command, ...flags],
    {
      input: list,
      stdio: ['pipe', 'inherit', 'inherit'],
    },
  )
  process.exitCode = status ?? 1
} finally {
  rmSync(scratch, { recursive: true })
}
