import { Hono } from 'hono'
import * as z from 'zod'
import { filtersShape } from '../../core/input/schemas.ts'
import type { Db } from '../../db/database.ts'
import { readSkill } from '../app/skill.ts'
import { scanIds, valid } from './validation.ts'

export const skillRoutes = (db: Db) =>
  new Hono().get('/skill', valid('query', z.object({ scans: scanIds, ...filtersShape })), (c) => {
    const { scans, ...filters } = c.req.valid('query')
    return c.body(readSkill(db, scans, filters), 200, {
      'Content-Type': 'text/markdown; charset=utf-8',
      'Content-Disposition': 'attachment; filename="SKILL.md"',
    })
  })
