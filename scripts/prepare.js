// Builds when npm prepares the package. It runs before anything may be installed, so it is plain JavaScript.
import { execSync } from 'node:child_process'
import { existsSync, lstatSync, mkdirSync, realpathSync, rmSync } from 'node:fs'
import { join } from 'node:path'

// To install a git URL, npm clones it and installs its packages there. With --global it wrongly does that globally too,
// which leaves the clone without the tools that build it, and a link to the clone where the package should go.
// Its one bundled dependency makes npm finish with this package before it unpacks the others into that folder.
if (!existsSync(join('node_modules', 'vite'))) {
  const env = { ...process.env, npm_config_global: 'false', npm_config_location: 'project' }
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', { env, stdio: 'inherit' })
}
if (process.env._PACOTE_NO_PREPARE_ && process.env.npm_config_global_prefix) {
  const folder = join(
    process.env.npm_config_global_prefix,
    process.platform === 'win32' ? '' : 'lib',
    'node_modules',
    'slopeline',
  )
  if (
    lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink() &&
    realpathSync(folder) === realpathSync('.')
  ) {
    rmSync(folder)
    mkdirSync(folder)
  }
}
execSync('npm run --silent build', { stdio: 'inherit' })
