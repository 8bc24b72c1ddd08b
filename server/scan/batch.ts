import { problemOf } from '../../core/errors.ts'
import type { Settings } from '../../core/scope/settings.ts'
import { parseSource, withoutCredentials, type Source } from '../git/source.ts'
import type { Failure } from '../output/export.ts'

/** Parses many sources. One that is wrong does not stop the rest, and two spellings of one repository count once. */
export function parseSources(typed: string[], { ref }: Settings): { sources: Source[]; failures: Failure[] } {
  const sources = new Map<string, Source>()
  const failures = new Map<string, Failure>()
  for (const text of typed) {
    try {
      const source = parseSource(text)
      const key = `${source.identity}\n${ref ?? source.viewedRef ?? ''}`
      if (!sources.has(key)) sources.set(key, source)
    } catch (error) {
      failures.set(text, { source: withoutCredentials(text), ...problemOf(error) })
    }
  }
  return { sources: [...sources.values()], failures: [...failures.values()] }
}
