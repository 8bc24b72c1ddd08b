import { Hono } from 'hono'
import * as z from 'zod'
import { flag } from '../../core/input/schemas.ts'
import type { Db } from '../../db/database.ts'
import { FIRST_VERDICTS, pageOf } from '../app/comparison-page.ts'
import { readComparison } from '../app/comparison.ts'
import { readSkill } from '../app/skill.ts'
import { readScanPage } from '../app/trajectory.ts'
import { FILE_FORMATS, render } from '../formats/export.ts'
import { SCAN_LIST_NAMES, STUDY_LIST_NAMES } from '../formats/list-names.ts'
import { renderStudy } from '../formats/study.ts'
import { download, downloadName } from './download.ts'
import { compared, idParam, oneOf, scanIds, stretchQuery, withFilters } from './validation.ts'

const exportQuery = withFilters({
  scans: scanIds,
  format: oneOf(FILE_FORMATS).default('csv'),
  list: oneOf(SCAN_LIST_NAMES).default('samples'),
  bom: flag.default(false),
  view: z.string().optional(),
  ...stretchQuery,
})

const studyQuery = withFilters({
  scans: scanIds,
  format: oneOf(['csv', 'json', 'markdown', 'latex']).default('csv'),
  list: oneOf(STUDY_LIST_NAMES).optional(),
  bom: flag.default(false),
})

/** Reading stored scans: one, several side by side, or as a file. */
export const scanRoutes = (db: Db) =>
  new Hono()
    .get('/scans/:id', idParam, withFilters({ alerts: flag.default(true) }), (c) =>
      c.json(readScanPage(db, c.req.valid('param').id, c.req.valid('query'))),
    )
    .get('/comparison', compared, (c) => c.json(readComparison(db, c.req.valid('query')).scans))
    .get('/comparison/summary', withFilters({ scans: scanIds, allVerdicts: flag.default(false) }), (c) => {
      const { scans, allVerdicts, ...filters } = c.req.valid('query')
      const comparison = readComparison(db, { scanIds: scans, filters })
      return c.json(pageOf(comparison, allVerdicts ? Infinity : FIRST_VERDICTS))
    })
    .get('/export', exportQuery, (c) => {
      const { scans, format, list, bom, from, to, latest, view, ...filters } = c.req.valid('query')
      const text = render(db, {
        scanIds: scans,
        filters,
        format,
        list,
        bom,
        view,
        stretch: { from, to, latest },
      })
      const name = downloadName(db, { scanIds: scans, filters }, format === 'csv' ? [list] : [])
      return download(c, text, name, format)
    })
    .get('/study', studyQuery, (c) => {
      const { scans, format, list, bom, ...filters } = c.req.valid('query')
      const selection = { scanIds: scans, filters }
      const text = renderStudy(readComparison(db, selection), { format, list, bom })
      return download(c, text, downloadName(db, selection, [list ?? 'study']), format)
    })
    .get('/skill', compared, (c) => download(c, readSkill(db, c.req.valid('query')), 'SKILL', 'markdown'))
