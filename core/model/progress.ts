import { formatCount } from './format.ts'

const PHASES = {
  queued: 'Waiting for its turn',
  opening: 'Opening the repository',
  downloading: 'Downloading',
  indexing: 'Indexing objects',
  history: 'Walking commits',
  sampling: 'Listing samples',
  scoring: 'Scoring files',
  ledger: 'Scoring commits',
  churn: 'Following edits',
  causes: 'Finding commits',
  saving: 'Finding trends and alerts',
}

export interface Progress {
  phase: keyof typeof PHASES
  /** Bytes while downloading; otherwise objects, commits, samples or files. */
  done?: number
  total?: number
}

export function describeProgress({ phase, done, total }: Progress): string {
  if (done === undefined) return PHASES[phase]
  if (phase === 'downloading') return `${PHASES[phase]}: ${(done / 1e6).toFixed(1)} MB`
  return `${PHASES[phase]}: ${formatCount(done)}${total === undefined ? '' : ` of ${formatCount(total)}`}`
}

/** How far the phase has come, from 0 to 1, where that is known. */
export const shareDone = ({ done, total }: Progress): number | undefined =>
  total ? (done ?? 0) / total : undefined
