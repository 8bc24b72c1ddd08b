/** The ends of a range: a date, a date and time, or a length of time counted back from the head commit. */

export const DAY_MS = 86_400_000

/** As `since`: from where steady use of coding agents began. It takes the history to tell when that was. */
export const SINCE_AGENTS = 'agents'

const LENGTH = /^([1-9]\d{0,3})([dwmy])$/
const DATE = /^(\d{4})(?:-(\d\d)(?:-(\d\d))?)?$/
const DATE_AND_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?$/i

/** The first and last instant that a bound covers: `2024` is a whole year. Dates with no zone are UTC. */
export function parseBound(text: string, headMs: number): { startMs: number; endMs: number } | undefined {
  const [, year, month, day] = DATE.exec(text) ?? []
  if (year) return calendarPeriod(year, month, day)
  const instant = countBack(text, headMs) ?? instantOf(text)
  return instant === undefined ? undefined : { startMs: instant, endMs: instant }
}

export function rangeOf(
  since: string | null,
  until: string | null,
  headMs: number,
): { fromMs: number; toMs: number } {
  return {
    fromMs: parseBound(since ?? '', headMs)?.startMs ?? -Infinity,
    toMs: parseBound(until ?? '', headMs)?.endMs ?? Infinity,
  }
}

function calendarPeriod(
  year: string,
  month?: string,
  day?: string,
): { startMs: number; endMs: number } | undefined {
  const first = `${year}-${month ?? '01'}-${day ?? '01'}`
  if (!isRealDay(first)) return undefined
  const startMs = Date.parse(first)
  const nextMs = day ? startMs + DAY_MS : addMonths(startMs, month ? 1 : 12)
  return { startMs, endMs: nextMs - 1 }
}

function instantOf(text: string): number | undefined {
  const [, day = '', time = '', zone = 'Z'] = DATE_AND_TIME.exec(text) ?? []
  const instant = Date.parse(`${day}T${time}${zone}`)
  return isRealDay(day) && !Number.isNaN(instant) ? instant : undefined
}

function countBack(text: string, headMs: number): number | undefined {
  const [, count, unit] = LENGTH.exec(text) ?? []
  if (!unit) return undefined
  if (unit === 'd' || unit === 'w') return headMs - Number(count) * (unit === 'w' ? 7 : 1) * DAY_MS
  return addMonths(headMs, -Number(count) * (unit === 'y' ? 12 : 1))
}

/** A month before 31 March is the last day of February. */
function addMonths(ms: number, months: number): number {
  const date = new Date(ms)
  const day = date.getUTCDate()
  const movedMs = date.setUTCMonth(date.getUTCMonth() + months)
  return date.getUTCDate() === day ? movedMs : date.setUTCDate(0)
}

// `Date` would read the 30th of February as a day in March.
const isRealDay = (day: string): boolean =>
  !Number.isNaN(Date.parse(day)) && new Date(day).toISOString().startsWith(day)
