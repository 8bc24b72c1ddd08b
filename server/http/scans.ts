import { Hono } from 'hono'
import { flag } from '../../core/input/schemas.ts'
import type { Db } from '../../db/database.ts'
import { getScan } from '../../db/scans.ts'
import { readComparison } from '../app/comparison.ts'
import { readSkill } from '../app/skill.ts'
import { readScanPage } from '../app/trajectory.ts'
import { FILE_FORMATS, render } from '../formats/export.ts'
import { SCAN_LIST_NAMES } from '../formats/scan-lists.ts'
import { download } from './download.ts'
import { compared, idParam, oneOf, scanIds, stretchQuery, withFilters } from './validation.ts'

const exportQuery = withFilters({
  scans: scanIds,
  format: oneOf(FILE_FORMATS).default('csv'),
  list: oneOf(SCAN_LIST_NAMES).default('samples'),
  bom: flag.default(false),
  ...stretchQuery,
})

/** Reading stored scans: one, several side by side, or as a file. */
export const scanRoutes = (db: Db) =>
  new Hono()
    .get('/scans/:id', idParam, withFilters({ alerts: flag.default(true) }), (c) =>
      c.json(readScanPage(db, c.req.valid('param').id, c.req.valid('query'))),
    )
    .get('/comparison', compared, (c) => c.json(readComparison(db, c.req.valid('query')).scans))
    .get('/comparison/summary', compared, (c) => c.json(readComparison(db, c.req.valid('query'))))
    .get('/export', exportQuery, (c) => {
      const { scans, format, list, bom, from, to, latest, ...filters } = c.req.valid('query')
      const [onlyId = 0] = scans
      const subject =
        scans.length === 1 ? getScan(db, onlyId).repo.name.replace(/[^\w.-]+/g, '-') : 'comparison'
      const text = render(db, { scanIds: scans, filters, format, list, bom, stretch: { from, to, latest } })
      return download(
        c,
        text,
        [
          'slopeline',
          subject,
          ...(format === 'csv' ? [list] : []),
          ...(filters.ruler === 'review' ? ['review'] : []),
        ].join('-'),
        format === 'markdown' ? 'md' : format,
      )
    })
    .get('/skill', compared, (c) => download(c, readSkill(db, c.req.valid('query')), 'SKILL', 'md'))
