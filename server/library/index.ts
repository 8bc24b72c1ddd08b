/** All that the package exports. Both functions reject with an Error that has a `code`, and the next step as its `hint`. */
import { listingOf } from '../../core/analysis/changes/listing.ts'
import { dialectOf, engineOf, LANGUAGES } from '../../core/facts/languages/index.ts'
import { decodeSource } from '../../core/facts/syntax/text.ts'
import { checked, settingsSchema, viewSchema } from '../../core/input/schemas.ts'
import { recordOf } from '../../core/model/collections.ts'
import { sumCounts } from '../../core/model/counts.ts'
import { AppError } from '../../core/model/errors.ts'
import type { Contents } from '../../core/model/files.ts'
import { pickRuler, RULERS, suitedRuler } from '../../core/rulers/index.ts'
import { RATIO_IDS, scoresOf } from '../../core/rulers/metrics/index.ts'
import { openDatabase } from '../../db/database.ts'
import { JobQueue } from '../app/job-queue.ts'
import { readScanView } from '../app/trajectory.ts'
import { scanRecord } from '../formats/export.ts'
import { FILE_LISTS } from '../formats/inspect-lists.ts'
import { recordsOf } from '../formats/list.ts'
import { measureText } from '../jobs/parser/parser.ts'
import { cancelled } from '../jobs/watcher.ts'
import { sourceFor } from '../sources/folders/checkpoints.ts'
import { limit, overLimit } from '../system/limits.ts'
import { databasePath } from '../system/paths.ts'
import type {
  CheckpointOptions,
  CheckpointResult,
  FileOptions,
  FileScore,
  ScanOptions,
  ScanResult,
} from './types.ts'

export type * from './types.ts'

const HINT = 'The type ScanOptions lists the options.'

/** Scans a repository, given as a path or a URL, and gives what `slopeline scan --format json` does. */
export function scan(source: string, options: CheckpointOptions): Promise<CheckpointResult>
export function scan(source: string, options?: ScanOptions): Promise<ScanResult>
export async function scan(
  source: string,
  options: ScanOptions = {},
): Promise<ScanResult | CheckpointResult> {
  const { db: path, signal, filters = {}, ruler, ...settings } = options
  const chosen = checked(settingsSchema, settings, HINT)
  const request = [sourceFor(source, chosen), chosen] as const
  const checkedFilters = checked(viewSchema, { ...filters, ruler }, HINT)
  signal?.throwIfAborted()
  const db = openDatabase(databasePath(path))
  const queue = new JobQueue(db.name, 1)
  const cancel = (): void => queue.cancelAll()
  signal?.addEventListener('abort', cancel)
  try {
    const { outcome, problem } = await queue.start(...request).finished
    signal?.throwIfAborted()
    if (outcome) return scanRecord(readScanView(db, outcome.scanId, checkedFilters)) as ScanResult
    throw problem ? new AppError(problem.code, problem.message, problem) : cancelled()
  } finally {
    signal?.removeEventListener('abort', cancel)
    await queue.close()
    db.close()
  }
}

/** Scores one file as a scan would. The path only tells its language: it is taken for product code, and nothing is read or stored. */
export async function scoreFile(
  path: string,
  content: string | Uint8Array,
  options: FileOptions = {},
): Promise<FileScore> {
  const { ruler: choice } = checked(
    viewSchema,
    { ruler: options.ruler },
    'The type FileOptions lists the options.',
  )
  const dialect = dialectOf(path)
  const text = decodeSource(Buffer.from(content))
  if (!dialect || text === null) {
    throw new AppError('unsupported-language', `${path} is not source code that Slopeline scores.`, {
      hint: `Give a text file in one of: ${LANGUAGES.map(({ name }) => name).join(', ')}.`,
    })
  }
  const measure = await measureText(text, dialect, limit('parseMs'))
  if (!measure) throw overLimit('parseMs')
  const language = dialect.language.id
  const contents: Contents = {
    files: [{ ...measure, path, language, isTest: false, role: 'product', blob: '', measureId: 0 }],
    skipped: [],
  }
  const ruler = RULERS[pickRuler(choice, undefined, () => suitedRuler(contents))]
  const listing = listingOf(contents, { ruler, blobFactsOf: () => measure.facts })
  const [file] = recordsOf(FILE_LISTS.files(listing))
  delete file?.is_test
  delete file?.role
  const lists = recordOf(['functions', 'findings', 'clones'], (name) => recordsOf(FILE_LISTS[name](listing)))
  const scores = scoresOf(sumCounts(listing.files.map(({ counts }) => counts)), ruler.metrics)
  const ratios = recordOf(RATIO_IDS, (id) => scores[id])
  return {
    ...file,
    engine: engineOf([language]),
    ruler: ruler.id,
    ...ratios,
    ...lists,
  } as unknown as FileScore
}
