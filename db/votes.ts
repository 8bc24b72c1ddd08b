/** The vote log. Triggers keep it append-only. */
import type { Origin, Vote } from '../core/analysis/ranking/votes.ts'
import type { Db } from './database.ts'

export type LoggedVote = Vote & { id: number }

type StoredOrigin = Omit<Origin, 'isTest'> & { isTest: number }

const originAsJson = (side: 'left' | 'right'): string =>
  `json_object('repo', ${side}_repo, 'commit', ${side}_commit, 'path', ${side}_path, 'isTest', ${side}_is_test,
     'startLine', ${side}_start_line, 'endLine', ${side}_end_line) AS "${side}"`

export function appendVote(db: Db, { pair, castAtMs, elapsedMs, choice, language, left, right }: Vote): void {
  const origins = [left, right].flatMap(({ repo, commit, path, isTest, startLine, endLine }) => [
    repo,
    commit,
    path,
    Number(isTest),
    startLine,
    endLine,
  ])
  const values = [pair, castAtMs, elapsedMs, choice, language, ...origins]
  db.prepare(`INSERT INTO votes VALUES (NULL, ${values.map(() => '?').join()})`).run(values)
}

export const hasVote = (db: Db, pair: string): boolean =>
  db.prepare('SELECT 1 FROM votes WHERE pair = ?').get(pair) !== undefined

/** Oldest first. */
export const listVotes = (db: Db): LoggedVote[] =>
  db
    .prepare<[], Omit<LoggedVote, 'left' | 'right'> & { left: string; right: string }>(
      `SELECT id, pair, cast_at_ms AS castAtMs, elapsed_ms AS elapsedMs, choice, language,
         ${originAsJson('left')}, ${originAsJson('right')}
       FROM votes ORDER BY id`,
    )
    .all()
    .map((row) => ({ ...row, left: toOrigin(row.left), right: toOrigin(row.right) }))

function toOrigin(json: string): Origin {
  const stored = JSON.parse(json) as StoredOrigin
  return { ...stored, isTest: stored.isTest === 1 }
}
