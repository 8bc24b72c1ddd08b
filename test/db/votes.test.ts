import { expect, test } from 'vitest'
import { openDatabase } from '../../db/database.ts'
import { appendVote, listVotes } from '../../db/votes.ts'
import { newDb } from '../support/slopeline.ts'
import { vote } from '../support/votes.ts'

const db = openDatabase(newDb())
const first = vote('/a', '/b "é"', 'left')
const second = vote('/b', '/c', 'skip', { left: { ...first.right, isTest: true, endLine: 20 } })
for (const each of [first, second]) appendVote(db, each)
const logged = [
  { id: 1, ...first },
  { id: 2, ...second },
]

test('votes come back as they were cast, in order', () => {
  expect(listVotes(db)).toEqual(logged)
})

test.each([
  "UPDATE votes SET choice = 'both'",
  'DELETE FROM votes',
  'REPLACE INTO votes SELECT * FROM votes',
])('the database refuses %s', (statement) => {
  expect(() => db.exec(statement)).toThrow('append-only')
  expect(listVotes(db)).toEqual(logged)
})

test('the database refuses a second vote on a pair', () => {
  expect(() => appendVote(db, { ...first, choice: 'right' })).toThrow('append-only')
})
