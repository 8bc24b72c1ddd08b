/** Made-up histories at two sizes. */
import { clonedFunctions, functionWithCc } from '../support/code.ts'
import { createRepo, git } from '../support/repo.ts'
import { newDb } from '../support/slopeline.ts'
import { inTurns, timeSlopeline } from './timing.ts'

const ROUNDS = 3
const START_SECONDS = 1_700_000_000

const data = (text) => `data ${text.length}\n${text}\n`

const fileAt = (file, commit) =>
  `M 644 inline part${file % 20}/m${file}.py\n${data(
    functionWithCc(`run_${file}`, 2 + ((file + commit) % 14)) + clonedFunctions(10, `copy_${file}_${commit}`),
  )}`

/** The first commit adds the files, and each later one rewrites some. */
function madeUp({ files, commits, rewritten }) {
  const { path } = createRepo()
  const stream = Array.from({ length: commits }, (_, commit) => {
    const changes = Array.from({ length: commit === 0 ? files : rewritten }, (__, offset) =>
      fileAt((commit * rewritten + offset) % files, commit),
    )
    const committer = `committer Test <test@example.org> ${START_SECONDS + commit * 3600} +0000`
    return `commit refs/heads/main\n${committer}\n${data('Change')}${changes.join('')}`
  })
  git(path, ['fast-import', '--quiet'], { input: stream.join('') })
  return path
}

async function tenfold(name, shapeAt, flags) {
  const [small, large] = await inTurns(
    ROUNDS,
    ...[1, 10]
      .map((scale) => madeUp(shapeAt(scale)))
      .map((path) => () => timeSlopeline(['scan', path, '--format', 'csv', ...flags], newDb())),
  )
  return [{ name, ...large, baseline: { name: 'a tenth of them', ...small }, mostRatio: 12 }]
}

export const files = () =>
  tenfold('5,000 files', (scale) => ({ files: 500 * scale, commits: 30, rewritten: 25 * scale }), [])

export const ledger = () =>
  tenfold('a ledger of 5,000 commits', (scale) => ({ files: 200, commits: 500 * scale, rewritten: 2 }), [
    '--list',
    'commits',
    '--since',
    '2000-01-01',
  ])
