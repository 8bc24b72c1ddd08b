import type { SyntaxNode } from '../../syntax/node.ts'
import { commentRules } from '../comments/index.ts'
import type { ByFamily, Rule, RuleBook } from '../rule.ts'
import { unusedRules } from '../unused/index.ts'
import { branchPatterns } from './branches.ts'
import { checkPatterns } from './checks.ts'
import { conditionPatterns } from './conditions.ts'
import { errorPatterns } from './errors.ts'
import { exitPatterns } from './exits.ts'
import { handlerPatterns } from './handlers.ts'
import { indirectionPatterns } from './indirection.ts'
import type { Pattern, Reader } from './reader.ts'

const THEMES = {
  Conditions: conditionPatterns,
  Branches: branchPatterns,
  'Returns and other exits': exitPatterns,
  'Error handling': { ...errorPatterns, ...handlerPatterns },
  'Checks that cannot fail': checkPatterns,
  Indirection: indirectionPatterns,
}

type IdsOf<Patterns> = Patterns extends unknown ? keyof Patterns : never
type ByPattern<Value> = Partial<Record<IdsOf<(typeof THEMES)[keyof typeof THEMES]>, Value>>

export type Examples = ByPattern<[flagged: string | string[], ...allowed: string[]]>

/** How a pattern differs in one language. */
interface Adjustment extends Partial<Pick<Rule, 'advice' | 'better' | 'spares'>> {
  /** It is no match here. */
  except?: (node: SyntaxNode) => boolean
  /** It is a match, which the paper's ruler counts, but the advice would be wrong. */
  withholds?: (node: SyntaxNode) => boolean
}

interface Choice {
  family: keyof ByFamily
  /** The shared patterns that the language takes, each with its examples. */
  shared: Examples
  adjusted?: ByPattern<Adjustment>
  /** The rules that only this language has. */
  idioms: Rule[]
}

export function ruleBook(read: Reader, { family, shared, adjusted = {}, idioms }: Choice): RuleBook {
  const ruleOf = ([key, { on, matches, advises, focus, ...description }]: [string, Pattern]): Rule[] => {
    const id = key as keyof Examples
    const [flagged, ...allows] = shared[id] ?? []
    if (flagged === undefined) return []
    const { except, withholds, ...changes } = adjusted[id] ?? {}
    const rule: Rule = {
      id,
      ...description,
      flags: [flagged].flat(),
      allows,
      on: on.flatMap((role) => read.kinds[role]),
      matches: (node) => matches(node, read) && !except?.(node),
      advises: (node) => (advises?.(node, read) ?? true) && !withholds?.(node),
      ...(focus && { focus: (node) => focus(node, read) }),
    }
    return [{ ...rule, ...changes }]
  }
  const themes = Object.entries(THEMES).map(([theme, patterns]): [string, Rule[]] => [
    theme,
    Object.entries<Pattern>(patterns).flatMap(ruleOf),
  ])
  return {
    ...Object.fromEntries(themes),
    Idioms: idioms,
    Comments: commentRules[family],
    'Unused code': unusedRules[family],
  }
}
