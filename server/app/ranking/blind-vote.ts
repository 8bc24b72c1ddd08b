import { randomUUID } from 'node:crypto'
import { excerptOf, masked, namesOfFile } from '../../../core/analysis/ranking/blind.ts'
import { drawPair, type Candidate } from '../../../core/analysis/ranking/draw.ts'
import { MIN_REPOSITORIES, rank } from '../../../core/analysis/ranking/ranking.ts'
import {
  isCounted,
  votesToGo,
  type Choice,
  type Origin,
  type Vote,
} from '../../../core/analysis/ranking/votes.ts'
import { AppError } from '../../../core/model/errors.ts'
import type { Filters } from '../../../core/select/filters.ts'
import type { Db } from '../../../db/database.ts'
import { readSource } from '../../../db/measures.ts'
import { appendVote, hasVote, listVotes } from '../../../db/votes.ts'
import { readScan, type ScanSelection } from '../read-scan.ts'
import { candidatesIn, readDrawableCode } from './drawable.ts'
import { readEntrants, type ScannedEntrant } from './ranking.ts'

/** All that a reviewer is sent. Nothing in it depends on where the functions came from, but their code. */
export interface BlindPair {
  pair: string
  language: string
  left: string
  right: string
  votesToGo: number
}

export interface Receipt {
  counted: boolean
  elapsedMs: number
}

/** Milliseconds since any fixed moment. It times how long a pair was read. */
export type Clock = () => number

type Drawn = Origin & Candidate & { blob: string; names: string[] }

type OpenPair = Pick<Vote, 'language' | 'left' | 'right'> & { servedAtMs: number }

const MAX_OPEN_PAIRS = 1000

/** Serves pairs and takes votes on them. A pair's origins and its clock stay in here until it is voted on. */
export class BlindVote {
  private readonly open = new Map<string, OpenPair>()

  constructor(
    private readonly db: Db,
    private readonly clock: Clock,
  ) {}

  serve({ scanIds, filters }: ScanSelection): BlindPair {
    const log = listVotes(this.db)
    const { rows } = rank(readEntrants(this.db, scanIds, filters, log).entrants)
    if (rows.length === 0) throw tooFewToRank()
    const [left, right] = this.draw(rows, filters, log)
    // Both sides are masked alike, so that a mask does not tell whose name it hides.
    const names = [left, right].flatMap((side) => [...side.names, ...namesOfFile(side.path)])
    const codeOf = (side: Drawn): string => masked(excerptOf(readSource(this.db, side.blob), side), names)
    const { language } = left
    const blind = { pair: randomUUID(), language, left: codeOf(left), right: codeOf(right) }
    const [oldest = ''] = this.open.keys()
    if (this.open.size >= MAX_OPEN_PAIRS) this.open.delete(oldest)
    this.open.set(blind.pair, { language, left, right, servedAtMs: this.clock() })
    return { ...blind, votesToGo: votesToGo(rows) }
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

  private draw(entrants: ScannedEntrant[], filters: Filters, log: Vote[]): [Drawn, Drawn] {
    const seen = new Set(log.flatMap(({ left, right }) => [keyOf(left), keyOf(right)]))
    const contenders = entrants.map((entrant) => ({
      ...entrant,
      candidates: () => this.candidatesOf(entrant, filters),
    }))
    const pair = drawPair(contenders, (drawn) => seen.has(keyOf(drawn)), Math.random)
    if (pair) return pair
    throw new AppError('bad-input', 'No two of these repositories have functions of one language and size.', {
      hint: 'Compare repositories that share a language, or clear the filters.',
    })
  }

  private candidatesOf({ scan, ruler }: ScannedEntrant, filters: Filters): Drawn[] {
    const drawable = readScan(this.db, scan.id, (stored) => readDrawableCode(stored, filters), ruler)
    const { commit, names } = drawable
    return candidatesIn(drawable).map((candidate) => ({
      ...candidate,
      repo: scan.repo.source,
      commit,
      names,
    }))
  }

  private closed(pair: string): AppError {
    const hint = 'Go on to the next pair.'
    return hasVote(this.db, pair)
      ? new AppError('bad-input', 'This pair has had its vote.', { hint })
      : new AppError('not-found', 'This pair is not open. The server may have been restarted.', { hint })
  }
}

const tooFewToRank = (): AppError =>
  new AppError('bad-input', `A vote takes ${MIN_REPOSITORIES} or more repositories with code.`, {
    hint: 'Compare more repositories, or clear the filters. Two scans of one repository count as one.',
  })

const keyOf = ({ repo, path, startLine }: Origin): string => `${repo}\0${path}\0${startLine}`
