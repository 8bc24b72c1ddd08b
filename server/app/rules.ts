import { LANGUAGES } from '../../core/facts/languages/index.ts'
import type { RuleDescription } from '../../core/facts/rules/rule.ts'
import { groupBy } from '../../core/model/collections.ts'

/** The rules that some languages share. The `rules` command and the Method page both list these. */
export interface RuleSet {
  languages: { id: string; name: string }[]
  rules: (RuleDescription & { theme: string })[]
}

export const ruleSets = (): RuleSet[] =>
  Array.from(
    groupBy(LANGUAGES, ({ rules }) => rules),
    ([book, languages]) => ({
      languages: languages.map(({ id, name }) => ({ id, name })),
      rules: Object.entries(book).flatMap(([theme, rules]) =>
        rules.map(({ id, advice, why, better, flags, allows }) => ({
          id,
          theme,
          advice,
          why,
          better,
          flags,
          allows,
        })),
      ),
    }),
  )

/** Undefined for a rule that an older engine had. */
export function describeRule(
  language: string,
  id: string,
): Pick<RuleDescription, 'why' | 'better'> | undefined {
  const book = LANGUAGES.find((candidate) => candidate.id === language)?.rules ?? {}
  const rule = Object.values(book)
    .flat()
    .find((candidate) => candidate.id === id)
  return rule && { why: rule.why, better: rule.better }
}
