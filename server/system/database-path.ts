import envPaths from 'env-paths'
import { join } from 'node:path'
import { AppError } from '../../core/model/errors.ts'
import { absolutePath } from './typed-path.ts'

/** The file given, else the one in SLOPELINE_DB, else one in the user's data folder. */
export function databasePath(given = process.env.SLOPELINE_DB ?? ''): string {
  if (given === ':memory:') {
    throw new AppError('bad-input', 'The database cannot be :memory:, because several threads share it.', {
      hint: 'Give --db a temporary file instead.',
    })
  }
  return given === '' ? join(envPaths('slopeline', { suffix: '' }).data, 'slopeline.db') : absolutePath(given)
}
