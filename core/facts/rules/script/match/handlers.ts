/** Ways to read a `catch` clause and a `.catch` callback alike. */
import { is, ofKind, only, textMatches, type MaybeNode, type SyntaxNode } from '../../../syntax/node.ts'
import { enclosing } from '../../rule.ts'
import { calledName, calleeOf, isFreeOf, isUseOf, operands, userOf } from './expressions.ts'
import { FUNCTIONS, methodTaking, nameOf, parametersOf } from './functions.ts'
import { commentsOn, givesReason } from './reasons.ts'
import {
  bodyOf,
  conditionOf,
  declared,
  elseOf,
  expressionOf,
  LOOPS,
  statementsOf,
  thenOf,
} from './statements.ts'

export const HANDLERS = ['catch_clause', 'arrow_function', 'function_expression']

export const isHandler = (node: SyntaxNode): boolean =>
  is(node, 'catch_clause') || methodTaking(node) === 'catch'

/** The name that a handler gives to the error. */
export function caughtBy(handler: SyntaxNode): MaybeNode {
  if (is(handler, 'catch_clause')) return handler.child('parameter')
  return methodTaking(handler) === 'catch' ? only(parametersOf(handler)) : undefined
}

/** The `try` statement, or the whole call of `.catch`. */
const attemptOf = (handler: SyntaxNode): SyntaxNode =>
  (is(handler, 'catch_clause') ? handler.parent : handler.parent?.parent) ?? handler

/** The code whose errors a handler gets. */
export const guardedBy = (handler: SyntaxNode): MaybeNode =>
  bodyOf(attemptOf(handler)) ?? calleeOf(attemptOf(handler))?.child('object')

const LOGGER =
  /^(?:[\w$]+\??\.){0,2}#?_?(?:console|log|\w*[lL]ogger)\??\.(?:log|error|warn|warning|info|debug|trace|verbose)$|^(?:this\.)?(?:log|debug|warn|log(?:Error|Warn|Warning|Debug|Info)|debugLog)$/
const MAX_LOGGER_LENGTH = 60

export const isLogger = (callee: MaybeNode): boolean =>
  callee !== undefined && callee.end - callee.start <= MAX_LOGGER_LENGTH && LOGGER.test(callee.text)

export const isLog = (step: MaybeNode): boolean =>
  isLogger(calleeOf(ofKind(expressionOf(step) ?? step, 'call_expression')))

/** Whether a step logs, or words the error for a log: `const message = error instanceof Error ? …`. */
function servesLog(step: SyntaxNode, error: MaybeNode): boolean {
  if (is(step, 'if_statement')) {
    const isAboutWording = operands(conditionOf(step), 'instanceof')[1]?.text === 'Error'
    return isAboutWording && [thenOf(step), elseOf(step)].flatMap(statementsOf).every(isLog)
  }
  const { value } = declared(step)
  return isLog(step) || (value !== undefined && !isFreeOf(value, (part) => isUseOf(part, error)))
}

/** Whether a handler logs, and all else that it does. The body of `() => value` is one step. */
export function stepsOf(handler: SyntaxNode): { logs: boolean; rest: SyntaxNode[] } {
  const steps = statementsOf(bodyOf(handler))
  const rest = steps.filter((step) => !servesLog(step, caughtBy(handler)))
  const logs = steps.some((step) => !rest.includes(step) && !declared(step).value)
  return { logs, rest: logs ? rest : steps }
}

const DECISION =
  /best[- ]effort|non[- ]?(?:fatal|critical|blocking)|fall(?:ing|s)? ?back|continu(?:e|ing)|skipp(?:ed|ing)|ignoring|treat(?:ed|ing)|will retry|retrying|\busing\b|never throws?|optional/i

/** Whether a comment in the handler gives a reason, or the words around it say that going on was decided. */
export function saysWhy(handler: SyntaxNode): boolean {
  const attempt = attemptOf(handler)
  const owner = enclosing(handler, ...FUNCTIONS)
  const above = [attempt, statementsOf(bodyOf(attempt))[0], owner].flatMap((node) =>
    node ? commentsOn(node) : [],
  )
  const explains = (part: SyntaxNode): boolean =>
    part.isComment ? givesReason(part) : is(part, 'string_fragment') && DECISION.test(part.text)
  const remarks = is(handler, 'catch_clause') ? [] : [attempt, handler].flatMap(commentsOn)
  return (
    !isFreeOf(handler, explains) ||
    remarks.some(givesReason) ||
    above.some(
      (comment) => !handler.contains(comment) && (DECISION.test(comment.text) || CONTRACT.test(comment.text)),
    )
  )
}

