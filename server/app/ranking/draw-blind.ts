/** Draws two functions for a vote. The work grows with the repositories, so the server leaves it to a worker. */
import { excerptOf, masked, namesOfFile } from '../../../core/analysis/ranking/blind.ts'
import { drawPair, type Candidate } from '../../../core/analysis/ranking/draw.ts'
import { MIN_REPOSITORIES, rank } from '../../../core/analysis/ranking/ranking.ts'
import { votesToGo, type Origin, type Vote } from '../../../core/analysis/ranking/votes.ts'
import { AppError } from '../../../core/model/errors.ts'
import type { Filters } from '../../../core/select/filters.ts'
import type { Db } from '../../../db/database.ts'
import { readSource } from '../../../db/measures.ts'
import { listVotes } from '../../../db/votes.ts'
import { readScan, type ScanSelection } from '../read-scan.ts'
import { candidatesIn, readDrawableCode } from './drawable.ts'
import { readEntrants, type ScannedEntrant } from './ranking.ts'

export interface Draw {
  /** All that a reviewer is sent. Nothing in it depends on where the functions came from, but their code. */
  blind: { language: string; left: string; right: string; votesToGo: number }
  origins: Pick<Vote, 'language' | 'left' | 'right'>
}

type Drawn = Origin & Candidate & { blob: string; names: string[] }

export function drawBlind(db: Db, { scanIds, filters }: ScanSelection): Draw {
  const log = listVotes(db)
  const { rows } = rank(readEntrants(db, scanIds, filters, log).entrants)
  if (rows.length === 0) throw tooFewToRank()
  const [left, right] = drawAmong(db, rows, filters, log)
  // Both sides are masked alike, so that a mask does not tell whose name it hides.
  const names = [left, right].flatMap((side) => [...side.names, ...namesOfFile(side.path)])
  const codeOf = (side: Drawn): string => masked(excerptOf(readSource(db, side.blob), side), names)
  const { language } = left
  return {
    blind: { language, left: codeOf(left), right: codeOf(right), votesToGo: votesToGo(rows) },
    origins: { language, left, right },
  }
}

function drawAmong(db: Db, entrants: ScannedEntrant[], filters: Filters, log: Vote[]): [Drawn, Drawn] {
  const seen = new Set(log.flatMap(({ left, right }) => [keyOf(left), keyOf(right)]))
  const contenders = entrants.map((entrant) => ({
    ...entrant,
    candidates: () => candidatesOf(db, entrant, filters),
  }))
  const pair = drawPair(contenders, (drawn) => seen.has(keyOf(drawn)), Math.random)
  if (pair) return pair
  throw new AppError('bad-input', 'No two of these repositories have functions of one language and size.', {
    hint: 'Compare repositories that share a language, or clear the filters.',
  })
}

function candidatesOf(db: Db, { scan, ruler }: ScannedEntrant, filters: Filters): Drawn[] {
  const drawable = readScan(db, scan.id, (stored) => readDrawableCode(stored, filters), ruler)
  const { commit, names } = drawable
  return candidatesIn(drawable).map((candidate) => ({ ...candidate, repo: scan.repo.source, commit, names }))
}

const tooFewToRank = (): AppError =>
  new AppError('bad-input', `A vote takes ${MIN_REPOSITORIES} or more repositories with code.`, {
    hint: 'Compare more repositories, or clear the filters. Two scans of one repository count as one.',
  })

const keyOf = ({ repo, path, startLine }: Origin): string => `${repo}\0${path}\0${startLine}`
