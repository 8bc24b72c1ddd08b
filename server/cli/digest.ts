import { worstFirst } from '../../core/analysis/digest/digest.ts'
import { AppError, problemOf } from '../../core/model/errors.ts'
import { DEFAULT_SETTINGS, type Settings } from '../../core/select/settings.ts'
import { showDigest } from '../../core/text/digest.ts'
import { withDatabase } from '../../db/database.ts'
import { digestRepository, storedForDigest, type RepoDigest } from '../app/digest.ts'
import { DIGEST_FORMATS } from '../formats/digest.ts'
import { requestsOf, rowsOf } from '../sources/list/study-list.ts'
import { databasePath } from '../system/paths.ts'
import { readRequests } from './batch.ts'
import { COULD_NOT_RUN, emit, progressWatcher, tell } from './console.ts'
import { settingsOf, viewOf, type OutputFlags, type SharedFlags } from './options.ts'

export interface DigestFlags extends SharedFlags, OutputFlags<keyof typeof DIGEST_FORMATS> {
  since: string
  from?: string
}

export async function digest(given: string[], { since, ...flags }: DigestFlags): Promise<void> {
  const dbPath = databasePath(flags.db)
  const filters = {
    ...viewOf(flags),
    ruler: flags.ruler ?? (flags.format === 'json' ? undefined : ('auto' as const)),
  }
  const chosen = settingsOf(flags)
  const { requests, failures } =
    given.length > 0 || flags.from !== undefined
      ? await readRequests(given, flags.from, chosen)
      : await storedWith(dbPath, chosen)
  const digests: RepoDigest[] = []
  for (const { source, settings } of requests) {
    try {
      const request = { source, settings, filters, since: since.trim(), nowMs: Date.now() }
      const one = await digestRepository(dbPath, request, progressWatcher(source.name))
      for (const warning of one.warnings) tell('warning', warning, one.name)
      digests.push(one)
    } catch (error) {
      const failure = { source: source.identity, ...problemOf(error) }
      tell('error', failure, failure.source)
      failures.push(failure)
    }
  }
  if (failures.length > 0) process.exitCode = COULD_NOT_RUN
  emit(
    DIGEST_FORMATS[flags.format]({ since, digests: digests.sort(worstFirst).map(showDigest), failures }),
    flags.output,
  )
}

/** A flag that was given wins over the stored scan's setting. */
async function storedWith(dbPath: string, chosen: Settings): Promise<ReturnType<typeof requestsOf>> {
  const scans = await withDatabase(dbPath, storedForDigest)
  if (scans.length === 0)
    throw new AppError('bad-input', 'No repository was given, and none is stored.', {
      hint: 'Name one, as in `slopeline digest .`, or scan some first.',
    })
  const changed = Object.entries(chosen).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(DEFAULT_SETTINGS[name as keyof Settings]),
  )
  const each = scans.map(({ repo, settings }) =>
    requestsOf(rowsOf([repo.location]), { ...settings, ...Object.fromEntries(changed) }),
  )
  const failures = each.flatMap((one) => one.failures)
  for (const failure of failures) tell('error', failure, failure.source)
  return { requests: each.flatMap(({ requests }) => requests), failures }
}
