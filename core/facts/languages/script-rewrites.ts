import type { Code } from './language.ts'
import { bracketed, onlyLineBreaks, rewriter, type Rewrite } from './rewrites.ts'
import { repaired } from './script-repairs.ts'

const NEWER_SYNTAX: Rewrite[] = [
  // The variance of a type parameter, as in `Box<in out T>`.
  [/(?<=[<,]\s*|^[ \t]*|\*\/ )(?:in out|in|out) (?=[A-Z_]\w*(?: extends\b| =|\s*[,>]))/gm, ''],
  [/(?<=\b(?:static|abstract|override) )accessor (?=[\w#])/g, ''],
  [/(?<=\bfrom ["'][^"'\n]*["']) (?:with|assert) \{[^{}]*\}/g, onlyLineBreaks],
  [/\bimport (?:defer (?=\*)|source (?=\w+ from))/g, 'import '],
  [/\bexport default abstract class (?=\{|extends\b)/g, 'export default abstract class default_ '],
  [/\bkeyof readonly /g, 'keyof '],
]

const PLAIN_TYPE = 'void|mixed|unknown|any|boolean|string|number'

/** The grammar of TypeScript knows most of Flow. This is the rest that can stand in or near a function. */
const FLOW: Rewrite[] = [
  [/\bopaque type (\w+)(?:: [\w.]+)?/g, 'type $1'],
  [/ %checks\b/g, ''],
  [/^((?:export (?:default )?)?)(?:component|hook) (?=\w+[(<])/gm, '$1function '],
  [/(?<=\)) renders[?*]? (?=[\w(])/g, ': '],
  [/(?<=\w)<>(?=[ ,;)>(])/g, ''],
  // The variance of a property or a type parameter.
  [/(?<=[{<,;|]\s*|^[ \t]*(?:static )?)[+-](?=[\w$]+\??:|\[|[A-Z]\w*(?:[,>]| =))/gm, ''],
  // An object type that is not exact, and an index with no name.
  [/\.\.\.(?=,?\s*\|?\})/g, ''],
  [/\[(?=(?:string|number)\]:)/g, '[key: '],
  // The parameters of a function type need no names.
  [
    new RegExp(
      String.raw`(?<=: \??)(?:${bracketed('()')}|${PLAIN_TYPE}|[A-Z]\w*)(?= => (?:${PLAIN_TYPE}|Promise)\b(?![.(]| 0))`,
      'g',
    ),
    (list) => `(${onlyLineBreaks(list)})`,
  ],
]

const withNewerSyntax = rewriter(NEWER_SYNTAX)
const withFlow = rewriter([...NEWER_SYNTAX, ...FLOW])

/** JavaScript that its grammar cannot read mostly has Flow's types in it, with or without a `@flow` comment. */
export const rereadScript = (code: Code): Code =>
  code.grammar === 'javascript' ? repaired(withFlow({ ...code, grammar: 'tsx' })) : withNewerSyntax(code)
