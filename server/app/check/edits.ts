import { problemOf } from '../../../core/model/errors.ts'
import { NO_FILTERS } from '../../../core/select/filters.ts'
import { DEFAULT_SETTINGS } from '../../../core/select/settings.ts'
import { UNWATCHED } from '../../jobs/watcher.ts'
import { parseSource } from '../../sources/git/source.ts'
import { checkChange, type Check, type CheckRequest } from './check.ts'

/** Checks a work tree for an agent, which has no one to ask for a base. With no default branch, it is the last commit. */
export async function checkEdits(dbPath: string, root: string, asked: Partial<CheckRequest>): Promise<Check> {
  const request: CheckRequest = {
    source: parseSource(root),
    base: undefined,
    worktree: true,
    settings: DEFAULT_SETTINGS,
    filters: NO_FILTERS,
    failOn: [],
    ...asked,
  }
  try {
    return await checkChange(dbPath, request, UNWATCHED)
  } catch (error) {
    if (request.base !== undefined || !['unknown-ref', 'missing-object'].includes(problemOf(error).code))
      throw error
    return checkChange(dbPath, { ...request, base: 'HEAD' }, UNWATCHED)
  }
}
