/** Installs Slopeline outside the checkout, from its tarball and globally from git, and uses it: the dashboard, the exports and their types. */
import assert from 'node:assert/strict'
import { exec, execFileSync, execSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout } from 'node:timers/promises'
import { promisify } from 'node:util'
import manifest from '../package.json' with { type: 'json' }
import type { Job } from '../server/app/job-queue.ts'

const MAX_TARBALL_BYTES = 1_500_000
const SCRIPT = `import { scan, scoreFile } from 'slopeline'
const { samples, slopes, alerts } = await scan('project', { db: 'script.db' })
const file = await scoreFile('a.ts', 'const same = (a: boolean) => a === true')
// This grammar is the one that the package itself must carry.
await scoreFile('a.cs', 'class A {}')
console.log(JSON.stringify({ samples, slopes, alerts, file }))`
const SHAPE = `Pick<ScanResult, 'samples' | 'slopes' | 'alerts'> & { file: FileScore }`

const outside = mkdtempSync(join(tmpdir(), 'slopeline-package-'))
const globalPrefix = join(outside, 'global')
const project = join(outside, 'project')
const node = (...args: string[]): string =>
  execFileSync(process.execPath, args, { cwd: outside, encoding: 'utf8' })
const run = (command: string): Promise<unknown> => promisify(exec)(command, { cwd: outside })

try {
  const tarball = pack()
  // Each may compile SQLite, on one core.
  await Promise.all([install(tarball), installFromGit()])
  commitProject()
  await checkDashboard(join(outside, 'node_modules', 'slopeline', manifest.bin.slopeline))
  await checkDashboard(join(globalPrefix, 'bin', 'slopeline'))
  checkExports()
  console.log('The installed package scans, serves and exports.')
} finally {
  rmSync(outside, { recursive: true })
}

function pack(): string {
  // npm is a script on Windows, so it takes a shell.
  execSync(`npm pack --silent --pack-destination "${outside}"`, { stdio: 'inherit' })
  const tarball = join(outside, readdirSync(outside)[0] ?? '')
  assert.ok(statSync(tarball).size <= MAX_TARBALL_BYTES, `The tarball is over ${MAX_TARBALL_BYTES} bytes.`)
  return tarball
}

async function installFromGit(): Promise<void> {
  await run(
    `npm install --global --prefix "${globalPrefix}" --no-audit --no-fund "git+${new URL('..', import.meta.url).href}"`,
  )
}

async function install(specifier: string): Promise<void> {
  writeFileSync(
    join(outside, 'package.json'),
    JSON.stringify({ type: 'module', allowScripts: manifest.allowScripts }),
  )
  await run(`npm install --no-audit --no-fund "${specifier}"`)
  const installed = Object.keys(manifest.devDependencies).filter((name) =>
    existsSync(join(outside, 'node_modules', name)),
  )
  assert.deepEqual(installed, [], `Development packages were installed too: ${installed.join(', ')}.`)
}

function commitProject(): void {
  mkdirSync(project)
  const git = (...args: string[]): Buffer =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.org', ...args], {
      cwd: project,
    })
  git('init', '--quiet')
  for (const branches of [1, 2, 12]) {
    writeFileSync(
      join(project, 'a.py'),
      `def run(item):\n${'    if item.ready: item.step()\n'.repeat(branches)}`,
    )
    git('add', '.')
    git('commit', '--quiet', '--no-gpg-sign', '--message', 'Change')
  }
}

async function checkDashboard(bin: string): Promise<void> {
  const args = [
    bin,
    '.',
    '--no-open',
    '--port',
    '0',
    '--db',
    join(mkdtempSync(join(outside, 'db-')), 'server.db'),
  ]
  const server = spawn(process.execPath, args, { cwd: project, stdio: ['ignore', 'pipe', 'inherit'] })
  const exited = once(server, 'exit')
  try {
    const firstLine = await createInterface(server.stdout)[Symbol.asyncIterator]().next()
    const get = async (path: string): Promise<string> => {
      const response = await fetch(new URL(path, String(firstLine.value)))
      assert.equal(response.status, 200, path)
      return response.text()
    }
    while ((JSON.parse(await get('api/jobs/1')) as Job).state === 'running') await setTimeout(100)
    assert.match(await get('api/export?scans=1&list=alerts'), /complexity-crossing,open,a\.py,run/)
    assert.match(await get('api/export?scans=1&format=html'), /Erosion/)
    await get(/src="(\/assets\/[^"]+)"/.exec(await get('/'))?.[1] ?? 'no-script')
  } finally {
    server.kill()
    await exited
  }
}

/** The results are compiled as a literal of the shipped types, so that a key too many or too few fails. */
function checkExports(): void {
  const results = node('--input-type=module', '--eval', SCRIPT)
  assert.match(results, /"max_cc":13/)
  writeFileSync(
    join(outside, 'typed.ts'),
    `import type { FileScore, ScanResult } from 'slopeline'\nexport const results: ${SHAPE} = ${results}`,
  )
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc')
  console.log(node(tsc, '--noEmit', '--strict', '--module', 'nodenext', 'typed.ts'))
}
