import { failKindsOf } from '../../core/analysis/check/triggers.ts'
import { AppError } from '../../core/model/errors.ts'
import { checkChange } from '../app/check/check.ts'
import { CHECK_FORMATS } from '../formats/check/formats.ts'
import { parseSource, withoutCredentials } from '../sources/git/source.ts'
import { databasePath } from '../system/paths.ts'
import { emit, progressWatcher, tell, TRIGGER_FIRED } from './console.ts'
import { filtersOf, settingsOf, type OutputFlags, type SharedFlags } from './options.ts'

export interface CheckFlags extends SharedFlags, OutputFlags<keyof typeof CHECK_FORMATS> {
  base?: string
  worktree?: boolean
  failOn?: string[]
}

export async function check(path: string, flags: CheckFlags): Promise<void> {
  const request = {
    failOn: failKindsOf(flags.failOn ?? []),
    settings: settingsOf(flags),
    filters: filtersOf(flags),
    source: parseSource(path),
    base: flags.base,
    worktree: flags.worktree ?? false,
  }
  if (request.source.isRemote) {
    throw new AppError('not-a-repository', `${withoutCredentials(path)} is no folder on this machine.`, {
      hint: 'A check reads a local repository: correct the path, or clone it and run the check there.',
    })
  }
  const result = await checkChange(databasePath(flags.db), request, progressWatcher(request.source.name))
  for (const warning of result.warnings) tell('warning', warning)
  emit(CHECK_FORMATS[flags.format](result), flags.output)
  if (result.failed.length > 0) process.exitCode = TRIGGER_FIRED
}
