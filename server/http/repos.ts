import { Hono } from 'hono'
import * as z from 'zod'
import { rulerSchema } from '../../core/input/schemas.ts'
import { groupBy } from '../../core/model/collections.ts'
import { NO_FILTERS } from '../../core/select/filters.ts'
import { read, type Db } from '../../db/database.ts'
import { deleteCache, deleteRepo, deleteScan } from '../../db/deletion.ts'
import { listInterrupted, listScans } from '../../db/scans.ts'
import type { JobQueue } from '../app/job-queue.ts'
import { listCachedOnly, readStoreVersion } from '../app/stored-repos.ts'
import { readOverview } from '../app/trajectory.ts'
import { idParam, notFound, valid } from './validation.ts'

/** Listing and deleting what is stored. */
export const repoRoutes = (db: Db, queue: JobQueue) =>
  new Hono()
    .get('/repos', valid('query', z.object({ ruler: rulerSchema })), (c) => {
      const view = { ...NO_FILTERS, ...c.req.valid('query') }
      const overviews = read(db, () => listScans(db).map(({ id }) => readOverview(db, id, view)))
      return c.json(
        Array.from(groupBy(overviews, ({ repo }) => repo.id).values(), (scans) => ({
          ...scans[0].repo,
          scans,
        })),
      )
    })
    .delete('/repos/:id', idParam, (c) => {
      const { id } = c.req.valid('param')
      if (!deleteRepo(db, id)) throw notFound(`repository ${id}`)
      queue.dropDeleted()
      return c.json({ id })
    })
    .delete('/scans/:id', idParam, (c) => {
      const { id } = c.req.valid('param')
      if (!deleteScan(db, id)) throw notFound(`scan ${id}`)
      queue.dropDeleted()
      return c.json({ id })
    })
    .get('/cached', (c) => c.json(listCachedOnly(db)))
    .delete('/cached/:id', idParam, (c) => {
      const { id } = c.req.valid('param')
      if (!deleteCache(db, id)) throw notFound(`repository ${id}`)
      queue.dropDeleted()
      return c.json({ id })
    })
    .get('/store-version', (c) => c.json({ version: readStoreVersion(db) }))
    .get('/interrupted', (c) => c.json(listInterrupted(db)))
