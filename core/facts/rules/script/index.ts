import { commentRules } from '../comments/index.ts'
import type { RuleBook } from '../rule.ts'
import { unusedRules } from '../unused/index.ts'
import { booleanRules } from './booleans.ts'
import { branchRules } from './branches.ts'
import { checkRules } from './checks.ts'
import { collectionRules } from './collections.ts'
import { conditionRules } from './conditions.ts'
import { errorRules } from './errors.ts'
import { exitRules } from './exits.ts'
import { functionRules } from './functions.ts'
import { hiddenErrorRules } from './hidden-errors.ts'
import { jsxRules } from './jsx.ts'
import { loopRules } from './loops.ts'
import { promiseRules } from './promises.ts'
import { repeatedHelperRules } from './repeated-helpers.ts'
import { repeatedTypeRules } from './repeated-types.ts'
import { repeatRules } from './repeats.ts'
import { typeEscapeRules } from './type-escapes.ts'
import { typeRules } from './types.ts'
import { valueRules } from './values.ts'
import { wrapperRules } from './wrappers.ts'

export const scriptRules: RuleBook = {
  Booleans: booleanRules,
  Conditions: conditionRules,
  'Checks that cannot fail': checkRules,
  Branches: branchRules,
  'Returns and other exits': exitRules,
  Loops: loopRules,
  'Lists and objects': collectionRules,
  'Values and conversions': valueRules,
  Functions: [...functionRules, ...wrapperRules],
  'Error handling': [...errorRules, ...hiddenErrorRules],
  Promises: promiseRules,
  Types: [...typeRules, ...typeEscapeRules],
  JSX: jsxRules,
  Repetition: [...repeatRules, ...repeatedHelperRules, ...repeatedTypeRules],
  Comments: commentRules.script,
  'Unused code': unusedRules.script,
}
