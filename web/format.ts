import { isoDate } from '../core/format.ts'

const MINUTE_MS = 60_000
const relative = new Intl.RelativeTimeFormat('en', { numeric: 'auto' })

export function timeAgo(ms: number): string {
  const minutes = Math.floor((Date.now() - ms) / MINUTE_MS)
  const [hours, days] = [Math.floor(minutes / 60), Math.floor(minutes / 60 / 24)]
  if (days > 30) return isoDate(ms)
  if (days > 0) return relative.format(-days, 'day')
  if (hours > 0) return relative.format(-hours, 'hour')
  return minutes > 0 ? relative.format(-minutes, 'minute') : 'just now'
}
