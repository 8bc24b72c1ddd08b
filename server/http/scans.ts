import { Hono } from 'hono'
import * as z from 'zod'
import { filtersShape, flag } from '../../core/input/schemas.ts'
import type { Db } from '../../db/database.ts'
import { deleteScan } from '../../db/deletion.ts'
import { getScan, scansOfRepo } from '../../db/scans.ts'
import { facetsOf } from '../app/facets.ts'
import { readOverview } from '../app/overview.ts'
import { readScan } from '../app/stored-scan.ts'
import { shownTrajectory } from '../app/trajectory.ts'
import { FILE_FORMATS, render } from '../formats/render.ts'
import { SCAN_LIST_NAMES } from '../formats/scan-lists.ts'
import { idParam, notFound, oneOf, scanIds, stretchQuery, valid } from './validation.ts'

const MEDIA_TYPES = { csv: 'text/csv', json: 'application/json', html: 'text/html' }

const exportQuery = z.object({
  scans: scanIds,
  format: oneOf(FILE_FORMATS).default('csv'),
  list: oneOf(SCAN_LIST_NAMES).default('samples'),
  bom: flag.default(false),
  ...stretchQuery,
  ...filtersShape,
})

/** Reading stored scans: one, several side by side, or as a file. */
export const scanRoutes = (db: Db) =>
  new Hono()
    .get('/scans/:id', idParam, valid('query', z.object(filtersShape)), (c) => {
      const filters = c.req.valid('query')
      return c.json(
        readScan(db, c.req.valid('param').id, (stored) => ({
          scan: stored.scan,
          filters,
          trajectory: shownTrajectory(stored, filters),
          facets: facetsOf(stored),
          siblings: scansOfRepo(db, stored.scan.repo.id),
        })),
      )
    })
    .delete('/scans/:id', idParam, (c) => {
      const { id } = c.req.valid('param')
      if (!deleteScan(db, id)) throw notFound(`scan ${id}`)
      return c.json({ id })
    })
    .get('/comparison', valid('query', z.object({ scans: scanIds, ...filtersShape })), (c) => {
      const { scans, ...filters } = c.req.valid('query')
      return c.json(scans.map((id) => readOverview(db, id, filters)))
    })
    .get('/export', valid('query', exportQuery), (c) => {
      const { scans, format, list, bom, from, to, latest, ...filters } = c.req.valid('query')
      const [onlyId = 0] = scans
      const subject =
        scans.length === 1 ? getScan(db, onlyId).repo.name.replace(/[^\w.-]+/g, '-') : 'comparison'
      const fileName = `slopeline-${subject}${format === 'csv' ? `-${list}` : ''}.${format}`
      const stretch = { from, to, latest }
      return c.body(render(db, { scanIds: scans, filters, format, list, bom, stretch }), 200, {
        'Content-Type': `${MEDIA_TYPES[format]}; charset=utf-8`,
        'Content-Disposition': `attachment; filename="${fileName}"`,
      })
    })
