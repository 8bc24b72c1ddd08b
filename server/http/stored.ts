import { Hono } from 'hono'
import type { Db } from '../../db/database.ts'
import { readRanking } from '../app/ranking/ranking.ts'
import { evidenceRoutes } from './evidence.ts'
import { ledgerRoutes } from './ledger.ts'
import { repoRoutes } from './repos.ts'
import { scanRoutes } from './scans.ts'
import { compared } from './validation.ts'

/** The routes whose work grows with what is stored. They need only the database, so a worker can answer them. */
export const storedRoutes = (db: Db) =>
  new Hono()
    .route('/', repoRoutes(db))
    .route('/', scanRoutes(db))
    .route('/', evidenceRoutes(db))
    .route('/', ledgerRoutes(db))
    .get('/ranking', compared, (c) => c.json(readRanking(db, c.req.valid('query'))))
