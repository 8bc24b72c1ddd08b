import { describe, expect, test } from 'vitest'
import { LANGUAGES } from '../../../core/facts/languages/index.ts'
import { groupBy, unique } from '../../../core/model/collections.ts'
import { parserFor } from '../../../server/jobs/parser/parser.ts'
import { measure } from '../../support/measure.ts'

/** The file that a book's examples stand in, by the first language that uses the book. */
const examplePath = ({ id, grammars }) => (id === 'javascript' ? 'a.tsx' : `a${Object.keys(grammars)[0]}`)

const books = [...groupBy(LANGUAGES, ({ rules }) => rules)].map(([book, languages]) => ({
  name: languages[0].name,
  path: examplePath(languages[0]),
  grammars: unique(
    languages.flatMap(({ grammars, code }) =>
      Object.values(grammars).map((grammar) => code('', grammar).grammar),
    ),
  ),
  rules: Object.values(book).flat(),
}))

describe.each(books)('the $name rule book', ({ path, grammars, rules }) => {
  test('gives each rule its own id', () => {
    const ids = rules.map(({ id }) => id)
    expect(ids).toEqual(unique(ids))
  })

  test('looks only for kinds of node that a grammar has', async () => {
    const parsers = await Promise.all(grammars.map(parserFor))
    const isKnown = (kind) => parsers.some(({ language }) => language.idForNodeType(kind, true))
    expect(rules.flatMap(({ on }) => on).filter((kind) => !isKnown(kind))).toEqual([])
  })

  test.each(rules)('$id flags and allows its examples', async ({ id, flags, allows }) => {
    const outcomeOf = async (example) => {
      const { partlyParsed, facts } = await measure(path, example)
      return { example, partlyParsed, flagged: facts.hits.some(({ rule }) => rule === id) }
    }
    expect(flags).not.toEqual([])
    expect(allows).not.toEqual([])
    expect(await Promise.all([...flags, ...allows].map(outcomeOf))).toEqual([
      ...flags.map((example) => ({ example, partlyParsed: false, flagged: true })),
      ...allows.map((example) => ({ example, partlyParsed: false, flagged: false })),
    ])
  })

  test.each(rules)(
    '$id survives its first example with any one word or mark missing',
    async ({ flags: [example] }) => {
      const broken = [...example.matchAll(/\w+|\S/g)].map(
        ({ 0: token, index }) => example.slice(0, index) + example.slice(index + token.length),
      )
      await expect(Promise.all(broken.map((source) => measure(path, source)))).resolves.not.toContain(null)
    },
  )
})
