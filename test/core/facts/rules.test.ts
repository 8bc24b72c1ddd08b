import { describe, expect, test } from 'vitest'
import { unique } from '../../../core/model/collections.ts'
import { parserFor } from '../../../server/jobs/parser/parser.ts'
import { adviceOn } from '../../support/copies.ts'
import { measure } from '../../support/measure.ts'
import { damagedCopiesOf, RULE_BOOKS } from '../../support/rule-books.ts'

describe.each(RULE_BOOKS)('the $name rule book', ({ path, grammars, rules }) => {
  test('gives each rule its own id', () => {
    const ids = rules.map(({ id }) => id)
    expect(ids).toEqual(unique(ids))
  })

  test('looks only for kinds of node that a grammar has', async () => {
    const parsers = await Promise.all(grammars.map(parserFor))
    const isKnown = (kind) => parsers.some(({ language }) => language.idForNodeType(kind, true))
    expect(rules.flatMap(({ on }) => on).filter((kind) => !isKnown(kind))).toEqual([])
  })

  test.each(rules)(
    '$id flags and allows its examples',
    async ({ id, advice, reviewOnly, flags, allows, spares = [] }) => {
      const outcomeOf = async (example) => {
        const { partlyParsed, facts, advice: given } = await adviceOn(path, example)
        const [counted, advised] = [facts.hits, given].map((hits) => hits.some(({ rule }) => rule === id))
        return { example, partlyParsed, counted, advised }
      }
      expect(flags).not.toEqual([])
      expect(allows).not.toEqual([])
      expect(await Promise.all([...flags, ...allows, ...spares].map(outcomeOf))).toEqual([
        ...flags.map((example) => ({ example, partlyParsed: false, counted: !reviewOnly, advised: advice })),
        ...allows.map((example) => ({ example, partlyParsed: false, counted: false, advised: false })),
        ...spares.map((example) => ({ example, partlyParsed: false, counted: true, advised: false })),
      ])
    },
  )

  test.each(rules)(
    '$id flags only lines of the file when any one word or mark of its first example is missing',
    async ({ flags: [example] }) => {
      const strays = []
      for (const source of damagedCopiesOf(example)) {
        const { facts } = await measure(path, source)
        const hits = [...facts.hits, ...facts.review.hits, ...(facts.review.repeatables ?? [])]
        const lastLine = source.split('\n').length
        const isInFile = ({ startLine, endLine }) =>
          startLine >= 1 && startLine <= endLine && endLine <= lastLine
        strays.push(...hits.filter((hit) => !isInFile(hit)).map((hit) => ({ source, ...hit })))
      }
      expect(strays).toEqual([])
    },
  )
})
