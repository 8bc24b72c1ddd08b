import { LANGUAGES } from '../../core/facts/languages/index.ts'
import type { Rule, RuleDescription } from '../../core/facts/rules/rule.ts'
import { groupBy } from '../../core/model/collections.ts'

/** The rules that some languages share. The `rules` command and the Method page both list these. */
export interface RuleSet {
  languages: { id: string; name: string }[]
  rules: (RuleDescription & { theme: string })[]
}

function listed({ id, advice, why, better, flags, allows }: Rule, theme: string): RuleSet['rules'][number] {
  return { id, theme, advice, why, better, flags, allows }
}

export const ruleSets = (): RuleSet[] =>
  Array.from(
    groupBy(LANGUAGES, ({ rules }) => rules),
    ([book, languages]) => ({
      languages: languages.map(({ id, name }) => ({ id, name })),
      rules: Object.entries(book).flatMap(([theme, rules]) => rules.map((rule) => listed(rule, theme))),
    }),
  )

/** Undefined for a rule that an older engine had. */
export function describeRule(language: string, id: string): Pick<Rule, 'why' | 'better'> | undefined {
  const rules = Object.values(LANGUAGES.find((candidate) => candidate.id === language)?.rules ?? {}).flat()
  const rule = rules.find((candidate) => candidate.id === id)
  return rule && { why: rule.why, better: rule.better }
}
