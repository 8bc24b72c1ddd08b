import { homedir } from 'node:os'
import { join, resolve } from 'node:path'

/** No shell expands the `~` of `--db=~/a.db`, of a quoted path or of one that is pasted into the dashboard. */
export const absolutePath = (typed: string): string =>
  resolve(/^~([/\\]|$)/.test(typed) ? join(homedir(), typed.slice(1)) : typed)
