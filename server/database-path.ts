import envPaths from 'env-paths'
import { join, resolve } from 'node:path'

/** The file given, else the one in SLOPELINE_DB, else one in the user's data folder. */
export const databasePath = (given = process.env.SLOPELINE_DB ?? ''): string =>
  given === '' ? join(envPaths('slopeline', { suffix: '' }).data, 'slopeline.db') : resolve(given)
