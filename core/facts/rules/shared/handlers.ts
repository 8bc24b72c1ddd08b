/** Handlers that make a failure look like success. */
import { is, textMatches, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { enclosing } from '../rule.ts'
import { isCommented, parts, type Pattern, type Reader } from './reader.ts'

const MAX_STATEMENTS = 3
const MAX_STATEMENT_LENGTH = 400

const LOG_CALL =
  /^(?:[\w$>.:-]*(?:log(?:ger|ging|rus)?|tracing|Console|Debug(?:Helper)?|Trace|System\.(?:out|err)|fmt)(?:\.|::|->)(?!fatal|panic|exit)\w+|\w+\.printStackTrace|error_log|e?print(?:ln|f)?|puts|warn|error|info|debug|trace|(?:std::)?c(?:err|out))(?:!?\(| )/i
/** Its level says that the work may fail. */
const MILD_LOG = /^[^"'\n]*(?:warn|debug|trace(?<!StackTrace)|info)\w*!?[( ]|["']warning\b/i
const DEFAULT_VALUE =
  /^(?:Ok\()?(?:\(\)|null|nil|nullptr|none|false|-1|0|""|''|\[\]|\{\}|array\(\)|default|string\.Empty|[\w.<>]*\.empty\w*(?:<\w+>)?\(\)|new [\w<>, ]*(?:List|Map|Set|Dictionary)[\w<>, ]*\(\)|(?:Vec|String|HashMap)::new\(\)|vec!\[\]|\w+::default\(\)|\[\][\w.*]+\{\})\)?$/i

/** No caller is left to tell, or the work must go on after a failure. */
const LAST_RESORT =
  /^(?:~|(?:main|run|perform|execute|process|handle|on|dispose|close|stop|shut_?down|destroy|drop|clean|finalize|__destruct|log|notify)(?![a-z])|\w+_[A-Z])|[a-z](?:Callback|Handler|Loop)/
/** The name tells the caller that failure is one of the answers. */
const PROMISES_NO_ERROR =
  /^(?:try|is|has|can|safe|maybe|check|test|valid|verify|supports)|\?$|(?:exists|or_?(?:null|nil|default|empty)|quietly|available)$/i

const lowerFirst = (name: string): string => name.charAt(0).toLowerCase() + name.slice(1)

const isLog = (statement: MaybeNode): boolean =>
  statement !== undefined &&
  statement.end - statement.start < MAX_STATEMENT_LENGTH &&
  LOG_CALL.test(statement.text)

/** The statements of a handler for every error, unless a comment or its place gives a reason for them. */
function unexplained(handler: SyntaxNode, read: Reader): MaybeNode[] {
  const statements = read.statements(read.bodyForAnyError(handler))
  if (statements.length === 0 || statements.length > MAX_STATEMENTS) return []
  const { routines, closures } = read.kinds
  const owner = enclosing(handler, ...routines, ...closures, 'catch_clause', 'finally_clause', 'ensure')
  const name = is(owner, ...routines) ? lowerFirst(read.nameOf(owner)?.text ?? '') : ''
  const isExcused = name === '' || [LAST_RESORT, PROMISES_NO_ERROR].some((pattern) => pattern.test(name))
  const isOptional = statements.some((statement) => isLog(statement) && textMatches(statement, MILD_LOG))
  return isExcused || isOptional || isCommented(handler) ? [] : statements
}

export const handlerPatterns = {
  'error-only-logged': {
    advice: true,
    reviewOnly: true,
    why: 'The failure goes to a log, and the caller carries on as if all went well.',
    better: 'Pass the error on, or say in a comment why the work can go on without this step.',
    on: ['catches'],
    matches(node, read) {
      const statements = unexplained(node, read)
      const { loops, routines } = read.kinds
      // One bad item need not stop the others, and `false` after the `try` tells the caller.
      return (
        statements.length > 0 &&
        !textMatches(read.returned(node.parent?.next), /^false$/i) &&
        statements.every(isLog) &&
        !is(enclosing(node, ...loops, ...routines), ...loops)
      )
    },
  },
  'error-turned-into-default': {
    advice: true,
    reviewOnly: true,
    why: 'Every failure, a bug too, becomes an ordinary value, so the caller cannot tell it from an empty result.',
    better: 'Handle only the error that you expect, and pass the others on.',
    on: ['catches'],
    matches(node, read) {
      const statements = unexplained(node, read)
      const last = statements.at(-1)
      const result = read.returned(last) ?? (read.kinds.lastValues.length > 0 ? last : undefined)
      const values = is(result, ...read.kinds.wrappers) ? parts(result) : [result]
      // A function that logs and returns false has told its caller.
      const reportsFailure = statements.length > 1 && textMatches(result, /^(false|-1)$/i)
      return (
        statements.slice(0, -1).every(isLog) &&
        !reportsFailure &&
        values.length > 0 &&
        values.every((value) => textMatches(value, DEFAULT_VALUE))
      )
    },
  },
} satisfies Record<string, Pattern>
