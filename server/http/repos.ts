import { Hono } from 'hono'
import * as z from 'zod'
import { closedObject, rulerSchema } from '../../core/input/schemas.ts'
import { type Db } from '../../db/database.ts'
import { deleteCache, deleteRepo, deleteScan } from '../../db/deletion.ts'
import { updateNotes } from '../../db/notes.ts'
import { getScan, listInterrupted } from '../../db/scans.ts'
import { listBriefly, listLabels, listRepos } from '../app/listed-scan.ts'
import { listCachedOnly } from '../app/stored-repos.ts'
import { idParam, notFound, valid } from './validation.ts'

const notesBody = closedObject({
  group: z
    .string('must be text, or null for none')
    .trim()
    .max(100, 'is too long')
    .transform((name) => name || null)
    .nullable()
    .exactOptional(),
  isKeptFresh: z.boolean('must be true or false').exactOptional(),
  seenHead: z.string('must be a commit').max(64, 'is too long').exactOptional(),
})

/** Listing, annotating and deleting what is stored. */
export const repoRoutes = (db: Db) =>
  new Hono()
    .get('/repos', valid('query', z.object({ ruler: rulerSchema })), (c) =>
      c.json(listRepos(db, c.req.valid('query'))),
    )
    .get('/overviews', (c) => c.json(listBriefly(db)))
    .get('/labels', (c) => c.json(listLabels(db)))
    .delete('/repos/:id', idParam, (c) => {
      const { id } = c.req.valid('param')
      if (!deleteRepo(db, id)) throw notFound(`repository ${id}`)
      return c.json({ id })
    })
    .delete('/scans/:id', idParam, (c) => {
      const { id } = c.req.valid('param')
      if (!deleteScan(db, id)) throw notFound(`scan ${id}`)
      return c.json({ id })
    })
    .patch('/scans/:id', idParam, valid('json', notesBody), (c) => {
      const scan = getScan(db, c.req.valid('param').id)
      const { seenHead, ...notes } = c.req.valid('json')
      return c.json(updateNotes(db, scan, { ...notes, ...(seenHead && { seenHead, seenAtMs: Date.now() }) }))
    })
    .get('/cached', (c) => c.json(listCachedOnly(db)))
    .delete('/cached/:id', idParam, (c) => {
      const { id } = c.req.valid('param')
      if (!deleteCache(db, id)) throw notFound(`repository ${id}`)
      return c.json({ id })
    })
    .get('/interrupted', (c) => c.json(listInterrupted(db)))
