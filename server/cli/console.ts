/** Data goes to stdout. Progress, warnings and errors go to stderr. */
import { fstatSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { AppError, messageOf, type Notice } from '../../core/model/errors.ts'
import { printable, printableLines } from '../../core/model/printable.ts'
import { describeProgress, shareDone, type Progress } from '../../core/model/progress.ts'
import { throttled, UNWATCHED, type Watcher } from '../jobs/watcher.ts'
import { absolutePath } from '../system/paths.ts'

export const TRIGGER_FIRED = 1
export const COULD_NOT_RUN = 2
const BAR_WIDTH = 20
const CLEAR_LINE = '\r\u001b[2K'

export function emit(data: string, file: string | undefined): void {
  clearProgress()
  const path = file === undefined || file === '-' ? undefined : absolutePath(file)
  try {
    if (path) mkdirSync(dirname(path), { recursive: true })
    // Node's stream for a redirected stdout takes a short write, as on a full disk, for a whole one.
    if (path ?? fstatSync(process.stdout.fd).isFile()) writeFileSync(path ?? process.stdout.fd, data)
    else process.stdout.write(process.stdout.isTTY ? printableLines(data) : data)
  } catch (cause) {
    throw unwritable(cause, path && file)
  }
}

export const unwritable = (cause: unknown, file = 'The output'): AppError =>
  new AppError('bad-input', `${file} cannot be written: ${messageOf(cause)}.`, {
    hint: 'Make room on its disk, or choose another file with --output. What was scored is kept, so the next run is quick.',
    cause,
  })

export function tell(label: 'error' | 'warning' | 'note', { message, hint }: Notice, source?: string): void {
  clearProgress()
  process.stderr.write(
    `${label}: ${printable(source ? `${source}: ${message}` : message)}\n  ${printable(hint)}\n`,
  )
}

/** Redraws one line, and only on a terminal. */
export function showProgress(label: string, progress: Progress, share = shareDone(progress)): void {
  if (!process.stderr.isTTY) return
  const bar = '█'.repeat(Math.round((share ?? 0) * BAR_WIDTH)).padEnd(BAR_WIDTH, '░')
  const line = `${bar} ${printable(label)} · ${describeProgress(progress)}`
  process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1))
}

/** Follows work that runs in this thread, and that only ending the process can stop. */
export const progressWatcher = (label: string): Watcher => ({
  ...UNWATCHED,
  report: throttled((progress) => showProgress(label, progress)),
})

function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE)
}
