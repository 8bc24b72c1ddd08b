import type { Context } from 'hono'
import { describeFilters } from '../../core/select/filters.ts'
import { describeSettings } from '../../core/select/settings.ts'
import { labelsOf } from '../../core/text/comparison.ts'
import type { Db } from '../../db/database.ts'
import { getScan } from '../../db/scans.ts'
import type { ScanSelection } from '../app/read-scan.ts'

const FILE_TYPES = {
  csv: { media: 'text/csv', extension: 'csv' },
  json: { media: 'application/json', extension: 'json' },
  html: { media: 'text/html', extension: 'html' },
  markdown: { media: 'text/markdown', extension: 'md' },
  latex: { media: 'text/x-tex', extension: 'tex' },
}

export const download = (c: Context, text: string, name: string, format: keyof typeof FILE_TYPES) =>
  c.body(text, 200, {
    'Content-Type': `${FILE_TYPES[format].media}; charset=utf-8`,
    'Content-Disposition': `attachment; filename="${name}.${FILE_TYPES[format].extension}"`,
  })

const MOST_NAMED = 3

/** Two downloads that show different things have different names. */
export function downloadName(db: Db, { scanIds, filters }: ScanSelection, content: string[]): string {
  const scans = scanIds.map((id) => getScan(db, id))
  const [only] = scans
  const subject =
    only && scans.length === 1
      ? [only.repo.name, only.settings.ref, ...describeSettings(only.settings)]
      : ['comparison', ...(scans.length > MOST_NAMED ? [`of ${scans.length}`] : labelsOf(scans))]
  const words = [
    'slopeline',
    ...subject,
    ...content,
    filters.ruler === 'review' && 'review',
    ...describeFilters(filters),
  ]
  return words
    .filter(Boolean)
    .join('-')
    .replace(/[^\w.]+/g, '-')
    .replace(/-$/, '')
    .slice(0, 200)
}
