/** Reads exception handlers: what they catch, what they do, and whether they have a reason to catch everything. */
import { is, ofKind, textMatches, type MaybeNode, type SyntaxNode } from '../../../syntax/node.ts'
import { enclosing } from '../../rule.ts'
import { calleeOf, isCall, receiverOf } from '../match/calls.ts'
import { isName } from '../match/expressions.ts'
import { oncePer } from '../match/search.ts'
import { assignedIn, expressionOf } from '../match/statements.ts'
import { bodyOf, calledName, lastNameOf, mayHold, partsOf, passedIn, unawaited, unwrapped } from './code.ts'
import { docstringOf, functionAround, isRegistered, nameOf, workOf } from './definitions.ts'

export function caughtBy(handler: SyntaxNode): SyntaxNode[] {
  return handler.children
    .filter(({ field }) => field === 'value')
    .map((value) => unwrapped(is(value, 'as_pattern') ? value.children[0] : value))
    .flatMap((type) => (is(type, 'tuple') ? partsOf(type) : (type ?? [])))
}

export const errorNameIn = (handler: SyntaxNode): MaybeNode =>
  ofKind(handler.child('value'), 'as_pattern')?.child('alias')?.children[0]

export const isAnyError = (type: MaybeNode): boolean => /^(?:Base)?Exception$/.test(lastNameOf(type))

/** A handler that names its errors says which failures it expects. This one takes mistakes in the code as well. */
export const catchesAll = (handler: SyntaxNode): boolean =>
  !handler.child('value') || caughtBy(handler).some(isAnyError)

const LEVEL = /^(?:debug|info|warn|warning|error|exception|critical|log|print|print_exc|echo)$/
const LOGGER = /(?:^|_)(?:log|logger|logging|console|traceback|warnings|click|typer)$|getLogger/i

export function isLogging(statement: MaybeNode): boolean {
  const call = expressionOf(statement)
  const receiver = receiverOf(call)
  const isOnLogger = LEVEL.test(calledName(call)) && LOGGER.test(lastNameOf(calleeOf(receiver) ?? receiver))
  return isOnLogger || isCall(call, 'print', 'log', 'log_error', 'log_warning')
}

const DIRECTIVE = /\b(?:noqa|nosec)\b(?::? ?[A-Z]+\d+,?)*|\b(?:pragma: no \w+|(?:pylint|type|pyright): ?\S+)/g

/** A comment of these words alone says what the handler does, and not why that is safe. */
const NO_REASON = new Set(
  `a all an and any anything as back but carry case catch continue default defaults do during else empty error errors
  everything exception exceptions fail failed fails failure failures fall fallback false for goes gracefully handle
  here if ignore ignored in is it just list log none nothing occurred occurs on or other out pass print quietly return
  safely silent silently skip something suppress swallow the them there this to todo unexpected use value we went when
  with wrong zero`.split(/\s+/),
)

const givesReason = ({ isComment, text }: SyntaxNode): boolean =>
  isComment &&
  (text.replace(DIRECTIVE, '').match(/\p{L}+/gu) ?? []).some((word) => !NO_REASON.has(word.toLowerCase()))

const DELIBERATE =
  /best[- ]effort|non[- ]?(?:fatal|critical)|fail[- ](?:open|closed|safe|soft)|(?:never|not|n't) (?:raise|throw|fail|crash|break|block|propagate)|swallow/i

const isDeclaredSafe = oncePer((definition: SyntaxNode) => DELIBERATE.test(docstringOf(definition)))

function commentsAbove(node: MaybeNode): SyntaxNode[] {
  const comments = []
  let above = node?.previous ?? node?.parent?.previous
  for (; above?.isComment; above = above.previous) comments.push(above)
  return comments
}

/** Whether a comment in or above the handler, its message, or its function's docstring says why errors may go. */
export function saysWhy(handler: SyntaxNode, attempt: SyntaxNode): boolean {
  const definition = functionAround(handler)
  return (
    mayHold(handler, (part) => givesReason(part) || textMatches(ofKind(part, 'string'), DELIBERATE)) ||
    commentsAbove(handler).some(givesReason) ||
    commentsAbove(attempt).some(({ text }) => DELIBERATE.test(text)) ||
    (definition !== undefined && isDeclaredSafe(definition))
  )
}

const CLEANS_UP =
  /(?:^|_)(?:a?close|clean_?up|shutdown|stop|tear_?down|dispose|disconnect|terminate|kill|cancel|rollback|release|a?exit|del|unlink|rmtree)(?:_|$)/i

const stepsOf = (attempt: SyntaxNode): SyntaxNode[] =>
  bodyOf(attempt).flatMap((statement) => (is(statement, 'if_statement') ? bodyOf(statement) : statement))

const calledBy = (statement: MaybeNode): string => calledName(unawaited(expressionOf(statement)))

/** Cleaning up must go on after a failure, and must not hide the error that led to it. */
export const isCleanup = (attempt: SyntaxNode): boolean =>
  CLEANS_UP.test(nameOf(functionAround(attempt))) ||
  stepsOf(attempt).every((step) => CLEANS_UP.test(calledBy(step))) ||
  is(
    enclosing(attempt, 'finally_clause', 'except_clause', 'function_definition'),
    'finally_clause',
    'except_clause',
  )

const ENTRY_POINT =
  /^_*(?:main|run|serve|emit|(?:on|do)_\w+)$|(?:^|_)(?:loop|worker|thread|callback|hook|background)$/
const CALLBACK = /(?:^|_)(?:callback|cb|hook|listener|handler|subscriber|observer|fn)$|^_?on_/

/** No caller is there to take the error, or one item's or listener's failure must not stop the rest. */
export function isBoundary(attempt: SyntaxNode): boolean {
  const definition = functionAround(attempt)
  const around = enclosing(attempt, 'for_statement', 'while_statement', 'function_definition')
  return (
    ENTRY_POINT.test(nameOf(definition)) ||
    isRegistered(definition) ||
    CALLBACK.test(calledBy(stepsOf(attempt).at(-1))) ||
    textMatches(enclosing(attempt, 'if_statement')?.child('condition'), /^__name__ ==/) ||
    is(around, 'for_statement', 'while_statement')
  )
}

/** The level of a log says that the work may fail. A warning says so with its traceback, or of one step among others. */
export function isLoggedAsOptional(statement: SyntaxNode): boolean {
  const call = expressionOf(statement)
  const level = calledName(call)
  if (!level.startsWith('warn')) return /^(?:debug|info)$/.test(level)
  const definition = functionAround(statement)
  return (
    passedIn(call).some((passed) => isName(passed.child('name'), 'exc_info')) ||
    (definition !== undefined && workOf(definition).length > 1)
  )
}

const PROBE =
  /(?:^|_)(?:is|has|can|supports?|try|safe|safely|probe|ping|health|healthy|available|exists|alive)(?:_|$)|^_?is[a-z]+$|^(?:read|writ|seek)able$|^__(?:repr|str)__$/

/** The name of its function, or of the flag that it sets, promises an answer whatever happens. */
export const isProbe = (attempt: SyntaxNode): boolean =>
  PROBE.test(nameOf(functionAround(attempt))) || PROBE.test(lastNameOf(assignedIn(bodyOf(attempt).at(-1))[0]))
