import type { BlobFactsOf } from '../../facts/measure/facts.ts'
import type { Contents, ScoredFile } from '../../model/files.ts'
import { holdsSpan, lineCountOf, type Location } from '../../model/span.ts'
import { reviewFactsIn } from '../../rulers/review-reading.ts'
import type { LinesOf } from '../../track/edits.ts'
import type { Cause } from '../causes/cause.ts'
import type { Ranked } from './ranking.ts'
import { blocksToExtract, differencesBetween, type Block } from './steps.ts'

export interface Priority extends Ranked {
  rank: number
  cause: Cause | null
  blocks: Block[]
  /** Of copies: the lines of the first at which the second differs. */
  differences: number[]
}

export interface Code {
  fileAt: (path: string) => ScoredFile
  blobFactsOf: BlobFactsOf
  linesOf: (path: string) => string[]
}

export function codeOf(
  { files }: Contents,
  { blobFactsOf, linesOf }: { blobFactsOf: BlobFactsOf; linesOf: LinesOf },
): Code {
  const fileAt = (path: string): ScoredFile => files.find((file) => file.path === path) as ScoredFile
  return { fileAt, blobFactsOf, linesOf: (path) => linesOf(fileAt(path)) }
}

export function stepsFor(
  { places: [first, second] }: Pick<Ranked, 'places'>,
  code: Code,
): Pick<Priority, 'blocks' | 'differences'> {
  const textOf = ({ path, startLine, endLine }: Location): string[] =>
    code.linesOf(path).slice(startLine - 1, endLine)
  if (second)
    return {
      blocks: [],
      differences: differencesBetween(textOf(first), textOf(second)).map(
        (offset) => first.startLine + offset,
      ),
    }
  const { copyPrints, functions } = reviewFactsIn(code.blobFactsOf(code.fileAt(first.path)))
  const inner = functions.filter(
    (one) => holdsSpan(first, one) && lineCountOf(one) < lineCountOf(first) && lineCountOf(one) > 1,
  )
  return { blocks: blocksToExtract(copyPrints, first, inner, code.linesOf(first.path)), differences: [] }
}
