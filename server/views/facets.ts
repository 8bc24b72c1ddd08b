import { LANGUAGES } from '../../core/languages/index.ts'
import type { Analysis } from './analysis.ts'

/** What the filters of a scan can be set to. */
export interface Facets {
  languages: { id: string; name: string }[]
  folders: string[]
}

export const languageChoices = (): Facets['languages'] => LANGUAGES.map(({ id, name }) => ({ id, name }))

export const facetsOf = (analysis: Analysis): Facets => ({
  languages: languageChoices().filter(({ id }) => analysis.scan.facts.languages.includes(id)),
  folders: analysis.folders(),
})
