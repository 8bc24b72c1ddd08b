import { randomUUID } from 'node:crypto'
import { isCounted, type Choice } from '../../../core/analysis/ranking/votes.ts'
import { AppError } from '../../../core/model/errors.ts'
import type { Db } from '../../../db/database.ts'
import { appendVote, hasVote } from '../../../db/votes.ts'
import type { Draw } from './draw-blind.ts'

export type BlindPair = Draw['blind'] & { pair: string }

export interface Receipt {
  counted: boolean
  elapsedMs: number
}

/** Milliseconds since any fixed moment. It times how long a pair was read. */
export type Clock = () => number

type OpenPair = Draw['origins'] & { servedAtMs: number }

const MAX_OPEN_PAIRS = 1000

/** Serves pairs and takes votes on them. A pair's origins and its clock stay in here until it is voted on. */
export class BlindVote {
  private readonly open = new Map<string, OpenPair>()

  constructor(
    private readonly db: Db,
    private readonly clock: Clock,
  ) {}

  serve({ blind, origins }: Draw): BlindPair {
    const pair = randomUUID()
    const [oldest = ''] = this.open.keys()
    if (this.open.size >= MAX_OPEN_PAIRS) this.open.delete(oldest)
    this.open.set(pair, { ...origins, servedAtMs: this.clock() })
    return { pair, ...blind }
  }

  cast(pair: string, choice: Choice): Receipt {
    const served = this.open.get(pair)
    if (!served) throw this.closed(pair)
    const elapsedMs = Math.floor(this.clock() - served.servedAtMs)
    const vote = { ...served, pair, choice, elapsedMs, castAtMs: Date.now() }
    appendVote(this.db, vote)
    this.open.delete(pair)
    return { counted: isCounted(vote), elapsedMs }
  }

  private closed(pair: string): AppError {
    const hint = 'Go on to the next pair.'
    return hasVote(this.db, pair)
      ? new AppError('bad-input', 'This pair has had its vote.', { hint })
      : new AppError('not-found', 'This pair is not open. The server may have been restarted.', { hint })
  }
}
