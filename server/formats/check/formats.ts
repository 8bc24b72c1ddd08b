import type { Check } from '../../app/check/check.ts'
import { toDecimals } from '../list.ts'
import { toRecord } from './record.ts'
import { toSarif } from './sarif.ts'
import { toMarkdown, toTerminal } from './text.ts'

export const CHECK_FORMATS = {
  table: toTerminal,
  json: (check: Check) => toJson(toRecord(check)),
  markdown: toMarkdown,
  sarif: (check: Check) => toJson(toSarif(check)),
}

const toJson = (value: object): string =>
  `${JSON.stringify(value, (_, each: unknown) => (typeof each === 'number' ? toDecimals(each) : each), 2)}\n`
