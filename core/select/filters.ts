import type { Place } from '../model/files.ts'
import type { RulerId } from './settings.ts'

/** Filters sum a stored scan again. They never need a new one. */
export interface Filters {
  /** Without a final slash. A file's path works too. */
  folder: string | null
  language: string | null
  /** Whether tests count. They do on the paper's ruler. */
  tests: boolean
  /** Whether functions and copies raise alerts in tests and other code that is not the product's. */
  testAlerts: boolean
}

/** `auto` is the paper's ruler where its published means hold, and else the review ruler. */
export type RulerChoice = RulerId | 'auto'

/** How a stored scan is read. Where no ruler is named, `slopeline.json` may name one; the last resort is the paper's. */
export interface View extends Filters {
  ruler?: RulerChoice | undefined
}

export const NO_FILTERS: Readonly<Filters> = { folder: null, language: null, tests: true, testAlerts: false }

export const keepsEveryFile = ({ folder, language, tests }: Filters): boolean =>
  folder === null && language === null && tests

export const isUnfiltered = (filters: Filters): boolean => keepsEveryFile(filters) && !filters.testAlerts

export const isWithin = (path: string, folder: string): boolean =>
  path === folder || path.startsWith(`${folder}/`)

export const passes = ({ folder, language, tests }: Filters, place: Omit<Place, 'role'>): boolean =>
  (tests || !place.isTest) &&
  (language === null || place.language === language) &&
  (folder === null || isWithin(place.path, folder))

export const raisesAlerts = (filters: Filters, place: Place): boolean =>
  passes(filters, place) && (filters.testAlerts || !place.isTest)

/** A few words for each filter that is set. */
export const describeFilters = ({ folder, language, tests }: Filters): string[] =>
  [folder && `only ${folder}`, language && `only ${language}`, !tests && 'without tests'].filter(
    (words): words is string => Boolean(words),
  )

/** The ruler and the filters that are set, as a page's address and the API both spell them. */
export const viewQuery = (view: View): Record<string, string> =>
  Object.fromEntries(
    Object.entries(view)
      .filter(([name, value]) => value !== NO_FILTERS[name as keyof Filters])
      .map(([name, value]) => [name, String(value)]),
  )
