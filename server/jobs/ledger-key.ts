import { createHash } from 'node:crypto'
import { engineOf } from '../../core/facts/languages/index.ts'
import { linguistRules } from '../../core/select/attributes.ts'
import type { RepoPolicy } from '../../core/select/scope.ts'
import type { Settings } from '../../core/select/settings.ts'

/** Equal for scans that count the same files in any commit. Each entry records the engines of its own languages. */
export function ledgerKeyOf(settings: Settings, { folder, attributes, config }: RepoPolicy): string {
  const { languages, include, exclude, allFiles } = settings
  const configGlobs = [config.include, config.exclude].map((globs) =>
    globs.map((glob) => [config.folder, glob]),
  )
  const parts = [
    engineOf([]),
    languages,
    include,
    exclude,
    allFiles,
    folder,
    linguistRules(attributes),
    configGlobs,
    ...(config.roles ? [config.folder, config.roles] : []),
  ]
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex')
}
