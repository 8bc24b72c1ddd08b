import { tallyMarks } from '../../core/analysis/agents/incoming.ts'
import { MARKS_VERSION } from '../../core/analysis/agents/known-agents.ts'
import { WEEKS } from '../../core/analysis/trajectory/weeks.ts'
import { engineOf } from '../../core/facts/languages/index.ts'
import { AppError } from '../../core/model/errors.ts'
import type { Contents } from '../../core/model/files.ts'
import { takenByPaper } from '../../core/rulers/paper-files.ts'
import { RULER_IDS, type Settings } from '../../core/select/settings.ts'
import { asFinished, beginScan, finishScan, type ScoredHistory } from '../../db/scans.ts'
import { ledgerKeyOf } from '../jobs/ledger-key.ts'
import type { JobContext } from '../jobs/running.ts'
import { scoreFolders } from '../jobs/score-folders.ts'
import { languagesIn, partialFacts } from '../jobs/score-history.ts'
import { findCheckpoints } from '../sources/folders/checkpoints.ts'
import type { Source } from '../sources/git/source.ts'
import { prepare } from './read-scan.ts'
import type { ScanOutcome } from './run-scan.ts'
import { openScan } from './stored-scan.ts'

const NEEDING_COMMITS = ['ref', 'since', 'until', 'agentsSince'] as const

/** Every checkpoint is a sample. It has no commit and no date, and its subject is its folder. */
export async function runCheckpoints(
  job: JobContext,
  { location }: Source,
  settings: Settings,
  glob: string,
): Promise<ScanOutcome> {
  const { db, lease, watcher } = job
  const misfit = NEEDING_COMMITS.find((name) => settings[name])
  if (misfit)
    throw new AppError(
      'bad-input',
      `"${misfit}" cannot go with checkpoints, which have no commits or dates.`,
      {
        hint: 'Leave it out, and choose the checkpoints by their glob.',
      },
    )
  const { checkpoints, links } = findCheckpoints(location, glob)
  const runningId = beginScan(db, lease, {
    settings,
    head: '',
    refName: 'checkpoints',
    scannedAtMs: Date.now(),
  })
  const scored = await scoreFolders(job, location, checkpoints, settings)
  const frames = checkpoints.map((subject, position) => ({
    commit: '',
    committedAtMs: 0,
    subject,
    commits: null,
    marks: null,
    ...(scored.contents[position] as Contents),
  }))
  const languages = languagesIn(frames)
  const { folder: configPrefix, ...config } = scored.policy.config
  const result: ScoredHistory = {
    engine: engineOf(languages),
    facts: {
      sourceCommits: 0,
      firstCommit: '',
      ruler: ledgerKeyOf(settings, scored.policy),
      rulers: [...RULER_IDS],
      agents: { ...tallyMarks([]), arrival: null },
      marksVersion: MARKS_VERSION,
      cutAtMs: null,
      weeksEndMs: 0,
      firstKnownWeek: WEEKS,
      ...partialFacts(frames.flatMap((frame) => takenByPaper(frame).skipped)),
      unmatchedGlobs: scored.unmatchedGlobs,
      links: [...links, ...scored.links],
      config,
      configPrefix,
      languages,
    },
    frames,
    parts: {},
    marksByCommit: new Map(),
    weekChanges: [],
  }
  const opened = openScan(db, asFinished(db, runningId, result), result)
  prepare(opened)
  watcher.commit?.()
  return {
    scanId: finishScan(db, runningId, result, opened.derived),
    parsed: scored.parsed,
    wasUpToDate: false,
  }
}
