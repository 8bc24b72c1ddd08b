import { namesOf } from '../../core/ranking/blind.ts'
import { isDrawable, type Candidate } from '../../core/ranking/draw.ts'
import { passes, type Filters, type Place } from '../../core/scope/filters.ts'
import type { Analysis } from '../views/analysis.ts'

/** The functions of a scan's last sample that can be drawn. */
export interface Stock {
  commit: string
  /** What the repository calls itself. */
  names: string[]
  files: (Place & { blob: string; functions: Omit<Candidate, keyof Place>[] })[]
}

export function stockOf(analysis: Analysis, filters: Filters): Stock {
  const stock = analysis.derived.get('ranking-stock', (): Stock => {
    const { repo, facts } = analysis.scan
    const { commit, files } = analysis.stage()
    return {
      commit,
      names: namesOf(repo.name, files, facts.site?.url),
      files: files.map((file) => ({
        path: file.path,
        language: file.language,
        isTest: file.isTest,
        blob: file.blob,
        functions: analysis
          .detailOf(file)
          .functions.filter(isDrawable)
          .map(({ startLine, endLine, size }) => ({ startLine, endLine, size })),
      })),
    }
  })
  return { ...stock, files: stock.files.filter((file) => passes(filters, file)) }
}

export const candidatesIn = ({ files }: Stock): (Candidate & Place & { blob: string })[] =>
  files.flatMap(({ functions, ...file }) => functions.map((each) => ({ ...file, ...each })))