const CONTRACT =
  /\b(?:on (?:any )?(?:error|failure)|fails?|failure|throws?|cannot|can't|unreadable|malformed|invalid|missing|absent|ignore[sd]?|swallow(?:s|ed)?)\b/i

const CLEAN_UP =
  /^_*(?:close|dispose|destroy|clean|teardown|tearDown|shutdown|stop|kill|terminate|abort|cancel|release|disconnect|unlink|rm|unsubscribe|rollback)/
const PROBE =
  /^_*(?:is|has|can|try|safe|safely|maybe|probe|check|detect|supports|should|validate|verify)(?![a-z])|[eE]xists?|Or(?:Null|Undefined|Default|Empty)|Safe(?:ly)?$|If[A-Z]|Available|Supported|[oO]ptional|[cC]ache/
// These have no form that asks first, or fail in one way only, so a `catch` is how one asks.
const ASKS_BY_FAILING =
  /^(?:URL|RegExp|decodeURI(?:Component)?|atob|BigInt|require|import|localStorage|sessionStorage|(?:l?stat|access|realpath|readlink)(?:Sync)?|stringify|(?:set|release)PointerCapture)$/
const MAX_PROBE_STATEMENTS = 3

const functionName = (node: SyntaxNode): string => nameOf(enclosing(node, ...FUNCTIONS))?.text ?? ''

const calls = (code: MaybeNode, name: RegExp): boolean =>
  statementsOf(code).some((step) => textMatches(calledName(expressionOf(step) ?? step), name))

/** A failure to clean up must not hide the first error, or stop the rest of the clean-up. */
export function isCleanUp(handler: SyntaxNode): boolean {
  const around = enclosing(attemptOf(handler), 'finally_clause', 'catch_clause', ...FUNCTIONS)
  return (
    is(around, 'finally_clause', 'catch_clause') ||
    CLEAN_UP.test(functionName(handler)) ||
    calls(guardedBy(handler), CLEAN_UP)
  )
}

/** Whether failing is one of the answers that the code asks for. */
export function isProbe(handler: SyntaxNode): boolean {
  const guarded = guardedBy(handler)
  if (PROBE.test(functionName(handler))) return true
  return (
    statementsOf(guarded).length <= MAX_PROBE_STATEMENTS &&
    guarded?.subtree.some((part) => part.children.length === 0 && ASKS_BY_FAILING.test(part.text)) === true
  )
}

const TAKES_LISTENER =
  /(?:^|\.)(?:on|once|addEventListener|addListener|subscribe|setTimeout|setInterval|setImmediate|forEach|action)$/

const SIDE_CHANNEL =
  /[dD]iagnostic|[aA]udit|[tT]elemetry|[aA]nalytics|[mM]etric|[nN]oti[fc]|[lL]istener|[cC]allback|^on[A-Z]/

/** Whether the work is a report on the side, whose failure must not stop what it reports on. */
export const isSideChannel = (handler: SyntaxNode): boolean =>
  calls(guardedBy(handler), SIDE_CHANNEL) ||
  !isFreeOf(handler, (part) => is(part, 'string_fragment') && SIDE_CHANNEL.test(part.text))

/** Whether no caller could take the error, or one item's failure is kept from the others. */
export function isBoundary(handler: SyntaxNode): boolean {
  const attempt = attemptOf(handler)
  const isDetached =
    !is(handler, 'catch_clause') && !is(userOf(attempt), 'await_expression', 'return_statement')
  const owner = enclosing(attempt, ...FUNCTIONS, ...LOOPS)
  const taker = calleeOf(ofKind(owner?.parent, 'arguments')?.parent)
  return (
    isDetached ||
    !is(owner, ...FUNCTIONS) ||
    /^(?:main|tick)$|^(?:poll|sweep|log)|(?:Poll|Loop|Hook)/.test(functionName(handler)) ||
    textMatches(taker?.child('property') ?? ofKind(taker, 'identifier'), TAKES_LISTENER)
  )
}
