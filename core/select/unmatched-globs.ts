import { ROLES, type Role } from '../model/files.ts'
import { anyGlob } from './globs.ts'
import type { RepoPolicy } from './scope.ts'
import type { RepoConfig, Settings } from './settings.ts'

/** A glob that names no file is most likely mistyped, and would otherwise pass for having had its effect. */
export interface UnmatchedGlob {
  glob: string
  list: 'include' | 'exclude' | Role
  /** It stands in the repository's `slopeline.json`. */
  isFromConfig: boolean
}

/** The globs in force that match no file of any of the revisions. These are listed only while some glob is left. */
export function findUnmatchedGlobs(
  settings: Settings,
  { folder, config }: RepoPolicy,
  revisions: { files: () => { path: string }[] }[],
): UnmatchedGlob[] {
  // The file's globs may be meant for another folder than the scanned one, and the settings' includes replace its own.
  const fromConfig = (config.folder === folder ? globsIn(config, true) : []).filter(
    ({ list }) => list !== 'include' || settings.include.length === 0,
  )
  let unmatched = [...globsIn(settings, false), ...fromConfig]
  for (const revision of revisions) {
    if (unmatched.length === 0) break
    const paths = revision.files().map(({ path }) => path)
    unmatched = unmatched.filter(({ glob }) => !paths.some(anyGlob([glob])))
  }
  return unmatched
}

function globsIn(
  { include, exclude, roles }: Pick<RepoConfig, 'include' | 'exclude' | 'roles'>,
  isFromConfig: boolean,
): UnmatchedGlob[] {
  const lists = { include, exclude, ...roles }
  return (['include', 'exclude', ...ROLES] as const).flatMap((list) =>
    (lists[list] ?? []).map((glob) => ({ glob, list, isFromConfig })),
  )
}
