/** A list whose columns give each source a group and settings of its own. */
import { checked, flag, settingsSchema } from '../../../core/input/schemas.ts'
import { remembered } from '../../../core/model/collections.ts'
import { problemOf, type Failure } from '../../../core/model/errors.ts'
import type { Settings } from '../../../core/select/settings.ts'
import { sourceFor } from '../folders/checkpoints.ts'
import { withoutCredentials, type Source } from '../git/source.ts'
import type { SourceList } from './source-list.ts'
import { requestKey } from './sources.ts'

export interface ScanRequest {
  source: Source
  settings: Settings
  group: string | null
}

const wordsIn = (cell: string): string[] => cell.split(/\s+/)

/** Of two that set the same, the later wins. */
const SETTINGS: Record<string, (cell: string) => Partial<Record<keyof Settings, unknown>>> = {
  branch: (ref) => ({ ref }),
  ref: (ref) => ({ ref }),
  commit: (ref) => ({ ref }),
  checkpoints: (checkpoints) => ({ checkpoints }),
  samples: (cell) => ({ samples: Number(cell) }),
  spacing: (spacing) => ({ spacing }),
  since: (since) => ({ since }),
  until: (until) => ({ until }),
  languages: (cell) => ({ languages: wordsIn(cell) }),
  include: (cell) => ({ include: wordsIn(cell) }),
  exclude: (cell) => ({ exclude: wordsIn(cell) }),
  all_files: (cell) => ({ allFiles: flag.safeParse(cell).data ?? cell }),
}

export const studyColumns = (headings: string[]): string[] =>
  ['group', ...Object.keys(SETTINGS)].filter((name) => headings.includes(name))

/** Outside a study, a table may have a `commit` or `since` column for any reason. A `group` column says that it is one. */
export const columnsIfGrouped = (headings: string[]): string[] =>
  headings.includes('group') ? studyColumns(headings) : []

export const rowsOf = (typed: string[]): SourceList['rows'] =>
  typed.map((entry) => ({ entry, cells: new Map() }))

/** One that is wrong does not stop the rest, and two spellings of one scan in one group count once. */
export function requestsOf(
  rows: SourceList['rows'],
  shared: Settings,
): { requests: ScanRequest[]; failures: Failure[] } {
  const requests = new Map<string, ScanRequest>()
  const failures = new Map<string, Failure>()
  const spellings = new Map<string, string>()
  for (const { entry, cells } of rows) {
    try {
      const settings = settingsIn(cells, shared)
      const source = sourceFor(entry, settings)
      // `Agent` and `agent` are one group.
      const typed = cells.get('group') ?? ''
      const group = remembered(spellings, typed.toLowerCase(), () => typed) || null
      remembered(requests, `${requestKey(source, settings)} ${group}`, () => ({ source, settings, group }))
    } catch (error) {
      failures.set(entry, { source: withoutCredentials(entry), ...problemOf(error) })
    }
  }
  return { requests: [...requests.values()], failures: [...failures.values()] }
}

function settingsIn(cells: Map<string, string>, shared: Settings): Settings {
  const own = [...cells].flatMap(([name, cell]) => (cell ? Object.entries(SETTINGS[name]?.(cell) ?? {}) : []))
  return checked(settingsSchema, { ...shared, ...Object.fromEntries(own) }, 'Correct that cell of the list.')
}
