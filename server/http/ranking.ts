import { Hono } from 'hono'
import * as z from 'zod'
import { CHOICES } from '../../core/analysis/ranking/votes.ts'
import { closedObject, flag } from '../../core/input/schemas.ts'
import type { Db } from '../../db/database.ts'
import { listVotes } from '../../db/votes.ts'
import { BlindVote, type Clock } from '../app/ranking/blind-vote.ts'
import { toCsv } from '../formats/csv.ts'
import { voteList } from '../formats/vote-list.ts'
import { download } from './download.ts'
import type { Helpers } from './stored-workers.ts'
import { compared, oneOf, valid } from './validation.ts'

const ballot = closedObject({
  pair: z.string('must be the token that came with the pair'),
  sloppier: oneOf(CHOICES),
})

/** The blind vote on a comparison's index. */
export function rankingRoutes(db: Db, clock: Clock, draw: Helpers['draw']) {
  const blindVote = new BlindVote(db, clock)
  return new Hono()
    .basePath('/ranking')
    .post('/pairs', compared, async (c) => c.json(blindVote.serve(await draw(c.req.valid('query')))))
    .post('/votes', valid('json', ballot), (c) => {
      const { pair, sloppier } = c.req.valid('json')
      return c.json(blindVote.cast(pair, sloppier))
    })
    .get('/votes', valid('query', z.object({ bom: flag.default(false) })), (c) =>
      download(c, toCsv(voteList(listVotes(db)), c.req.valid('query').bom), 'slopeline-votes', 'csv'),
    )
}
