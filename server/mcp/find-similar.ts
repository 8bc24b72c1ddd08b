import { findSimilar, type Similar } from '../../core/analysis/changes/similar.ts'
import { dialectOf } from '../../core/facts/languages/index.ts'
import type { ReviewFacts } from '../../core/facts/measure/facts.ts'
import { groupBy } from '../../core/model/collections.ts'
import { AppError } from '../../core/model/errors.ts'
import type { ScoredFile } from '../../core/model/files.ts'
import { formatPercent, plural } from '../../core/model/format.ts'
import { extensionOf } from '../../core/model/paths.ts'
import { reviewFactsIn } from '../../core/rulers/review-reading.ts'
import { withWorkTree } from '../app/work-tree.ts'
import { measureText } from '../jobs/parser/parser.ts'
import { limit } from '../system/limits.ts'
import { placeAt } from './place.ts'

const MOST_NAMED = 5
const SAME_CODE = 0.9

export async function findSimilarCode(
  dbPath: string,
  { path: typed, name, code }: { path: string; name?: string | undefined; code?: string | undefined },
): Promise<string[]> {
  if (!name?.trim() && !code?.trim())
    throw new AppError('bad-input', 'There is nothing to look for.', {
      hint: 'Give a `name`, some `code`, or both.',
    })
  const { root, path } = placeAt(typed, true)
  return withWorkTree(dbPath, root, async ({ contents, blobFactsOf, linesOf }) => {
    const { role = 'product' } = contents.files.find((file) => file.path === path) ?? {}
    const files = contents.files.filter((file) => file.role === 'product' || file.role === role)
    const wanted = { name, code: code ? await factsOfSnippet(code, path, files) : undefined }
    const found = findSimilar(files, (file) => reviewFactsIn(blobFactsOf(file)), wanted).slice(0, MOST_NAMED)
    if (found.length === 0)
      return [`Nothing like it was found in ${plural(files.length, 'file')}. Go ahead and write it.`]
    const describe = (one: Similar): string[] => [
      `  ${one.file.path}:${one.startLine}-${one.endLine}  ${one.name}  (${likenessOf(one)})`,
      `    ${linesOf(one.file)[one.startLine - 1]?.trim().slice(0, 160)}`,
    ]
    const opening = found.some(({ byCode }) => byCode > 0)
      ? 'This exists already. Call it, or give it a parameter, instead of writing it again.'
      : 'These have a similar name. Read them before you write another.'
    return [opening, ...found.flatMap(describe)]
  })
}

function likenessOf({ byCode }: Similar): string {
  if (byCode === 0) return 'a similar name'
  return byCode >= SAME_CODE ? 'the same code' : `${formatPercent(byCode)} of the code`
}

/** In the language of the given file. For a folder, it is the commonest there in which the code parses. */
async function factsOfSnippet(
  code: string,
  path: string,
  files: ScoredFile[],
): Promise<ReviewFacts | undefined> {
  const byCount = [...groupBy(files, (file) => extensionOf(file.path)).values()].sort(
    (a, b) => b.length - a.length,
  )
  const paths = dialectOf(path) ? [path] : byCount.map(([first]) => first.path)
  let fallback: ReviewFacts | undefined
  for (const dialect of paths.flatMap((each) => dialectOf(each) ?? [])) {
    const measure = await measureText(withoutIndent(code), dialect, limit('parseMs'))
    if (measure && !measure.partlyParsed) return measure.facts.review
    fallback ??= measure?.facts.review
  }
  return fallback
}

/** A method is quoted with the indent of its class. */
const withoutIndent = (code: string): string =>
  code.replace(new RegExp(`^${/^[ \t]*(?=\S)/m.exec(code)?.[0]}`, 'gm'), '')
