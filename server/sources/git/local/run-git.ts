import { execFileSync } from 'node:child_process'
import { dirname } from 'node:path'

/**
 * The one way in which the installed git is run. Gives its output, and throws if it fails.
 * A repository cannot choose what runs: neither git itself, nor a file monitor, nor a lazy fetch.
 * The command must be one that runs no hook and no filter.
 */
export const runGit = (gitDir: string, args: string[]): Buffer =>
  execFileSync('git', [`--git-dir=${gitDir}`, '--no-optional-locks', '-c', 'core.fsmonitor=', ...args], {
    // Windows looks for a program in the current folder first.
    cwd: dirname(process.execPath),
    // Within a hook, GIT_INDEX_FILE may belong to another repository than the one being read.
    env: { ...process.env, GIT_INDEX_FILE: undefined, GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' },
    stdio: 'pipe',
    maxBuffer: Infinity,
  })
