/** The `slopeline-ignore` comments that a change wrote, or made pointless. */
import { covers, isKnownName } from '../../detectors/silences.ts'
import type { Directive } from '../../facts/measure/directives.ts'
import type { Facts } from '../../facts/measure/facts.ts'
import { lesserComplexity } from '../../model/counts.ts'
import type { ScoredFile } from '../../model/files.ts'
import { overlaps, type Location, type Span } from '../../model/span.ts'
import { Matching } from '../../track/matching.ts'
import type { Series } from '../../track/series.ts'

export interface JudgedDirective extends Location {
  /** The kind or rule. Empty for a comment of the wrong form. */
  name: string
  reason: string
  state: 'silences' | 'malformed' | 'unknown' | 'no-reason' | 'unused'
}

export function changedDirectives(series: Series, limit: number): JudgedDirective[] {
  const pairs = series.changed(...series.change)
  const on = (side: 'before' | 'after'): JudgedDirective[] =>
    pairs.flatMap(({ [side]: file }) => (file ? directivesOf(file, series.factsOf(file), limit) : []))
  return new Matching(on('before'), on('after'))
    .byKey(({ path, name, reason, state }) => JSON.stringify([path, name, reason, state]))
    .byKey(({ name, reason, state }) => JSON.stringify([name, reason, state]))
    .pairs()
    .flatMap(({ before, after }) => (after && !before ? after : []))
}

const directivesOf = ({ path }: ScoredFile, facts: Facts, limit: number): JudgedDirective[] =>
  (facts.directives ?? []).flatMap((directive) => {
    const { line, names, reason } = directive
    return (names.length > 0 ? names : ['']).map((name) => ({
      path,
      startLine: line,
      endLine: line,
      name,
      reason,
      state: stateOf(directive, name, findingsIn(facts, limit)),
    }))
  })

function stateOf(directive: Directive, name: string, findings: [string, Span[]][]): JudgedDirective['state'] {
  if (name === '') return 'malformed'
  if (!isKnownName(name)) return 'unknown'
  if (directive.reason === '') return 'no-reason'
  const isUsed = findings.some(
    ([finding, spans]) => covers(name, finding) && spans.some((span) => overlaps(span, directive)),
  )
  return isUsed ? 'silences' : 'unused'
}

/** Where each kind or rule has, or could have, something to say. */
function findingsIn({ hits, clones, functions, branches }: Facts, limit: number): [string, Span[]][] {
  const tangled = functions.filter((one) => lesserComplexity(one) > limit)
  return [
    ...hits.map((hit): [string, Span[]] => [hit.rule, [hit]]),
    ['new-copy', clones],
    ['complexity-crossing', tangled],
    ['worse', tangled],
    ['third-branch', branches.flatMap(({ spans }) => spans)],
  ]
}
