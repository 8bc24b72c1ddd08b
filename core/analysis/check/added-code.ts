import { sumBy } from '../../model/collections.ts'
import { isHighComplexity, massOf, ratio } from '../../model/counts.ts'
import type { ScoredFile } from '../../model/files.ts'
import { codeLineMarks, innermostByLine, lineCountOf } from '../../model/span.ts'
import type { Series } from '../../track/series.ts'

/** The code lines that a change wrote, scored by themselves. */
export interface AddedCode {
  codeLines: number
  flaggedLines: number
  verbosity: number | null
  erosion: number | null
}

interface AddedLine {
  isFlagged: boolean
  /** Its share of the mass of the function that it lies in. */
  mass: number
  isTangled: boolean
}

export function addedCodeOf(series: Series, files: ScoredFile[]): AddedCode {
  const lines = files.flatMap((file) => addedLinesIn(series, file))
  const flaggedLines = lines.filter(({ isFlagged }) => isFlagged).length
  const massIn = (some: AddedLine[]): number => sumBy(some, ({ mass }) => mass)
  return {
    codeLines: lines.length,
    flaggedLines,
    verbosity: ratio(flaggedLines, lines.length),
    erosion: ratio(massIn(lines.filter(({ isTangled }) => isTangled)), massIn(lines)),
  }
}

function addedLinesIn(series: Series, file: ScoredFile): AddedLine[] {
  const { codeRuns, hits, clones, functions } = series.factsOf(file)
  const isCode = codeLineMarks(codeRuns)
  const [flags, owners] = [innermostByLine([...hits, ...clones]), innermostByLine(functions)]
  return series
    .edits()
    .writtenIn({ path: file.path, startLine: 1, endLine: Infinity })
    .filter((line) => isCode[line])
    .map((line) => {
      const owner = functions[owners[line] ?? -1]
      return {
        isFlagged: (flags[line] ?? -1) >= 0,
        mass: owner ? massOf(owner) / lineCountOf(owner) : 0,
        isTangled: owner !== undefined && isHighComplexity(owner),
      }
    })
}
