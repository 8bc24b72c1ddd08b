/** Small functions that are written again where they could be imported. */
import { is, type SyntaxNode } from '../../syntax/node.ts'
import type { Rule } from '../rule.ts'
import { hashCode, hasWords, keyOf } from '../shared/repetition.ts'
import { declarationOf, moduleOf } from './match/bindings.ts'
import { isFreeOf } from './match/expressions.ts'
import { nameOf } from './match/functions.ts'
import { bodyOf } from './match/statements.ts'

const LEAST_WORDS = 4
/** A framework looks for these in each file. */
const CALLED_BY_NAME =
  /^(?:[A-Z]+|main|loader|action|load|meta|links|headers|handler|middleware|generate[A-Z]\w*|get\w+(?:Props|Paths)|map\w+ToProps)$/

export const repeatedHelperRules: Rule[] = [
  {
    id: 'helper-written-again',
    advice: true,
    reviewOnly: true,
    why: 'Another file has this function too, with the same name and the same body.',
    better: 'Keep one of them, and import it.',
    flags: ['function slugOf(title) { return title.toLowerCase().replace(/\\W+/g, "-") }\n'.repeat(2)],
    allows: [
      'function slugOf(title) { return title.trim() }\n'.repeat(2),
      'const open = new Map()\n' + 'function isOpen(row) { return open.get(row.id) === true }\n'.repeat(2),
      'export function GET(request) { return Response.json(rowsFor(request.url)) }\n'.repeat(2),
    ],
    on: ['function_declaration', 'arrow_function'],
    matches: isFreeStandingHelper,
    ifRepeated: (helper) => ({
      key: keyOf(nameOf(helper)?.text ?? '', [hashCode(bodyOf(helper) ?? helper)]),
      times: 2,
    }),
  },
]

/** A small function that needs nothing which its file declares. */
function isFreeStandingHelper(helper: SyntaxNode): boolean {
  const [name, body] = [nameOf(helper), bodyOf(helper)]
  if (!name || !body || !isAtTop(helper) || CALLED_BY_NAME.test(name.text)) return false
  return hasWords(body, LEAST_WORDS) && isFreeOf(body, (part) => isOfFile(part, helper))
}

function isAtTop(helper: SyntaxNode): boolean {
  const statement = is(helper, 'arrow_function') ? helper.parent?.parent : helper
  const holder = statement?.parent
  return is(holder, 'program') || (is(holder, 'export_statement') && !is(statement?.previous, 'default'))
}

function isOfFile(name: SyntaxNode, helper: SyntaxNode): boolean {
  const declaration = declarationOf(name)
  return declaration !== undefined && !helper.contains(declaration) && moduleOf(name) === undefined
}
