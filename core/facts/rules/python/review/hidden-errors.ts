import { is, only, type MaybeNode, type SyntaxNode } from '../../../syntax/node.ts'
import type { Rule } from '../../rule.ts'
import {
  bodyOf,
  calledName,
  clausesOf,
  doesNothing,
  equal,
  headerOf,
  isEmptyContainer,
  isLiteral,
  isPath,
  mayHold,
  partsOf,
  passedIn,
} from '../exact/code.ts'
import {
  catchesAll,
  errorNameIn,
  isAnyError,
  isBoundary,
  isCleanup,
  isLoggedAsOptional,
  isLogging,
  isProbe,
  saysWhy,
} from '../exact/handlers.ts'
import { countUses } from '../exact/names.ts'
import { assignedIn, assignmentOf, returnedBy } from '../match/statements.ts'

const isSkip = (statement: SyntaxNode): boolean =>
  doesNothing(statement) || is(statement, 'continue_statement', 'break_statement')

const isPlain = (value: MaybeNode): boolean => isLiteral(value) || isEmptyContainer(value) || isPath(value)

const CONTAINERS = ['expression_list', 'tuple', 'list', 'dictionary']

/** A value that says nothing of the error. */
function isDefault(value: MaybeNode, handler: SyntaxNode): boolean {
  const error = errorNameIn(handler)
  if (!value || (error && countUses(error, value) > 0) || /error|fail/i.test(value.text)) return false
  const items = is(value, ...CONTAINERS) ? partsOf(value) : [value]
  return items.every((item) => isPlain(item.child('value') ?? item))
}

function givesDefault(statement: SyntaxNode, handler: SyntaxNode): boolean {
  if (is(statement, 'return_statement') && !returnedBy(statement)) return true
  const [target, value] = assignedIn(statement)
  const isFailedTarget = mayHold(
    handler.parent?.child('body'),
    (part) => part.field === 'left' && equal(part, target),
  )
  return isDefault(value && isFailedTarget ? value : returnedBy(statement), handler)
}

/** Whether errors of every kind end at this handler, with nothing to excuse it. */
function endsAllErrors(handler: SyntaxNode): boolean {
  const attempt = handler.parent
  if (!attempt || !catchesAll(handler) || saysWhy(handler, attempt)) return false
  if (bodyOf(handler).some(isLoggedAsOptional)) return false
  const isReported = bodyOf(handler).some(isLogging)
  return !isCleanup(attempt) && !isProbe(attempt) && !(isReported && isBoundary(attempt))
}

/** Any other line is a warning, the last word of a thread, or another way to do the work. */
const reportsError = (statement: SyntaxNode): boolean =>
  isLogging(statement) &&
  !/Warning:|WARN\b|thread/.test(statement.text) &&
  /err|exc|fail|warn|\be\b/i.test(statement.text)

function suppressesAll(statement: SyntaxNode): boolean {
  const manager = only(partsOf(clausesOf(statement, 'with_clause')[0]))?.child('value')
  if (calledName(manager) !== 'suppress' || !passedIn(manager).some(isAnyError)) return false
  return !saysWhy(statement, statement) && !isCleanup(statement) && !isProbe(statement)
}

export function cannotRaise(statement: SyntaxNode): boolean {
  const assignment = assignmentOf(statement)
  if (!is(assignment?.child('left'), 'identifier') && !is(statement, 'return_statement')) return false
  const value = returnedBy(statement) ?? assignment?.child('right')
  return is(value, 'identifier') || isLiteral(value) || isEmptyContainer(value)
}

