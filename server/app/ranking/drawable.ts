import { namesOf } from '../../../core/analysis/ranking/blind.ts'
import { isDrawable, type Candidate } from '../../../core/analysis/ranking/draw.ts'
import { placeOfFile, type Place } from '../../../core/model/files.ts'
import { passes, type Filters } from '../../../core/select/filters.ts'
import type { StoredScan } from '../stored-scan.ts'

/** The functions of a scan's last sample that can be drawn. */
export interface DrawableCode {
  commit: string
  /** What the repository calls itself. */
  names: string[]
  files: (Place & { blob: string; functions: Omit<Candidate, keyof Place>[] })[]
}

export function readDrawableCode(stored: StoredScan, filters: Filters): DrawableCode {
  const drawable = stored.kept('ranking-functions', (): DrawableCode => {
    const { repo, facts } = stored.scan
    const { commit, files } = stored.frame()
    return {
      commit,
      names: namesOf(repo.name, files, facts.site?.url),
      files: files.map((file) => ({
        ...placeOfFile(file),
        blob: file.blob,
        functions: stored
          .factsOf(file)
          .functions.filter((one) => !one.isTopLevel && isDrawable(one))
          .map(({ startLine, endLine, size }) => ({ startLine, endLine, size })),
      })),
    }
  })
  return { ...drawable, files: drawable.files.filter((file) => passes(filters, file)) }
}

export const candidatesIn = ({ files }: DrawableCode): (Candidate & Place & { blob: string })[] =>
  files.flatMap(({ functions, ...file }) => functions.map((each) => ({ ...file, ...each })))
