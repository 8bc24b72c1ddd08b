import { Hono } from 'hono'
import { groupBy } from '../../core/model/collections.ts'
import { read, type Db } from '../../db/database.ts'
import { deleteRepo } from '../../db/deletion.ts'
import { listInterrupted, listScans } from '../../db/scans.ts'
import type { JobQueue } from '../app/job-queue.ts'
import { readOverview } from '../app/trajectory.ts'
import { idParam, notFound } from './validation.ts'

export const repoRoutes = (db: Db, queue: JobQueue) =>
  new Hono()
    .get('/repos', (c) => {
      const overviews = read(db, () => listScans(db).map(({ id }) => readOverview(db, id)))
      return c.json(
        Array.from(groupBy(overviews, ({ repo }) => repo.id).values(), (scans) => ({
          ...scans[0].repo,
          scans,
        })),
      )
    })
    .delete('/repos/:id', idParam, (c) => {
      const { id } = c.req.valid('param')
      const source = deleteRepo(db, id)
      if (source === undefined) throw notFound(`repository ${id}`)
      queue.forget(source)
      return c.json({ id })
    })
    .get('/interrupted', (c) => c.json(listInterrupted(db)))
