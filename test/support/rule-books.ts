import { LANGUAGES } from '../../core/facts/languages/index.ts'
import { groupBy, unique } from '../../core/model/collections.ts'

/** The file that a book's examples stand in, by the first language that uses the book. */
const examplePath = ({ id, grammars }) => (id === 'javascript' ? 'a.tsx' : `a${Object.keys(grammars)[0]}`)

export const RULE_BOOKS = [...groupBy(LANGUAGES, ({ rules }) => rules)].map(([book, languages]) => ({
  name: languages[0].name,
  path: examplePath(languages[0]),
  grammars: unique(
    languages.flatMap(({ grammars, code }) =>
      Object.values(grammars).map((grammar) => code('', grammar).grammar),
    ),
  ),
  rules: Object.values(book).flat(),
}))

/** The example once for each of its words and marks, with that one missing. */
export const damagedCopiesOf = (example) =>
  [...example.matchAll(/\w+|\S/g)].map(
    ({ 0: token, index }) => example.slice(0, index) + example.slice(index + token.length),
  )
