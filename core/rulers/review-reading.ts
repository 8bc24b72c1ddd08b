/** One file as the review ruler reads it: without its inline tests, and with what the rest of its revision tells. */
import type { BlobFacts, Facts, ReviewFacts } from '../facts/measure/facts.ts'
import type { RuleHit } from '../facts/measure/hits.ts'
import { sumBy } from '../model/collections.ts'
import type { Counts } from '../model/counts.ts'
import type { Place, ScoredFile } from '../model/files.ts'
import {
  codeLineMarks,
  holdsSpan,
  innermostByLine,
  lineCountOf,
  linesIn,
  runsOf,
  type Run,
} from '../model/span.ts'
import { countFacts } from './count-facts.ts'

/** Filters and alerts set all that is not product code aside, as they do tests. */
const isSetAside = ({ role }: Place): boolean => role !== 'product'

export const withTestFlagByRole = <File extends Place>(file: File): File => ({
  ...file,
  isTest: isSetAside(file),
})

export function reviewFactsIn({ review }: BlobFacts): ReviewFacts {
  if (!review) throw new Error('A measure of the first release was given to the review ruler.')
  return review
}

export function readForReview({ found }: Pick<ScoredFile, 'found'>, blob: BlobFacts): Facts {
  const { functions, branches, hits, codeRuns, directives } = withoutInlineTests(reviewFactsIn(blob))
  const standing = hits.filter(
    ({ unlessNamed }) => unlessNamed === undefined || found?.unnamed.includes(unlessNamed),
  )
  const clones = found?.copies ?? []
  const repeats = (found?.repeats ?? [])
    .filter((repeat) => !clones.some((copy) => holdsSpan(copy, repeat)))
    .map((repeat) => ({ ...repeat, advice: true }))
  return {
    functions,
    branches,
    directives,
    hits: [...standing, ...repeats].sort((a, b) => a.startLine - b.startLine),
    clones,
    codeRuns: withFlaggedComments(codeRuns, standing),
  }
}

export function countForReview(
  measured: ScoredFile,
  found: ScoredFile['found'],
  blob: BlobFacts,
): ScoredFile {
  const lines = measured.counts.lines - sumBy(reviewFactsIn(blob).inlineTests, lineCountOf)
  return countedAs(measured, countFacts(readForReview({ found }, blob), Math.max(lines, 0)), found)
}

/** Spelled out, as `scoredFile` is. */
export function countedAs(measured: ScoredFile, counts: Counts, found: ScoredFile['found']): ScoredFile {
  const { path, language, role, blob, measureId, partlyParsed } = measured
  return { path, language, isTest: isSetAside(measured), role, blob, measureId, counts, partlyParsed, found }
}

function withoutInlineTests(facts: ReviewFacts): ReviewFacts {
  if (facts.inlineTests.length === 0) return facts
  const tests = innermostByLine(facts.inlineTests)
  const isProduct = (line = 0): boolean => (tests[line] ?? -1) === -1
  const functions = facts.functions.filter(({ startLine }) => isProduct(startLine))
  const ordinals = new Map(functions.map((one, ordinal) => [facts.functions.indexOf(one), ordinal]))
  return {
    ...facts,
    functions,
    branches: facts.branches
      .filter(({ spans }) => isProduct(spans[0]?.startLine))
      .map((set) => ({ ...set, owner: ordinals.get(set.owner ?? -1) ?? null })),
    hits: facts.hits.filter(({ startLine }) => isProduct(startLine)),
    codeRuns: runsOf(new Set(linesIn(facts.codeRuns).filter((line) => isProduct(line)))),
  }
}

/** A comment that is waste counts as code, above and below the line. Any other comment counts for nothing. */
function withFlaggedComments(codeRuns: Run[], hits: RuleHit[]): Run[] {
  if (hits.length === 0) return codeRuns
  const isCode = codeLineMarks(codeRuns)
  const comments = hits
    .filter(({ startLine, endLine }) => !isCode.subarray(startLine, endLine + 1).includes(1))
    .map(({ startLine, endLine }): Run => [startLine, endLine])
  return comments.length === 0 ? codeRuns : runsOf(new Set(linesIn([...codeRuns, ...comments])))
}
