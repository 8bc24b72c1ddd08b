import { LANGUAGES } from '../../core/facts/languages/index.ts'
import type { Rule, RuleDescription } from '../../core/facts/rules/rule.ts'
import { groupBy } from '../../core/model/collections.ts'
import { RULER_IDS, type RulerId } from '../../core/select/settings.ts'

/** The rules that some languages share. The `rules` command and the Method page both list these. */
export interface RuleSet {
  languages: { id: string; name: string }[]
  rules: (Omit<RuleDescription, 'reviewOnly' | 'spares'> & {
    theme: string
    rulers: RulerId[]
    spares: string[]
  })[]
}

function listed(
  { id, advice, why, better, flags, allows, reviewOnly, spares = [] }: Rule,
  theme: string,
): RuleSet['rules'][number] {
  const counts: Record<RulerId, boolean> = { paper: !reviewOnly, review: advice }
  return {
    id,
    theme,
    advice,
    why,
    better,
    flags,
    allows,
    rulers: RULER_IDS.filter((ruler) => counts[ruler]),
    spares,
  }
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
