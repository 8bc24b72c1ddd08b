/** `npm run engines` brings the records up to date. It never changes an answer under the same engine number. */
import {
  CODE_CHANGED,
  compareCodeWithRecord,
  compareWithRecord,
  ENGINES,
  raiseTheNumber,
  writeRecord,
} from './records.ts'

const engines = await Promise.all(
  ENGINES.map(async (engine) => ({ ...engine, ...(await compareWithRecord(engine)) })),
)
const code = await compareCodeWithRecord()
const isRaised = ({ number, recordedNumber }) => number > recordedNumber
const listed = (message, items) =>
  [`${message}.`, ...items.map((item) => `  ${JSON.stringify(item)}`)].join('\n')

const refusals = engines
  .filter((engine) => !isRaised(engine))
  .filter(({ number, recordedNumber, was }) => number < recordedNumber || Object.keys(was).length > 0)
  .map(({ id, was }) => listed(raiseTheNumber(id), Object.keys(was)))
const isCodeAccountedFor = engines.some(isRaised) || process.argv.includes('--same-results')
if (refusals.length === 0 && code.changed.length > 0 && !isCodeAccountedFor)
  refusals.push(listed(CODE_CHANGED, code.changed))

if (refusals.length > 0) {
  console.error([...refusals, 'Nothing was written.'].join('\n\n'))
  process.exitCode = 1
} else {
  for (const { id, lines } of engines) writeRecord(id, lines)
  writeRecord('code', code.lines)
  console.log(
    listed(`Recorded ${engines.map(({ id, number }) => `${id}-${number}`).join(', ')}`, code.changed),
  )
}
