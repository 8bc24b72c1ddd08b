import Database from 'better-sqlite3'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openDatabase } from '../../db/database.ts'
import { MIGRATIONS } from '../../db/migrations.ts'
import { scratch } from '../support/repo.ts'
import { newDb } from '../support/slopeline.ts'

test('a new database is migrated, in WAL mode and readable by its owner alone', () => {
  const path = join(scratch(), 'new', 'folder', 'a.db')
  const db = openDatabase(path)
  expect(db.pragma('user_version', { simple: true })).toBe(MIGRATIONS.length)
  expect(db.pragma('journal_mode', { simple: true })).toBe('wal')
  expect([path, `${path}-wal`].map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600])
})

test('the switch to WAL waits for another process that is writing', async () => {
  const path = newDb()
  openDatabase(path).exec('PRAGMA journal_mode = DELETE').close()
  const holdLock = `
    const db = new (require('better-sqlite3'))(process.argv[1])
    db.exec('BEGIN IMMEDIATE')
    console.log('locked')
    setTimeout(() => db.exec('COMMIT'), 500)`
  const other = spawn(process.execPath, ['-e', holdLock, path])
  await once(other.stdout, 'data')
  expect(openDatabase(path).pragma('journal_mode', { simple: true })).toBe('wal')
})

test.each([
  ["another program's database", (path) => new Database(path).exec('CREATE TABLE notes (text)').close()],
  ['a newer Slopeline', (path) => openDatabase(path).exec('PRAGMA user_version = 999').close()],
  ['not a database', (path) => writeFileSync(path, 'repo,lines\n')],
])('a file is refused untouched: %s', (words, make) => {
  const path = newDb()
  make(path)
  const before = readFileSync(path)
  expect(() => openDatabase(path)).toThrow(words)
  expect(readFileSync(path).equals(before)).toBe(true)
})

test('a folder is refused with a next step', () => {
  expect(() => openDatabase(scratch())).toThrow(
    expect.objectContaining({ hint: expect.stringContaining('--db') }),
  )
})
