import { commentRules } from '../comments/index.ts'
import type { RuleBook } from '../rule.ts'
import { unusedRules } from '../unused/index.ts'
import { accumulation } from './accumulation.ts'
import { branches } from './branches.ts'
import { comprehensions } from './comprehensions.ts'
import { conditions } from './conditions.ts'
import { conversions } from './conversions.ts'
import { dictViews } from './dict-views.ts'
import { functions } from './functions.ts'
import { guards } from './guards.ts'
import { lists } from './lists.ts'
import { lookups } from './lookups.ts'
import { loops } from './loops.ts'
import { suppressible } from './match/suppression.ts'
import { none } from './none.ts'
import { hiddenErrors } from './review/hidden-errors.ts'
import { longhandLoops } from './review/longhand-loops.ts'
import { needlessBranches } from './review/needless-branches.ts'
import { needlessExpressions } from './review/needless-expressions.ts'
import { needlessHandlers } from './review/needless-handlers.ts'
import { needlessStatements } from './review/needless-statements.ts'
import { repeats } from './review/repeats.ts'
import { settledChecks } from './review/settled-checks.ts'
import { typeEscapes } from './review/type-escapes.ts'
import { wrappers } from './review/wrappers.ts'
import { strings } from './strings.ts'
import { types } from './types.ts'

/**
 * The patterns that SlopCodeBench v1 (arXiv 2603.24755) counts as verbose. Each matches what the paper's scorer
 * matches, quirks included, so that scores compare with the published means. Narrowing one changes the ruler.
 */
const paperRules = suppressible({
  Guards: guards,
  Branches: branches,
  Conditions: conditions,
  'Handling None': none,
  Loops: loops,
  'Loops that collect': accumulation,
  Comprehensions: comprehensions,
  Lists: lists,
  Lookups: lookups,
  'Keys and items': dictViews,
  Strings: strings,
  Conversions: conversions,
  Types: types,
  Functions: functions,
})

export const pythonRules: RuleBook = {
  ...paperRules,
  Errors: [...hiddenErrors, ...needlessHandlers],
  'Checks that cannot fail': settledChecks,
  'Escapes from the type checker': typeEscapes,
  Wrappers: wrappers,
  'Needless branches': needlessBranches,
  'Needless statements': needlessStatements,
  'Needless expressions': needlessExpressions,
  'Longhand loops': longhandLoops,
  Repetition: repeats,
  Comments: commentRules.python,
  'Unused code': unusedRules.python,
}
