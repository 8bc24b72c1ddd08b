/** Whole commands on real repositories. */
import { execFileSync, spawnSync } from 'node:child_process'
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'vite'
import { serveGit } from '../support/git-server.ts'
import { git, scratch } from '../support/repo.ts'
import { newDb } from '../support/slopeline.ts'
import { secondsToPreviews } from './pages.ts'
import { inTurns, timeCommand, timeNode, timeSlopeline } from './timing.ts'

const ROUNDS = 5
const FLASK_ROOT = '33850c0'

const timeScan = (source, db) => timeSlopeline(['scan', source, '--format', 'csv'], db)

/** A copy that shares the clone's objects, so that nothing is written in the clone. */
function copyOf(clone, ...flags) {
  const parent = scratch()
  git(parent, ['clone', '--quiet', '--shared', ...flags, clone, 'copy'])
  return { parent, path: join(parent, 'copy') }
}

export async function flask(cloneOf) {
  const { path } = copyOf(cloneOf('pallets/flask'))
  const hasPeer = spawnSync('jscpd', ['--version']).status === 0
  if (!hasPeer) console.error('jscpd 5 is not on the PATH, so flask has no baseline.')
  const peerArgs = ['.', '-f', 'python', `--history=${FLASK_ROOT}..HEAD`]
  let db
  let shown
  const [peer, cold, warm, head, five] = await inTurns(
    ROUNDS,
    () => (hasPeer ? timeCommand('jscpd', peerArgs, { cwd: path }) : { seconds: NaN }),
    () => timeScan(path, (db = newDb())),
    () => timeScan(path, db),
    async () => ({ seconds: (shown = await secondsToPreviews(path))[1] }),
    () => ({ seconds: shown[5] }),
  )
  const baseline = { name: 'jscpd', ...peer }
  return [
    { name: 'flask, empty database: the head’s figures', ...head, baseline, mostRatio: 0.5 },
    { name: 'flask, empty database: five samples', ...five, baseline, mostRatio: 1 },
    { name: 'flask, empty database: the whole scan', ...cold, baseline, mostRatio: 1.5 },
    { name: 'flask again', ...warm, baseline: { name: 'the first scan', ...cold }, mostRatio: 0.25 },
  ]
}

export async function hono(cloneOf) {
  const parseOnly = await built('parse-only')
  let db
  const [cold, floor] = await inTurns(
    ROUNDS,
    () => timeScan(cloneOf('honojs/hono'), (db = newDb())),
    () => ({ seconds: Number(execFileSync(process.execPath, [parseOnly, db])) }),
  )
  return [
    { name: 'hono, empty database', ...cold, baseline: { name: 'parsing only', ...floor }, mostRatio: 2 },
  ]
}

/** Builds a script of this folder as the server is built, so that no time goes to reading TypeScript. */
async function built(name) {
  // It must lie within this package, to find the build and the packages that it imports.
  const outDir = fileURLToPath(new URL('../../dist/bench', import.meta.url))
  const ssr = fileURLToPath(new URL(`${name}.ts`, import.meta.url))
  const rolldownOptions = { output: { entryFileNames: '[name].mjs' } }
  await build({ configFile: false, logLevel: 'warn', build: { ssr, outDir, rolldownOptions } })
  return join(outDir, `${name}.mjs`)
}

/** Inspecting one tiny file adds to the fetch what every command pays: its options, the database and the parsers. */
export async function fetching(cloneOf) {
  const { parent, path } = copyOf(cloneOf('pallets/flask'), '--bare', '--single-branch')
  git(path, ['repack', '--quiet', '-a', '-d'])
  const remote = await serveGit(parent)
  const url = `${remote.url}/copy`
  const fetchOnly = await built('fetch-only')
  const [fetched, inspected, cloned] = await inTurns(
    ROUNDS,
    () => timeNode([fetchOnly, url]),
    () => timeSlopeline(['inspect', url, '--include', 'src/flask/__main__.py'], newDb()),
    () => timeCommand('git', ['clone', '--bare', url, scratch()]),
  ).finally(remote.close)
  const baseline = { name: 'git clone --bare', ...cloned }
  return [
    { name: 'fetching flask', ...fetched, baseline, mostRatio: 2 },
    { name: 'fetching flask, and inspecting a file', ...inspected, baseline },
  ]
}

export async function vite(cloneOf) {
  const [{ path }, db] = [copyOf(cloneOf('vitejs/vite')), newDb()]
  const first = await timeScan(path, db)
  appendFileSync(join(path, 'packages/vite/src/node/config.ts'), 'console.log(1)\n')
  git(path, ['commit', '--quiet', '--all', '--message', 'Log'])
  return [
    {
      name: 'vite, a rescan after one commit',
      ...(await timeScan(path, db)),
      baseline: { name: 'the first scan', ...first },
      mostRatio: 0.25,
    },
  ]
}

export async function check(cloneOf) {
  const [{ path }, db] = [copyOf(cloneOf('honojs/hono')), newDb()]
  const afterEdit = () => {
    appendFileSync(join(path, 'src', 'context.ts'), 'console.log(1)\n')
    return timeSlopeline(['check', path, '--worktree'], db)
  }
  await afterEdit()
  const [warm] = await inTurns(ROUNDS, afterEdit)
  return [{ name: 'check of an edit to hono', ...warm, mostSeconds: 0.5 }]
}
