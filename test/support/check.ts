import { settingsSchema } from '../../core/input/schemas.ts'
import { NO_FILTERS } from '../../core/select/filters.ts'
import { openDatabase } from '../../db/database.ts'
import { checkChange } from '../../server/app/check/check.ts'
import { parseSource } from '../../server/sources/git/source.ts'
import { createRepo } from './repo.ts'
import { newDb } from './slopeline.ts'

/** Checks in this process. By default any new trigger or advice fails it. */
export const check = (
  { path },
  {
    db = openDatabase(newDb()),
    base = undefined,
    worktree = false,
    failOn = ['third-branch', 'third-copy', 'complexity-crossing', 'runaway-function', 'advice'],
    filters = {},
    ...settings
  } = {},
) =>
  checkChange(
    db.name,
    {
      source: parseSource(path),
      base,
      worktree,
      failOn,
      settings: settingsSchema.parse(settings),
      filters: { ...NO_FILTERS, ...filters },
    },
    { signal: new AbortController().signal, report: () => undefined },
  )

/** A repository on a branch `feature`, which left `main` after its first commit and has one for each change. */
export function branchOff(files, ...changes) {
  const repo = createRepo()
  repo.commit(files)
  repo.git('switch', '--quiet', '--create', 'feature')
  for (const change of changes) repo.commit(change)
  return repo
}

/** Six lines of TypeScript with one piece of advice, on the second. */
export const wordy = (name, limit = 1) =>
  `export function ${name}(count: number) {\n  if (count > ${limit}) {\n    return true\n  }\n  return false\n}\n`

/** The triggers on code, as `status kind path:line`. */
export const triggersIn = ({ triggers }) =>
  triggers.flatMap(({ status, kind, location }) =>
    location ? `${status} ${kind} ${location.path}:${location.startLine}` : [],
  )
