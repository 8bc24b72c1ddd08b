import { UNSPECIFIED } from '../../core/analysis/ledger/stretch.ts'
import { NO_FILTERS } from '../../core/select/filters.ts'
import { openDatabase } from '../../db/database.ts'
import { takeLease } from '../../db/leases.ts'
import { viewWithCommits } from '../../server/app/ledger.ts'
import { runLedger } from '../../server/app/run-ledger.ts'
import { withLease } from '../../server/jobs/running.ts'
import { parseSource } from '../../server/sources/git/source.ts'
import { functionWithCc, plainLines } from './code.ts'
import { createRepo, git } from './repo.ts'
import { scan } from './scan.ts'
import { newDb } from './slopeline.ts'

export const BY_CLAUDE = '\n\nCo-Authored-By: Claude <noreply@anthropic.com>'
const WHOLE = { ...UNSPECIFIED, latest: 1e6 }

/** Scans in this process, then scores a stretch. Gives the scan with the ledger's rows and outcome. */
export async function ledger(
  repo,
  { db = openDatabase(newDb()), stretch = WHOLE, onLedger = () => undefined, ...options } = {},
) {
  const scanned = await scan(repo, { db, ...options })
  const request = { scanId: scanned.scanId, stretch: { ...UNSPECIFIED, ...stretch } }
  const watcher = { signal: new AbortController().signal, report: onLedger }
  const outcome = await withLease({ db, lease: takeLease(db, scanned.scan.repo), watcher }, (job) =>
    runLedger(job, parseSource(repo.path), request, {}),
  )
  const { commits } = viewWithCommits(
    db,
    scanned.scanId,
    { ...NO_FILTERS, ...options.filters },
    request.stretch,
  )
  return { ...scanned, db, outcome, rows: commits }
}

/** A long straight history, written in one go: a commit a day from 1 January 2024. */
export function longRepo(commits) {
  const repo = createRepo()
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`
  const stream = commits.map(({ files, subject = 'Change', author = 'Test <test@example.org>' }, day) => {
    const stamp = `${author} ${Date.UTC(2024, 0, day + 1, 12) / 1000} +0000`
    const edits = Object.entries(files).map(([path, text]) =>
      text === null ? `D ${path}\n` : `M 100644 inline ${path}\n${data(text)}`,
    )
    return `commit refs/heads/main\nauthor ${stamp}\ncommitter ${stamp}\n${data(subject)}${edits.join('')}`
  })
  git(repo.path, ['fast-import', '--quiet'], { input: stream.join('\n') })
  repo.git('reset', '--quiet', '--hard')
  return { ...repo, commits: repo.git('rev-list', '--reverse', 'main').split('\n') }
}

export const BAD_POSITION = 120

/** 200 harmless commits, agent-marked from the 100th on, and among them one that tangles `route`. */
export function haystack() {
  const harmless = Array.from({ length: 200 }, (_, index) => ({
    subject: `Add part ${index}${index >= 100 ? BY_CLAUDE : ''}`,
    files: { [`part_${index}.py`]: plainLines(20) + functionWithCc(`part_${index}`, 3) },
  }))
  harmless[0].files['app.py'] = functionWithCc('route', 4)
  const bad = { subject: 'Handle every case', files: { 'app.py': functionWithCc('route', 16) } }
  return longRepo(harmless.toSpliced(BAD_POSITION, 0, bad))
}
