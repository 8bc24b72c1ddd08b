/** The paper's scorer takes files by their usual extensions. Scripts under other names are measured for the review ruler. */
import { GRAMMARS } from '../facts/languages/grammars.ts'
import { byPath } from '../model/collections.ts'
import { placeOfFile, type Contents, type Place, type SkippedFile, type SkipReason } from '../model/files.ts'

const USUAL_EXTENSIONS = new Set(Object.values(GRAMMARS).flatMap(Object.keys))
/** What only reading a file tells. The paper's ruler stops at a script's name. */
const FOUND_BY_READING = new Set<SkipReason>([
  'minified',
  'other-format',
  'lfs-pointer',
  'binary',
  'too-large',
  'too-slow',
])

/** For a file that was measured. */
export const isTakenByPaper = ({ path }: Pick<Place, 'path'>): boolean =>
  USUAL_EXTENSIONS.has(path.slice(path.lastIndexOf('.')))

const isReadScript = (file: SkippedFile): boolean =>
  FOUND_BY_READING.has(file.reason) && !isTakenByPaper(file)

/** A revision as the paper's ruler takes it. One that has no scripts is given back as it is. */
export function takenByPaper(contents: Contents): Contents {
  const { files, skipped } = contents
  if (files.every(isTakenByPaper) && !skipped.some(isReadScript)) return contents
  const reason = 'other-extension'
  const leftOut: SkippedFile[] = [
    ...skipped.map((file): SkippedFile => (isReadScript(file) ? { ...file, reason } : file)),
    ...files
      .filter((file) => !isTakenByPaper(file))
      .map((file): SkippedFile => ({
        ...placeOfFile(file),
        blob: file.blob,
        reason,
        lines: file.counts.lines,
      })),
  ]
  return { files: files.filter(isTakenByPaper), skipped: leftOut.sort(byPath) }
}
