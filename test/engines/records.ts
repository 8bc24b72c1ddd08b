/**
 * An engine's record is its number, and then a line for each question with the answer. The questions are in the record,
 * so rewording an example changes no answer, and a new engine is asked all that the last one was.
 */
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import { readCodeDigests } from './code.ts'
import { LANGUAGE_ENGINES } from './languages.ts'
import { SCOPE_ENGINE } from './scope.ts'

export const ENGINES = [SCOPE_ENGINE, ...LANGUAGE_ENGINES]

const fileOf = (name) => new URL(`records/${name}.jsonl`, import.meta.url)

const readRecord = (name) =>
  existsSync(fileOf(name))
    ? readFileSync(fileOf(name), 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line))
    : []

export const writeRecord = (name, lines) =>
  writeFileSync(fileOf(name), lines.map((line) => `${JSON.stringify(line)}\n`).join(''))

/** Asks an engine its recorded questions and today's. `was` and `now` hold the answers that differ, by question. */
export async function compareWithRecord({ id, number, questions, answer }) {
  const [{ engine: recordedNumber } = { engine: 0 }, ...lines] = readRecord(id)
  const recorded = new Map(lines.map(([question, result]) => [JSON.stringify(question), result]))
  const keys = new Set([...recorded.keys(), ...questions.map((question) => JSON.stringify(question))])
  const comparison = { recordedNumber, was: {}, now: {}, unrecorded: [], lines: [{ engine: number }] }
  for (const key of keys) {
    const question = JSON.parse(key)
    const result = await answer(question)
    comparison.lines.push([question, result])
    if (!recorded.has(key)) comparison.unrecorded.push(question)
    else if (!isDeepStrictEqual(result, recorded.get(key))) {
      const label = question
        .map((part) => (typeof part === 'string' ? part : JSON.stringify(part)))
        .join(': ')
      comparison.was[label] = recorded.get(key)
      comparison.now[label] = result
    }
  }
  return comparison
}

/** `changed` names the files and rules whose code is new, gone or different. */
export async function compareCodeWithRecord() {
  const lines = await readCodeDigests()
  const [was, now] = [new Map(readRecord('code')), new Map(lines)]
  const changed = [...new Set([...was.keys(), ...now.keys()])].filter(
    (name) => was.get(name) !== now.get(name),
  )
  return { changed, lines }
}

export const raiseTheNumber = (id) =>
  `The ${id} engine answers otherwise than its record. Stored results are looked up by its number: raise that, then run \`npm run engines\``

export const CODE_CHANGED =
  'This code decides what is stored, and it changed. If any result can differ, raise its engine number and run `npm run engines`. If none can, run `npm run engines -- --same-results`'
