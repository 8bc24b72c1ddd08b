/** The figures of SlopCodeBench's scorer, of ESLint and of its SonarJS plugin. docs/conformance.md says how they were made. */
import { readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import type { Measure } from '../../core/facts/measure/facts.ts'
import type { Span } from '../../core/model/span.ts'
import type { GradedRatio } from '../../core/rulers/reference.ts'

export const SETS = {
  human: "The paper's scorer on human repositories",
  agent: "The paper's scorer on agent checkpoints",
  eslint: "ESLint's complexity rule on TypeScript",
  sonarjs: "The SonarJS plugin's cognitive complexity on JavaScript and TypeScript",
}

const linesOf = ({ startLine, endLine }: Span): string => `${startLine}-${endLine}`

/** The lists that the reference can hold for a file, each with our measure in the same words. */
export const LISTS = {
  lines: ({ counts }) => [
    `all ${counts.lines}`,
    `code ${counts.codeLines}`,
    `clone ${counts.cloneLines}`,
    `rule ${counts.ruleLines}`,
    `flagged ${counts.flaggedLines}`,
  ],
  functions: ({ facts }) => facts.functions.map((each) => `${linesOf(each)} cc ${each.cc} size ${each.size}`),
  hits: ({ facts }) => facts.hits.map((hit) => `${linesOf(hit)} ${hit.rule}`),
  clones: ({ facts }) => facts.clones.map(linesOf),
  complexities: ({ facts }) => facts.functions.map(({ cc }) => String(cc)),
  // The plugin reports neither the top level nor a function that scores 0.
  cognitive: ({ facts }) =>
    (facts.review?.functions ?? []).flatMap(({ cognitive, isTopLevel }) =>
      cognitive && !isTopLevel ? String(cognitive) : [],
    ),
} satisfies Record<string, (measure: Measure) => string[]>

export type FileLists = Partial<Record<keyof typeof LISTS, string[]>>

export interface Snapshot {
  set: keyof typeof SETS
  repository: string
  commit: string
  /** Empty for the whole repository. */
  folder: string
  scores: Partial<Record<GradedRatio, number>>
  /** By path from the folder. */
  files: Record<string, FileLists>
}

export const readReference = (): Snapshot[] =>
  gunzipSync(readFileSync(new URL('reference.jsonl.gz', import.meta.url)))
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Snapshot)