export const hiddenErrors: Rule[] = [
  {
    id: 'swallowed-error',
    advice: true,
    reviewOnly: true,
    why: 'Every error vanishes here, mistakes in the code too, and nothing says why.',
    better: 'Catch only the error that you expect, or say in a comment why none matters.',
    flags: [
      'try:\n    save()\nexcept Exception:\n    pass',
      'for row in rows:\n    try:\n        save(row)\n    except:\n        continue',
      'try:\n    save()\nexcept (OSError, Exception):  # noqa: BLE001\n    pass  # Ignore any errors',
      'with contextlib.suppress(Exception):\n    save()',
    ],
    allows: [
      'try:\n    os.remove(path)\nexcept FileNotFoundError:\n    pass',
      'try:\n    save()\nexcept Exception:\n    pass  # The cache is rebuilt at the next start.',
      '# Best effort.\ntry:\n    save()\nexcept Exception:\n    pass',
      'def __del__(self):\n    try:\n        self.flush()\n    except Exception:\n        pass',
      'try:\n    socket.close()\nexcept Exception:\n    pass',
      'with suppress(KeyError):\n    del users[name]',
    ],
    on: ['except_clause', 'with_statement'],
    matches: (node) =>
      is(node, 'with_statement') ? suppressesAll(node) : bodyOf(node).every(isSkip) && endsAllErrors(node),
    focus: (node) => (is(node, 'with_statement') ? headerOf(node) : node),
  },
  {
    id: 'error-only-logged',
    advice: true,
    reviewOnly: true,
    why: 'Any error becomes a line in the log, and the caller goes on as if the work were done.',
    better:
      'Let the error through, or catch only the one that you can recover from. If it really does not matter, say why.',
    flags: [
      'def save(user):\n    try:\n        db.put(user)\n    except Exception as error:\n        logger.error(f"No save: {error}")',
      'try:\n    save()\nexcept Exception as error:\n    print(error)\n    traceback.print_exc()',
    ],
    allows: [
      'try:\n    save()\nexcept Exception:\n    log.exception("No save")\n    raise',
      'try:\n    save()\nexcept DiskFull as error:\n    log.warning(error)',
      'try:\n    trace()\nexcept Exception:\n    log.debug("No trace", exc_info=True)',
      'for job in jobs:\n    try:\n        job.start()\n    except Exception:\n        log.exception("Job failed")',
      'def main():\n    try:\n        work()\n    except Exception as error:\n        print(error)',
      'try:\n    self.on_change(value)\nexcept Exception:\n    log.exception("Listener failed")',
    ],
    on: ['except_clause'],
    matches: (node) =>
      bodyOf(node).some(reportsError) &&
      bodyOf(node).every((statement) => isLogging(statement) || isSkip(statement)) &&
      endsAllErrors(node),
  },
  {
    id: 'error-turned-into-default',
    advice: true,
    reviewOnly: true,
    why: 'Any error, a mistake in the code too, becomes an ordinary value, so the caller cannot tell failure from an empty result.',
    better: 'Catch only the error for which the default is right, and let the others through.',
    flags: [
      'def load(path):\n    try:\n        return parse(path)\n    except Exception:\n        return {}',
      'def load(path):\n    try:\n        return parse(path)\n    except Exception as error:\n        log.error(error)\n        return None',
      'try:\n    port = read_port()\nexcept:\n    port = DEFAULT_PORT',
    ],
    allows: [
      'try:\n    import yaml\nexcept Exception:\n    yaml = None',
      'def port(text):\n    try:\n        return int(text)\n    except ValueError:\n        return 80',
      'def load(path):\n    try:\n        return parse(path), None\n    except Exception as problem:\n        return None, problem',
      'def is_up(host):\n    try:\n        return ping(host)\n    except Exception:\n        return False',
      'def load(path):\n    """Never raises."""\n    try:\n        return parse(path)\n    except Exception:\n        return None',
    ],
    on: ['except_clause'],
    matches(node) {
      const work = bodyOf(node).filter((statement) => !isLogging(statement) && !isSkip(statement))
      const onlyImports = bodyOf(node.parent).every(
        (statement) => is(statement, 'import_statement', 'import_from_statement') || cannotRaise(statement),
      )
      // `False` is an answer.
      const isAnswer = work.some((one) => is(returnedBy(one) ?? assignedIn(one)[1], 'false'))
      return (
        work.length > 0 &&
        work.every((one) => givesDefault(one, node)) &&
        !onlyImports &&
        !isAnswer &&
        endsAllErrors(node)
      )
    },
  },
]
