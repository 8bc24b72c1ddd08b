/** The floor for a scan: prints the seconds that one thread takes only to parse the blobs in a database. */
import { openDatabase } from '../../db/database.ts'
import { readSource } from '../../db/measures.ts'
import { parserFor } from '../../server/jobs/parser/parser.ts'

const db = openDatabase(process.argv[2])
const blobs = db
  .prepare('SELECT blob_id, grammar FROM measures')
  .all()
  .map(({ blob_id, grammar }) => ({ text: readSource(db, blob_id), grammar }))
const start = performance.now()
for (const { text, grammar } of blobs) (await parserFor(grammar)).parse(text).delete()
console.log((performance.now() - start) / 1000)
