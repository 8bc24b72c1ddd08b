import { compareText, unique } from '../../core/collections.ts'
import { LANGUAGES } from '../../core/languages/index.ts'
import { foldersOf } from '../../core/scope/filters.ts'
import type { ScanView } from './trajectory.ts'

/** What the filters of a scan can be set to. */
export interface Facets {
  languages: { id: string; name: string }[]
  folders: string[]
}

export const languageChoices = (): Facets['languages'] => LANGUAGES.map(({ id, name }) => ({ id, name }))

export function facetsOf({ scan, snapshots }: ScanView): Facets {
  const paths = unique(snapshots.flatMap(({ files }) => files.map(({ path }) => path)))
  return {
    languages: languageChoices().filter(({ id }) => scan.facts.languages.includes(id)),
    folders: unique(paths.flatMap(foldersOf)).sort(compareText),
  }
}
