import type { SyntaxNode } from '../../syntax/node.ts'
import { commentRules } from '../comments/index.ts'
import type { ByFamily, Rule, RuleBook } from '../rule.ts'
import { unusedRules } from '../unused/index.ts'
import { branchPatterns } from './branches.ts'
import { conditionPatterns } from './conditions.ts'
import { errorPatterns } from './errors.ts'
import { exitPatterns } from './exits.ts'
import type { Pattern, Reader } from './reader.ts'

const THEMES = {
  Conditions: conditionPatterns,
  Branches: branchPatterns,
  'Returns and other exits': exitPatterns,
  'Error handling': errorPatterns,
}

type IdsOf<Patterns> = Patterns extends unknown ? keyof Patterns : never
type ByPattern<Value> = Partial<Record<IdsOf<(typeof THEMES)[keyof typeof THEMES]>, Value>>

export type Examples = ByPattern<[flagged: string, ...allowed: string[]]>

/** How a pattern differs in one language. */
interface Adjustment {
  advice?: boolean
  except?: (node: SyntaxNode) => boolean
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
  const ruleOf = ([key, { advice, why, better, on, matches }]: [string, Pattern]): Rule[] => {
    const id = key as keyof Examples
    const [flagged, ...allows] = shared[id] ?? []
    if (flagged === undefined) return []
    const { except, ...changes } = adjusted[id] ?? {}
    const description = { id, advice, why, better, flags: [flagged], allows, ...changes }
    const kinds = on.flatMap((role) => read.kinds[role])
    return [{ ...description, on: kinds, matches: (node) => matches(node, read) && !except?.(node) }]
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
