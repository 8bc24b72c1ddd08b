import { copyFileSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { openDatabase } from '../../db/database.ts'
import { MIGRATIONS } from '../../db/migrations.ts'
import { newDb } from '../support/slopeline.ts'
import { contentsOf } from './fixtures/contents.ts'

const schemaOf = (db) => db.prepare('SELECT sql FROM sqlite_schema ORDER BY name').pluck().all()

const fixture = (format, extension) => new URL(`fixtures/format-${format}.${extension}`, import.meta.url)

function opened(format) {
  const path = newDb()
  copyFileSync(fixture(format, 'db'), path)
  return openDatabase(path)
}

test.each(MIGRATIONS.map((_, position) => position + 1))(
  'a database of format %i opens whole',
  async (format) => {
    const contents = JSON.parse(readFileSync(fixture(format, 'json'), 'utf8'))
    expect(schemaOf(opened(format)), 'A released migration was edited. Add one instead').toEqual(
      schemaOf(openDatabase(newDb())),
    )
    expect(await contentsOf(opened(format))).toMatchObject(contents)
    // The same must follow from the stored measures alone.
    expect(await contentsOf(opened(format).exec('DELETE FROM derived'))).toMatchObject(contents)
  },
)
