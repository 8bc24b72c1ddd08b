/** Records a release: `npx tsx test/released/make.ts CHECKOUT`, where CHECKOUT is a built copy of it. */
import { writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { removeScratch } from '../support/repo.ts'
import { recordAnswers } from './record.ts'

const answers = await recordAnswers(resolve(process.argv[2], 'dist/server'))
const lines = Object.entries(answers).map((entry) => `${JSON.stringify(entry)}\n`)
writeFileSync(new URL('answers.jsonl', import.meta.url), lines.join(''))
removeScratch()
