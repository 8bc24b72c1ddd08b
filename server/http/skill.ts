import { Hono } from 'hono'
import type { Db } from '../../db/database.ts'
import { readSkill } from '../app/skill.ts'
import { compared } from './validation.ts'

export const skillRoutes = (db: Db) =>
  new Hono().get('/skill', compared, (c) => {
    const { scans, ...filters } = c.req.valid('query')
    return c.body(readSkill(db, scans, filters), 200, {
      'Content-Type': 'text/markdown; charset=utf-8',
      'Content-Disposition': 'attachment; filename="SKILL.md"',
    })
  })
