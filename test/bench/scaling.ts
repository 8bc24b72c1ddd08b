/** Made-up histories at two sizes. */
import { clonedFunctions, functionWithCc } from '../support/code.ts'
import { longRepo } from '../support/ledger.ts'
import { newDb } from '../support/slopeline.ts'
import { inTurns, timeSlopeline } from './timing.ts'

const ROUNDS = 3

const fileAt = (file, commit) => [
  `part${file % 20}/m${file}.py`,
  functionWithCc(`run_${file}`, 2 + ((file + commit) % 14)) + clonedFunctions(10, `copy_${file}_${commit}`),
]

/** The first commit adds the files, and each later one rewrites some. */
function madeUp({ files, commits, rewritten }) {
  const changesIn = (commit) =>
    Array.from({ length: commit === 0 ? files : rewritten }, (_, offset) =>
      fileAt((commit * rewritten + offset) % files, commit),
    )
  return longRepo(
    Array.from({ length: commits }, (_, commit) => ({ files: Object.fromEntries(changesIn(commit)) })),
  ).path
}

async function tenfold(name, shapeAt, flags) {
  const [small, large] = await inTurns(
    ROUNDS,
    ...[1, 10]
      .map((scale) => madeUp(shapeAt(scale)))
      .map((path) => () => timeSlopeline(['scan', path, '--format', 'csv', ...flags], newDb())),
  )
  return [
    { name, ...large, baseline: { name: 'a tenth of them', ...small }, mostRatio: 12, mostMemoryRatio: 12 },
  ]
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
