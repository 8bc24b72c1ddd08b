/** The small functions that a repository already leans on, which an agent is likeliest to write again. */
import type { FactsOf } from '../../facts/measure/facts.ts'
import { compareText, groupBy } from '../../model/collections.ts'
import { isHighComplexity } from '../../model/counts.ts'
import type { ScoredFile } from '../../model/files.ts'
import { lineCountOf, type Location } from '../../model/span.ts'
import type { LinesOf } from '../../track/edits.ts'

export interface Helper extends Location {
  name: string
  /** The other files that call it. */
  users: number
}

const MOST_LINES = 30
const LEAST_USERS = 2
/** A plain function, or one of a package or a class of helpers, but no method of an object. */
const CALL = /(?<![\w$]|(?<![A-Z]\w*|\b(?:utils?|helpers?))\.)[A-Za-z_]\w{3,}(?=\()/g

export function helpersIn(files: ScoredFile[], factsOf: FactsOf, linesOf: LinesOf): Helper[] {
  const defined = files.flatMap((file) => factsOf(file).functions.map((one) => ({ ...one, path: file.path })))
  const callers = groupBy(
    files.flatMap((file) =>
      [...new Set(linesOf(file).flatMap((line) => line.match(CALL) ?? []))].map((name) => ({
        name,
        path: file.path,
      })),
    ),
    ({ name }) => name,
  )
  // A name that is defined twice cannot be told by its calls.
  return [...groupBy(defined, ({ name }) => name.slice(name.lastIndexOf('.') + 1))]
    .flatMap(([name, [one, twin]]) => {
      const { path, startLine, endLine } = one
      const users = callers.get(name)?.filter((caller) => caller.path !== path).length ?? 0
      const isHelper = !twin && one.name === name && lineCountOf(one) <= MOST_LINES && !isHighComplexity(one)
      return isHelper && users >= LEAST_USERS ? { name, path, startLine, endLine, users } : []
    })
    .sort((a, b) => b.users - a.users || compareText(a.name, b.name))
}
