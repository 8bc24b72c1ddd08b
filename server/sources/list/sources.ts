import { problemOf, type Failure } from '../../../core/model/errors.ts'
import type { Settings } from '../../../core/select/settings.ts'
import { parseSource, withoutCredentials, type Source } from '../git/source.ts'

/** Equal for two requests that ask for the same scan. A browser URL names a ref and a folder of its own. */
export const requestKey = ({ identity, view }: Source, settings: Settings): string =>
  JSON.stringify([identity, view?.refAndPath, settings])

/** Parses many sources. One that is wrong does not stop the rest, and two spellings of one repository count once. */
export function parseSources(
  typed: string[],
  settings: Settings,
): { sources: Source[]; failures: Failure[] } {
  const sources = new Map<string, Source>()
  const failures = new Map<string, Failure>()
  for (const text of typed) {
    try {
      const source = parseSource(text)
      const key = requestKey(source, settings)
      if (!sources.has(key)) sources.set(key, source)
    } catch (error) {
      failures.set(text, { source: withoutCredentials(text), ...problemOf(error) })
    }
  }
  return { sources: [...sources.values()], failures: [...failures.values()] }
}
