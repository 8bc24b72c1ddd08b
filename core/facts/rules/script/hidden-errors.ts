import { is, only, textMatches, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { enclosing, type Rule } from '../rule.ts'
import { guardsSafeCode } from './checks.ts'
import { argumentsOf, bare, calledName, callTo, isFreeOf } from './match/expressions.ts'
import { FUNCTIONS, methodTaking, parametersOf } from './match/functions.ts'
import {
  guardedBy,
  HANDLERS,
  isBoundary,
  isCleanUp,
  isHandler,
  isLog,
  isLogger,
  isProbe,
  isSideChannel,
  saysWhy,
  stepsOf,
} from './match/handlers.ts'
import { assigned, bodyOf, expressionOf, returned, statementsOf } from './match/statements.ts'

const LONG_BLOCK =
  'const row = JSON.parse(line); if (row.open) { count(row); show(row) } else { hide(row) } save(row); mark(row)'

export const hiddenErrorRules: Rule[] = [
  {
    id: 'error-only-logged',
    advice: true,
    reviewOnly: true,
    why: 'The failure goes to a log, and the caller carries on as if all went well.',
    better: 'Let the error reach code that can act on it, or say in a comment why going on is right.',
    flags: [
      'function save(row) { try { write(row) } catch (error) { console.error(error) } }',
      "function save(row) { try { write(row) } catch (error) { const text = String(error); logger.warn('No save', text); return } }",
      'async function save(row) { await write(row).catch((error) => console.log(error)) }',
      'async function save(row) { await write(row).catch(console.error) }',
    ],
    allows: [
      'function save(row) { try { write(row) } catch (error) { console.error(error); showFailure() } }',
      'function save(row) { try { write(row) } catch (error) { /* The next save covers it. */ log.warn(error) } }',
      "function save(row) { try { write(row) } catch (error) { log.warn('No cache, continuing', error) } }",
      'function main() { try { run() } catch (error) { console.error(error) } }',
      'function start() { refresh().catch((error) => console.error(error)) }',
      "socket.on('data', (data) => { try { take(data) } catch (error) { log.error(error) } })",
      'function tell(all) { for (const one of all) { try { one() } catch (error) { log.error(error) } } }',
      'function tell(event) { try { sendTelemetry(event) } catch (error) { log.warn(error) } }',
      "function save(row) { try { warm(row) } catch (error) { log.warn('No warm-up', error) } write(row) }",
      "function watch(file) { try { follow(file) } catch (error) { log.debug('No watch', error) } }",
      'function end(file) { try { file.close() } catch (error) { log.warn(error) } }',
    ],
    on: [...HANDLERS, 'member_expression'],
    matches: (node) => onlyLogs(node) && !isOptionalStep(node) && !isBoundary(node) && !isExcused(node),
  },
  {
    id: 'error-turned-into-default',
    advice: true,
    reviewOnly: true,
    why: 'Every failure, a bug too, becomes an ordinary value, so the caller cannot tell it from an empty result.',
    better:
      'Test for the one error that you expect and throw the rest, or say in a comment why any failure means this.',
    flags: [
      'function load(path) { try { return JSON.parse(read(path)) } catch { return {} } }',
      'async function rows() { try { return await query() } catch (error) { console.error(error); return [] } }',
      'function load() { let size; try { size = measure() } catch { size = 0 } return size }',
      'function load() { try { return read() } catch { /* Return null on error. */ return null } }',
      'function load() { try { return read() } catch { return DEFAULT_SETTINGS } }',
    ],
    allows: [
      "function load() { try { return read() } catch (error) { if (error.code === 'ENOENT') return null; throw error } }",
      'function load() { try { return read() } catch { /* The first run has no file. */ return null } }',
      'function load() { try { return read() } catch (error) { return { ok: false, error } } }',
      'function tryParse(text) { try { return JSON.parse(text) } catch { return null } }',
      'function exists(path) { try { open(path); return true } catch { return false } }',
      'function hostOf(text) { try { return new URL(text).host } catch { return null } }',
      'async function rows() { return await query().catch(() => []) }',
      'function copy(path) { try { write(path); return true } catch { return false } }',
      'function readCache(path) { try { return JSON.parse(read(path)) } catch { return null } }',
    ],
    on: ['catch_clause'],
    matches: (node) => yieldsDefault(node) && !reportsFailure(node) && !isExcused(node),
  },
  {
    id: 'catch-wider-than-its-reason',
    advice: true,
    reviewOnly: true,
    why: 'The comment expects one failure, but the `catch` drops every error of a long block, bugs included.',
    better: 'Put the `try` around only the call that may fail, or test for the error that you expect.',
    flags: [`try { ${LONG_BLOCK} } catch { /* Skip lines that are not JSON. */ }`],
    allows: [
      'try { row = JSON.parse(line) } catch { /* Skip lines that are not JSON. */ }',
      `try { ${LONG_BLOCK} } catch { /* Best effort: nothing here may stop the start. */ }`,
      `try { ${LONG_BLOCK} } catch (error) { /* The line is not JSON. */ report(error) }`,
    ],
    on: ['catch_clause'],
    matches: (node) =>
      isWide(guardedBy(node)) && dropsError(node) && namesOneFailure(node) && isExcused(node),
  },
]

export const isExcused = (handler: SyntaxNode): boolean =>
  saysWhy(handler) ||
  isCleanUp(handler) ||
  isProbe(handler) ||
  isSideChannel(handler) ||
  guardsSafeCode(handler)

function onlyLogs(node: SyntaxNode): boolean {
  if (node.kind === 'member_expression') return methodTaking(node) === 'catch' && isLogger(node)
  if (!isHandler(node)) return false
  const { logs, rest } = stepsOf(node)
  return logs && rest.every((step) => is(step, 'return_statement') && !returned(step))
}

export function yieldsDefault(handler: SyntaxNode): boolean {
  const { logs, rest } = stepsOf(handler)
  const step = only(rest)
  if (is(step, 'return_statement')) return returned(step) ? isDefault(returned(step)) : !logs
  const { target, value } = assigned(step)
  // Setting a flag or a field records the failure.
  return target
    ? is(target, 'identifier') && !is(value, 'true', 'false') && isDefault(value)
    : isDefault(bare(step))
}

const DEFAULT_NAME = /default|fallback|empty/i
const FAILURE_KEY = /^(?:ok|success|error|errors|valid|status|reason|message|kind|type)$/

/** A fallback that the caller passed in was asked for. */
const isDefaultName = (name: SyntaxNode): boolean =>
  DEFAULT_NAME.test(name.text) &&
  !parametersOf(enclosing(name, ...FUNCTIONS) ?? name).some((given) => given.text === name.text)

function isDefault(expression: MaybeNode): boolean {
  const value = is(expression, 'as_expression') ? bare(expression?.children[0]) : expression
  if (!value) return false
  if (is(value, 'identifier')) return isDefaultName(value)
  if (is(value, 'string', 'number')) return /^(?:''|""|0)$/.test(value.text)
  if (is(value, 'array', 'object')) return isFreeOf(value, saysMoreThanDefault)
  return (
    is(value, 'null', 'undefined', 'false') ||
    (callTo(value, 'Map', 'Set') !== undefined && argumentsOf(value).length === 0)
  )
}

function saysMoreThanDefault(part: SyntaxNode): boolean {
  if (is(part, 'identifier')) return !DEFAULT_NAME.test(part.text)
  if (is(part, 'property_identifier')) return FAILURE_KEY.test(part.text)
  return is(part, 'shorthand_property_identifier', 'string_fragment', 'true', 'this')
}

/** `false` is an answer. */
const reportsFailure = (handler: SyntaxNode): boolean =>
  is(returned(statementsOf(bodyOf(handler)).at(-1)), 'false') || isOptionalStep(handler)

/** The level of the log says that the work may fail. A warning says so only of one step among others. */
const isOptionalStep = (handler: SyntaxNode): boolean =>
  logsAt(handler, /^(?:debug|trace|verbose|info)/) ||
  (logsAt(handler, /^warn/) && statementsOf(bodyOf(enclosing(handler, ...FUNCTIONS))).length > 1)

const logsAt = (handler: SyntaxNode, level: RegExp): boolean =>
  statementsOf(bodyOf(handler)).some(
    (step) => isLog(step) && textMatches(calledName(expressionOf(step)), level),
  )

const LEAST_WIDE_STATEMENTS = 7
const MAX_COUNTED_NODES = 600

const isWide = (block: MaybeNode): boolean =>
  block !== undefined &&
  block.tree.nodes
    .slice(block.index, Math.min(block.endIndex, block.index + MAX_COUNTED_NODES))
    .filter(({ kind }) => /_statement$|_declaration$/.test(kind)).length >= LEAST_WIDE_STATEMENTS

function dropsError(handler: SyntaxNode): boolean {
  const { logs, rest } = stepsOf(handler)
  return !logs && (rest.every((step) => is(step, 'continue_statement')) || yieldsDefault(handler))
}

const ONE_FAILURE =
  /json|pars(?:e|ing)|malformed|invalid|corrupt|exist|missing|not found|unreadable|read|permission|access|gone|deleted|absent/i
const ANY_FAILURE =
  /best[- ]effort|never|must not|non[- ]?(?:fatal|critical)|\b(?:any|etc|either way|don't|do not)\b/i

function namesOneFailure(handler: SyntaxNode): boolean {
  const words = handler.subtree
    .filter((part) => part.isComment)
    .map(({ text }) => text)
    .join(' ')
  return ONE_FAILURE.test(words) && !ANY_FAILURE.test(words)
}
