// Installs and builds whatever is missing or stale. It runs before anything is installed, so it is plain JavaScript.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

process.chdir(fileURLToPath(new URL('..', import.meta.url)))

const INSTALL_STAMP = join('node_modules', '.slopeline-install')
const BUILD_OUTPUTS = ['server/slopeline.js', 'web/index.html', 'report/report.js'].map((file) =>
  join('dist', file),
)
const BUILD_INPUTS = ['core', 'db', 'server', 'web', 'vite.config.ts', 'package.json', 'package-lock.json']

// As `engines` in package.json has it. npm only warns of another version.
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)
const isSupported = (major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22
if (!isSupported)
  stop(`Slopeline needs Node 20 from 20.19, or 22.12 or later, and this is ${process.versions.node}.`)

// SQLite is compiled for one version of Node, so another version needs another install.
const wanted = createHash('sha256')
  .update(readFileSync('package-lock.json'))
  .update(process.versions.modules)
  .digest('hex')
const isInstalled = existsSync(INSTALL_STAMP)
  ? readFileSync(INSTALL_STAMP, 'utf8') === wanted
  : wasInstalledByHand()
if (!isInstalled && major === 20) requireCompiler()
if (!isInstalled) npm('Installing packages. SQLite may take two minutes to compile.', 'ci', '--include=dev')
writeFileSync(INSTALL_STAMP, wanted)

if (Math.min(...BUILD_OUTPUTS.map(changedAt)) < Math.max(...BUILD_INPUTS.map(changedAt)))
  npm('Building.', 'run', '--silent', 'build')

/** SQLite comes ready built for Node 22 and later. For 20 it is compiled here. */
function requireCompiler() {
  const tools = process.platform === 'win32' ? [] : ['python3', 'make', process.env.CXX ?? 'c++']
  const missing = tools.filter((tool) => spawnSync(`${tool} --version`, { shell: true }).status !== 0)
  if (missing.length > 0)
    stop(
      `On Node 20, SQLite must be compiled, and this machine lacks ${missing.join(', ')}. Install them, or use Node 22 or later.`,
    )
}

/** @returns {boolean} Whether someone has just run `npm install` or `npm ci`, and it left all that we need. */
function wasInstalledByHand() {
  const probe = "require.resolve('vite'); new (require('better-sqlite3'))(':memory:')"
  return spawnSync(process.execPath, ['-e', probe]).status === 0
}

/**
 * @param {string} path
 * @returns {number} When the file, or anything in the folder, last changed; 0 if there is none.
 */
function changedAt(path) {
  const stats = statSync(path, { throwIfNoEntry: false })
  const inside = stats?.isDirectory() ? readdirSync(path).map((name) => changedAt(join(path, name))) : []
  return Math.max(stats?.mtimeMs ?? 0, ...inside)
}

/**
 * @param {string} notice
 * @param {string[]} args
 */
function npm(notice, ...args) {
  console.error(notice)
  // npm is a script on Windows, so it takes a shell. Its output goes to stderr, since stdout is for data.
  const { status } = spawnSync(['npm', ...args].join(' '), { shell: true, stdio: ['ignore', 2, 2] })
  if (status !== 0) stop(`"npm ${args.join(' ')}" failed. Its messages above say why.`)
}

/** @param {string} message */
function stop(message) {
  console.error(message)
  process.exit(2)
}
