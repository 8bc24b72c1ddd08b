/** What each language's engine is asked, and how its answers are worded. */
import { dialectOf, LANGUAGES } from '../../core/facts/languages/index.ts'
import { measure } from '../support/measure.ts'
import { RULE_BOOKS } from '../support/rule-books.ts'
import { digestOf } from './digest.ts'
import { SAMPLES } from './samples.ts'

const linesOf = ({ startLine, endLine }) => `${startLine}-${endLine}`
const nameOf = (rule, advice) => (advice ? rule : `${rule} (counted only)`)

/** A measure in words, and then one digest of all of it, for the prints and the other counts. */
function describeMeasure(measured) {
  const { counts, partlyParsed, facts } = measured
  return [
    ...(partlyParsed ? ['partly parsed'] : []),
    ...facts.hits.map((hit) => `${nameOf(hit.rule, hit.advice)} ${linesOf(hit)}`),
    ...facts.functions.map((each) => `${each.name}() ${linesOf(each)} CC ${each.cc} size ${each.size}`),
    ...facts.clones.map((clone) => `clone ${linesOf(clone)}`),
    `flagged/code/all ${counts.flaggedLines}/${counts.codeLines}/${counts.lines}`,
    digestOf(measured),
  ]
}

export const LANGUAGE_ENGINES = LANGUAGES.map((language) => {
  const book = RULE_BOOKS.find(({ path }) => dialectOf(path).language === language)
  const examples = book?.rules.flatMap(({ flags, allows }) => [...flags, ...allows]) ?? []
  const pathOfEachGrammar = new Map(
    Object.entries(language.grammars)
      .reverse()
      .map(([extension, grammar]) => [grammar, `a${extension}`]),
  )
  const rules = Object.values(language.rules).flatMap((theme) =>
    theme.map(({ id, advice }) => nameOf(id, advice)),
  )
  return {
    id: language.id,
    number: language.engine,
    questions: [
      ...(book ? [['rules']] : []),
      ...[...pathOfEachGrammar.values()].map((path) => [path, SAMPLES[language.id]]),
      ...examples.map((example) => [book.path, example]),
    ],
    answer: async ([path, source]) =>
      path === 'rules' ? rules : describeMeasure(await measure(path, source)),
  }
})
