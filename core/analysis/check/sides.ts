import { isOverLimit, type Contents, type ScoredFile, type SkippedFile } from '../../model/files.ts'

/** The files before and after a change, such that like is compared with like. */
export interface Sides {
  before: ScoredFile[]
  after: ScoredFile[]
  /** Those of `before` that the change edited, moved or deleted. */
  removed: ScoredFile[]
  /** Those of `after` that it edited, moved or added. */
  added: ScoredFile[]
  /** Source that the change touched or took out of scoring, and that nothing is known of. */
  unscored: SkippedFile[]
}

type Version = Pick<ScoredFile, 'path' | 'blob'>

/**
 * A file that is scored on one side and skipped on the other is left out of both.
 * Its problems were neither brought in nor solved by its gaining a header, changing folder or outgrowing a limit.
 */
export function sidesOf(base: Contents, head: Contents): Sides {
  const [oldFiles, newFiles] = [without(base.files, head.files), without(head.files, base.files)]
  const [oldSkips, newSkips] = [without(base.skipped, head.skipped), without(head.skipped, base.skipped)]
  const hidden = new Set(oldFiles.filter(isAmong(newSkips)))
  const revealed = new Set(newFiles.filter(isAmong(oldSkips)))
  const wasScored = isAmong(oldFiles)
  return {
    before: base.files.filter((file) => !hidden.has(file)),
    after: head.files.filter((file) => !revealed.has(file)),
    removed: oldFiles.filter((file) => !hidden.has(file)),
    added: newFiles.filter((file) => !revealed.has(file)),
    unscored: newSkips.filter((file) => wasScored(file) || mayHideCode(file)),
  }
}

const mayHideCode = ({ reason }: SkippedFile): boolean =>
  isOverLimit(reason) || ['generated', 'vendored', 'minified', 'binary'].includes(reason)

function without<File extends Version>(files: File[], others: Version[]): File[] {
  const blobs = new Map(others.map(({ path, blob }) => [path, blob]))
  return files.filter(({ path, blob }) => blobs.get(path) !== blob)
}

/** By path, or by content where it moved. */
function isAmong(files: Version[]): (file: Version) => boolean {
  const [paths, blobs] = [new Set(files.map(({ path }) => path)), new Set(files.map(({ blob }) => blob))]
  return ({ path, blob }) => paths.has(path) || blobs.has(blob)
}
