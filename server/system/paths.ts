/** Where files are: the database, and those that a user names. */
import { join, resolve } from 'node:path'
import { homedir } from 'node:os'
import envPaths from 'env-paths'
import { AppError } from '../../core/model/errors.ts'

/** The file given, else the one in SLOPELINE_DB, else one in the user's data folder. */
export function databasePath(given = process.env.SLOPELINE_DB ?? ''): string {
  if (given === ':memory:') {
    throw new AppError('bad-input', 'The database cannot be :memory:, because several threads share it.', {
      hint: 'Give --db a temporary file instead.',
    })
  }
  return given === '' ? join(envPaths('slopeline', { suffix: '' }).data, 'slopeline.db') : absolutePath(given)
}

/** No shell expands the `~` of `--db=~/a.db`, of a quoted path or of one that is pasted into the dashboard. */
export const absolutePath = (typed: string): string =>
  resolve(/^~([/\\]|$)/.test(typed) ? join(homedir(), typed.slice(1)) : typed)
