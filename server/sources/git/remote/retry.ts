/** When to ask a busy server again. */

const BUSY_STATUSES = [429, 502, 503, 504]
/** The pauses before each new try, where the server names none. */
const PAUSES_MS = [500, 2000, 5000]
const MAX_TOTAL_PAUSE_MS = 60_000

/** The pause that a Retry-After header asks for, which is in seconds or a date. */
export function pauseAskedBy(retryAfter: string): number | undefined {
  if (/^\d+$/.test(retryAfter)) return Number(retryAfter) * 1000
  const date = retryAfter.endsWith('GMT') ? Date.parse(retryAfter) : NaN
  return Number.isNaN(date) ? undefined : Math.max(date - Date.now(), 0)
}

/** Undefined when it is time to give up. A server is never asked sooner than it allows. */
export function nextPause(
  status: number,
  askedMs: number | undefined,
  earlier: number[],
): number | undefined {
  const standard = PAUSES_MS[earlier.length]
  if (standard === undefined || !BUSY_STATUSES.includes(status)) return undefined
  const pause = askedMs ?? standard
  return earlier.reduce((sum, each) => sum + each, pause) <= MAX_TOTAL_PAUSE_MS ? pause : undefined
}
