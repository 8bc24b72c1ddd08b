import { unique } from '../../core/model/collections.ts'
import { AppError, type ErrorCode, type Failure } from '../../core/model/errors.ts'
import { openDatabase } from '../../db/database.ts'
import { JobQueue } from '../app/job-queue.ts'
import { readSkill } from '../app/skill.ts'
import { recentRepositories } from '../sources/github-user.ts'
import { requestsOf, rowsOf } from '../sources/list/study-list.ts'
import { databasePath } from '../system/paths.ts'
import { scanAll, tellWarnings } from './batch.ts'
import { COULD_NOT_RUN, emit, tell } from './console.ts'
import { filtersOf, settingsOf, type SharedFlags } from './options.ts'

export interface SkillFlags extends SharedFlags {
  githubUser?: string
  output?: string
}

const JOBS = 2
const NOTHING_TO_SCORE: ErrorCode[] = ['no-commits', 'no-source', 'unsupported-language']

export async function skill(given: string[], flags: SkillFlags): Promise<void> {
  const [settings, filters] = [settingsOf(flags), filtersOf(flags)]
  const found = flags.githubUser === undefined ? [] : await recentRepositories(flags.githubUser)
  if (given.length + found.length === 0) {
    throw new AppError('bad-input', 'No repository was given.', {
      hint: 'Name one, as in `slopeline skill .`, or a user with --github-user.',
    })
  }
  const { requests, failures } = requestsOf(rowsOf([...given, ...found]), settings)
  // A user's latest repositories may well be in other languages. Those that were named must all work.
  const named = new Set(requestsOf(rowsOf(given), settings).requests.map(({ source }) => source.identity))
  const report = (failure: Failure): void => {
    const isExpected = !named.has(failure.source) && NOTHING_TO_SCORE.includes(failure.code)
    tell(isExpected ? 'warning' : 'error', failure, failure.source)
    if (!isExpected) process.exitCode = COULD_NOT_RUN
  }
  failures.forEach(report)
  const db = openDatabase(databasePath(flags.db))
  try {
    const jobs = await scanAll(new JobQueue(db.name, JOBS), requests, JOBS, report)
    const scanIds = unique(jobs.flatMap(({ outcome }) => outcome?.scanId ?? []))
    if (scanIds.length === 0) {
      throw new AppError('no-source', 'No repository could be scored, so no skill was written.', {
        hint: 'See the messages above, or name other repositories.',
      })
    }
    tellWarnings(db, scanIds, { ...filters, ruler: 'review' })
    emit(readSkill(db, { scanIds, filters }), flags.output)
  } finally {
    db.close()
  }
}
