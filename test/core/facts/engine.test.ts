/** Stored results are looked up by engine number, so none may change under the same one. */
import { expect, test } from 'vitest'
import { LANGUAGES } from '../../../core/facts/languages/index.ts'
import {
  CODE_CHANGED,
  compareCodeWithRecord,
  compareWithRecord,
  ENGINES,
  raiseTheNumber,
} from '../../engines/records.ts'
import { SAMPLES } from '../../engines/samples.ts'
import { measure } from '../../support/measure.ts'

test.each(ENGINES)('the $id engine answers as its record says', async (engine) => {
  const { recordedNumber, was, now, unrecorded } = await compareWithRecord(engine)
  expect(recordedNumber, 'This engine number has no record. Run `npm run engines`').toBe(engine.number)
  expect(now, raiseTheNumber(engine.id)).toEqual(was)
  expect(unrecorded, 'These examples are new. Run `npm run engines` to add them').toEqual([])
})

test('no rule, table or guess has changed unnoticed', async () => {
  expect((await compareCodeWithRecord()).changed, CODE_CHANGED).toEqual([])
})

test.each(LANGUAGES)('the $name sample yields every kind of fact', async ({ id, grammars }) => {
  const { facts } = await measure(`a${Object.keys(grammars)[0]}`, SAMPLES[id])
  const kinds = { ...facts, branches: facts.review.branches, copyPrints: facts.review.copyPrints }
  expect(Object.keys(kinds).filter((part) => kinds[part].length === 0)).toEqual([])
})
