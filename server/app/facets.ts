import { LANGUAGES } from '../../core/facts/languages/index.ts'
import type { StoredScan } from './stored-scan.ts'

/** What the filters of a scan can be set to. */
export interface Facets {
  languages: { id: string; name: string }[]
  folders: string[]
}

export const languageChoices = (): Facets['languages'] => LANGUAGES.map(({ id, name }) => ({ id, name }))

export const facetsOf = (stored: StoredScan): Facets => ({
  languages: languageChoices().filter(({ id }) => stored.scan.facts.languages.includes(id)),
  folders: stored.folders(),
})
