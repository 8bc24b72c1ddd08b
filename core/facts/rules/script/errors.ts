import { same, textMatches } from '../../syntax/node.ts'
import type { Rule } from '../rule.ts'
import { isExcused } from './hidden-errors.ts'
import { calleeOf, ownerOf, passedTo } from './match/expressions.ts'
import { methodTaking } from './match/functions.ts'
import { caughtBy, saysWhy } from './match/handlers.ts'
import { bodyOf, expressionOf, isBlank, soleStatement, statementsOf, thrown } from './match/statements.ts'

const LOGGER = /^(this\.)?(console|log|logger)\.\w+$/

export const errorRules: Rule[] = [
  {
    id: 'swallowed-error',
    advice: true,
    why: 'Every error vanishes here, the unforeseen ones too, and nothing says why.',
    better: 'Handle the error that you expect, and let the others through.',
    flags: ['try { save() } catch (error) {}', 'try { save() } catch {}'],
    allows: [
      'try { save() } catch (error) { report(error) }',
      'try { remove() } catch { /* Already gone. */ }',
    ],
    spares: ['try { file.close() } catch {}', 'function isUrl(text) { try { return parse(text) } catch {} }'],
    on: ['catch_clause'],
    matches: (node) => isBlank(bodyOf(node)),
    advises: (node) => !isExcused(node),
  },
  {
    id: 'swallowed-error-with-comment',
    advice: true,
    why: 'The catch hides every error, whatever its comment says.',
    better: 'Test for the error that you expect and throw the rest, or let the comment say why none matters.',
    flags: ['try { save() } catch { /* Ignore errors. */ }'],
    spares: [
      'try { remove() } catch { /* Already gone. */ }',
      'try { file.close() } catch { /* Ignore. */ }',
    ],
    allows: ["try { remove() } catch (error) { if (error.code !== 'ENOENT') throw error }"],
    on: ['catch_clause'],
    matches: (node) => statementsOf(bodyOf(node)).length === 0 && !isBlank(bodyOf(node)),
    advises: (node) => !isExcused(node),
  },
  {
    id: 'swallowed-rejection',
    // It is mostly how a promise that nothing waits for is let go on purpose.
    advice: false,
    why: 'A failure of this promise leaves no trace.',
    better: 'Report the failure, or handle the one that you expect.',
    flags: ['save().catch(() => {})'],
    allows: ['save().catch((error) => report(error))', 'const rows = load().catch(() => [])'],
    on: ['arrow_function', 'function_expression'],
    matches: (node) => methodTaking(node) === 'catch' && isBlank(bodyOf(node)),
  },
  {
    id: 'rethrow-only-catch',
    advice: true,
    why: 'The error leaves exactly as it would with no catch.',
    better: 'Remove the catch.',
    flags: ['try { run() } catch (error) { throw error }', 'run().catch((error) => { throw error })'],
    allows: [
      'try { run() } catch (error) { undo(); throw error }',
      "try { run() } catch (cause) { throw new Error('No run', { cause }) }",
    ],
    spares: ['try { run() } catch (error) { /* A place for a breakpoint. */ throw error }'],
    on: ['catch_clause', 'arrow_function', 'function_expression'],
    matches(node) {
      const error = caughtBy(node)
      return error !== undefined && same(error, thrown(soleStatement(bodyOf(node))))
    },
    advises: (node) => !saysWhy(node),
  },
  {
    id: 'rewrapped-error',
    advice: true,
    why: 'The new error says nothing more than the old one, and loses its type and its stack.',
    better: 'Let the error through, or add context and pass it as `cause`.',
    flags: ['try { run() } catch (error) { throw new Error(error.message) }'],
    allows: ['try { run() } catch (error) { throw new HttpError(error.message) }'],
    spares: ['try { run() } catch (error) { throw new Error(String(error)) }'],
    on: ['catch_clause'],
    matches(node) {
      const message = passedTo(thrown(soleStatement(bodyOf(node))), 'Error')
      return same(caughtBy(node), ownerOf(message, 'message') ?? passedTo(message, 'String') ?? message)
    },
    // The other forms make an `Error` of whatever was thrown.
    advises: (node) =>
      ownerOf(passedTo(thrown(soleStatement(bodyOf(node))), 'Error'), 'message') !== undefined &&
      !saysWhy(node),
  },
  {
    id: 'log-and-rethrow',
    advice: true,
    why: 'Whoever catches the error next will report it again.',
    better:
      'Report it once, where it is handled. To add context, throw a new error with this one as its `cause`.',
    flags: ['try { run() } catch (error) { console.error(error); throw error }'],
    allows: ['try { run() } catch (error) { undo(); throw error }'],
    spares: [
      'try { run() } catch (error) { /* The runner drops errors. */ console.error(error); throw error }',
    ],
    on: ['catch_clause'],
    matches(node) {
      const [first, second] = statementsOf(bodyOf(node))
      return same(caughtBy(node), thrown(second)) && textMatches(calleeOf(expressionOf(first)), LOGGER)
    },
    advises: (node) => !saysWhy(node),
  },
  {
    id: 'empty-finally',
    advice: true,
    why: 'There is nothing to clean up.',
    better: 'Remove the `finally`, and the `try` too if it has no `catch`.',
    flags: ['try { run() } catch (error) { report(error) } finally {}'],
    allows: ['try { run() } finally { close() }'],
    on: ['finally_clause'],
    matches: (node) => statementsOf(bodyOf(node)).length === 0,
  },
]
