/** Opening a stored scan by the ruler that was asked for. */
import { unique } from '../../core/model/collections.ts'
import { AppError } from '../../core/model/errors.ts'
import type { Contents } from '../../core/model/files.ts'
import { pickRuler, RULERS, suitedRuler } from '../../core/rulers/index.ts'
import type { RulerChoice, View } from '../../core/select/filters.ts'
import type { RulerId } from '../../core/select/settings.ts'
import { read, type Db } from '../../db/database.ts'
import { getScan } from '../../db/scans.ts'
import { openScan, rulersOf, type StoredScan } from './stored-scan.ts'

/** Some stored scans, and how to read them. */
export interface ScanSelection {
  scanIds: number[]
  filters: View
}

/** Reads a scan from one state of the database, whatever is rescanned meanwhile. */
export function readScan<Result>(
  db: Db,
  scanId: number,
  work: (stored: StoredScan) => Result,
  choice?: RulerChoice,
): Result {
  const { stored, result } = read(db, () => {
    const opened = openScan(db, getScan(db, scanId))
    return { stored: opened, result: work(opened.by(RULERS[chosenRuler(opened, choice)])) }
  })
  stored.derived.save()
  return result
}

/** Makes a use case of a question about one stored scan. */
export const scanQuery =
  <Query extends object, Result>(answer: (stored: StoredScan, query: Query) => Result) =>
  (db: Db, scanId: number, { ruler, ...query }: Query & Pick<View, 'ruler'>): Result =>
    readScan(db, scanId, (stored) => answer(stored, query as Query), ruler)

/** Scans that stand side by side need one ruler. The review ruler suits any language, so it wins where all have it. */
export function sharedRuler(db: Db, scanIds: number[], choice: RulerChoice | undefined): RulerId {
  const own = unique(scanIds.map((id) => readScan(db, id, ({ ruler }) => ruler.id, choice)))
  return own.includes('review') ? reviewIfAllHaveIt(db, scanIds) : 'paper'
}

export const reviewIfAllHaveIt = (db: Db, scanIds: number[]): RulerId =>
  scanIds.every((id) => rulersOf(getScan(db, id)).includes('review')) ? 'review' : 'paper'

export function chosenRuler(stored: StoredScan, choice: RulerChoice | undefined): RulerId {
  const { scan } = stored
  const id = pickRuler(choice, scan.facts.config.ruler, () => suitedRulerOf(stored))
  if (rulersOf(scan).includes(id)) return id
  throw new AppError('needs-rescan', `${scan.repo.name} was scanned before there was ${RULERS[id].name}.`, {
    hint: 'Rescan it to gain that ruler. Its dismissals and votes are kept.',
  })
}

const suitedRulerOf = (stored: StoredScan): RulerId =>
  rulersOf(stored.scan).includes('review')
    ? stored.derived.get('suited-ruler', () => suitedRuler(stored.measuredFrames().at(-1) as Contents))
    : 'paper'

/** Works out what is slow before a scan is stored, or else the thread that serves pages would be left with it. */
export function prepare(stored: StoredScan): void {
  // The counter's memory is free again before the frames that it counted are followed.
  stored.code().series()
  stored.code().counter?.forget()
  for (const ruler of Object.values(RULERS)) {
    const reading = stored.by(ruler)
    reading.crossFileLines()
    reading.histories()
    reading.folders()
    // Only the reading that alerts rest on is followed any further.
    if (reading !== stored.code()) reading.series().forget()
  }
  stored.code().alertsInCode()
  stored.code().reviewItems()
  suitedRulerOf(stored)
}
