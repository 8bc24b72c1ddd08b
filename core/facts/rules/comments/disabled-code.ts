/** Tells code that was switched off from prose, and from code that prose quotes. */
import type { Span } from '../../../model/span.ts'
import { textMatches, type MaybeNode, type SyntaxNode, type SyntaxTree } from '../../syntax/node.ts'
import { oncePer } from '../python/match/search.ts'
import { isInMarkup, noteAt, type Note } from './notes.ts'

/** A fragment, such as `name: 1,` or `}`, could be part of a statement, and proves nothing alone. */
type LineKind = 'statement' | 'fragment' | 'prose' | 'blank'

/** How a language writes its statements. */
export interface Style {
  /** Its statements end with `;`, so a bare call or assignment is a formula or a mention. */
  needsSemicolon?: true
  /** A declaration can be two words in a row, as `int count` is. */
  hasBareTypes?: true
}

const MAX_LINE_LENGTH = 240

const KEYWORDS = new Set(
  `abstract and as assert async await begin bool break case catch chan char class const continue def default defer
  del delete do double dyn echo elif else elseif elsif end enum except export extends extern final finally float fn for
  foreach from func function global go goto if impl implements import in instanceof int interface internal is lambda let
  long loop match mod move mut namespace new not of or out override package private protected pub public raise range
  readonly ref require rescue return static struct switch then throw throws try type typeof unless unsigned use using var
  virtual void when while with yield`.split(/\s+/),
)

const STRINGS = /"(?:[^"\\]|\\.)*"|(?<![a-z]{3})'(?:[^'\\]|\\.)*'|(?<=[(=,] ?|return )`[^`]*`/g
const REMARK = /\s(?:\/\/|# ).*|\/\*.*?\*\//g
const WORD_ROWS = /[a-z_]\w*(?: +[a-z_]\w*)+/gi
const NOT_CODE =
  /[^ -~\t]|`|^[-*+>] |^\d+[.)] |[a-z)]\.$|:\/\/|^[A-Z]+(\(.*\))?:|^[-=*#/~_+]{3}|\b(e\.g|i\.e)\./
/** As in `null = unlimited`. */
const LEGEND =
  /^((true|false|null|nil|none|undefined|empty) = |[a-z]+ = (?!(true|false|null|nil|none)$)[a-z]+( \(.*\))?$)/i

const PATH = String.raw`[*$@]*[a-z_][\w$]*(?:(?:\??\.|->|::)[#$]?[\w$]+|\[[^\]]*\])*`
const pattern = (...forms: string[]): RegExp => new RegExp(`^(?:${forms.join('|')})`)
const ACTION = new RegExp(
  String.raw`^(?:await |defer |go |new )?${PATH}(?:!?\((?:.*[(){[,])?\??;?$|(?:, ${PATH})*(?:: [\w[\], |.]+)? (?:[-+*/|&:]|\|\||\?\?)?= \S|(?:\+\+|--);?$)`,
  'i',
)
const KEYWORD_STATEMENT = pattern(
  String.raw`(?:export )?(?:const|let|var) (?:mut )?(?:[\w$]+|[{[(].*[}\])])(?:: .+)? = \S`,
  String.raw`(?:\} )?(?:else )?(?:if|for|foreach|while|switch|match|catch|try|else)\b.*\{$`,
  String.raw`(?:if|for|foreach|while) ?\(.*\) \S.*[;)]$`,
  String.raw`(?:if|elif|while|with|except) .*[.(=<>_[].*:$|for [\w, ()]+ in \S+.*:$`,
  String.raw`(?:(?:export|default|pub|async|public|private|protected|static) )*(?:function|func|fn|class|interface|struct|enum|impl|type)\b.*\{$`,
  String.raw`(?:async )?def [\w.]+[?!]?(?:\(|$)|class \w+(?:\(.*\))?:$`,
  String.raw`(?:return|throw|raise|assert|yield|del) (?:new |await |not )?(?:[\w$.]+[(.[_]\S.*|[\w$.]+\(|.*;)$`,
  String.raw`(?:return|break|continue|debugger);$`,
  String.raw`(?:import|export) .*(?:from )?"";?$|import [\w.]+(?: as \w+|;)?$|from [\w.]+ import [\w(*]`,
  String.raw`(?:use|using) [\w:.\\{}, *]+;$|#include ?[<"]|(?:require|require_relative|puts|echo) ""`,
  String.raw`${PATH}(?:\(.*\))? do(?: \|.*\|)?$`,
)
const DECLARATION = /^(?:[\w:.<>,[\]?]+[ *&]+){1,5}\w+(?: = .*;|\(.*\) ?[;{])$/

/** These stand for any name or any code, or show a result, so the lines are an illustration. */
const PLACEHOLDER =
  /\b(?:foo|bar|baz|xxx)|\.\.\.(?![\w$([{])|…|(?:#|\/\/) ?=>|\s(?:->|-->|==>) (?!.*[:{]$)|>>>/i
const MARKUP = /^<[a-z>][^]*>$/i
const READ_BY_TOOLS = /^(\/\/\/ |(cython|distutils|mypy|pyright|pylint|type|vim?):|(en)?coding\b)/
/** A test with no `if` states what holds here, and `O(n)` or `y = x^2` is mathematics. */
const CLAIM = /^(is[A-Za-z_]*|[A-Za-z])\(.*\)$|^[^"']*\w\^\w/
const SYNTAX_NODE_TYPE =
  /\b(?:(?:Call|Member|Object|Binary|Function)Expression|(?:Import|Variable|Function|ExportNamed)Declaration|ast\.(?:Call|Name|Assign)\w*)\b/
const CGO_IMPORT = /^import\W+"C"/
const MAX_FORM_LINES = 3
/** The files that Rails writes list the settings that can be switched on. */
const SETTING = /^\s*(config|Rails\.application)\./
const INTRODUCES_CODE =
  /\b(?:e\.?g|i\.?e|examples?|usage|like|such as|equivalent|same as|instead|un-?comment|pseudo\w*|copyright|licen[sc]e)\b|```/i
const SAYS_DISABLED =
  /\b(?:todo|fixme|old|legacy|previous\w*|disabled?|commented|removed|deprecated|unused|debug\w*|temp\w*|no longer|for now)\b/i

/** From the first line of disabled code in a note to its last. */
export function disabledCodeAt(comment: SyntaxNode, style: Style): Span | undefined {
  const note = noteAt(comment)
  if (!note || note.isDoc) return undefined
  if (isInMarkup(comment) && MARKUP.test(note.lines.join(' ').trim())) return note
  const span = isListEntry(comment) ? undefined : codeIn(note, style)
  return span && !explainsItsPlace(note, comment) ? span : undefined
}

/** Among constants, one that is switched off keeps the list whole. */
const isListEntry = ({ parent }: SyntaxNode): boolean => /^(enum|const_declaration)/.test(parent?.kind ?? '')

/** Code that is there to be read, or that a tool reads. */
function explainsItsPlace({ lines, subject }: Note, { tree, index }: SyntaxNode): boolean {
  const text = lines.join('\n').trim()
  const above = tree.nodes[index - 1]
  return (
    textMatches(subject, CGO_IMPORT) ||
    READ_BY_TOOLS.test(text) ||
    (lines.length === 1 && (CLAIM.test(text) || labels(text, subject))) ||
    (above?.isComment === true && /un-?comment/i.test(above.text)) ||
    (lines.length <= MAX_FORM_LINES && handlesSyntax(tree))
  )
}

/** One line that shows the form which the code below it handles, such as `Array.isArray()` above its definition. */
const labels = (text: string, subject: MaybeNode): boolean =>
  /^(new |@\w+\().*\)$/.test(text) ||
  (/^[A-Z]\w*\.\w+\(.*\)$/.test(text) && /^(function|decorated)/.test(subject?.kind ?? ''))

/** In a parser, a linter or a compiler, code in a comment mostly shows the form that a branch handles. */
const handlesSyntax = oncePer(({ source }: SyntaxTree) => SYNTAX_NODE_TYPE.test(source))

function codeIn({ lines, startLine }: Note, style: Style): Span | undefined {
  const kinds = lines.map((line) => kindOf(line.trim(), style))
  if (!kinds.includes('statement')) return undefined
  const isCode = (kind?: LineKind): boolean => kind === 'statement' || kind === 'fragment'
  let [first, last] = [kinds.indexOf('statement'), kinds.lastIndexOf('statement')]
  while (isCode(kinds[first - 1]) && /[,({[]$/.test(lines[first - 1] ?? '')) first--
  while (isCode(kinds[last + 1])) last++
  const count = (kind: LineKind): number => kinds.slice(first, last).filter((other) => other === kind).length
  const code = lines.slice(first, last + 1)
  if (count('prose') > count('statement') / 2 || code.some(isIllustration)) return undefined
  if (isQuoted(code, lines.slice(0, first), lines.slice(last + 1))) return undefined
  return { startLine: startLine + first, endLine: startLine + last }
}

const isIllustration = (line: string): boolean =>
  SETTING.test(line) || PLACEHOLDER.test(line.slice(0, MAX_LINE_LENGTH).replace(STRINGS, '""'))

const hasText = (line: string): boolean => /\w/.test(line)
const indentOf = (line = ''): number => line.replaceAll('\t', '    ').search(/\S/)

function isQuoted(code: string[], above: string[], below: string[]): boolean {
  const [before, after] = [above.filter(hasText), below.filter(hasText)]
  const prose = [...before, ...after]
  if (prose.length === 0) return false
  if (prose.some((line) => INTRODUCES_CODE.test(line)) || indentOf(code[0]) > indentOf(prose[0]) + 1)
    return true
  if (before.some((line) => SAYS_DISABLED.test(line))) return false
  return prose.length >= code.length || before.at(-1)?.endsWith(':') === true
}

function kindOf(line: string, style: Style): LineKind {
  if (line === '') return 'blank'
  if (/^(\/\/|# )/.test(line)) return 'fragment'
  if (line.length > MAX_LINE_LENGTH) return 'prose'
  const code = line.replace(STRINGS, '""').replace(REMARK, '').trimEnd()
  if (NOT_CODE.test(code) || LEGEND.test(code) || readsAsSentence(code, style)) return 'prose'
  if (isStatement(code, style)) return 'statement'
  return /[^\w\s]|^(end|else|pass|break|continue|return\b.*)$/.test(code) ? 'fragment' : 'prose'
}

function isStatement(code: string, { needsSemicolon, hasBareTypes }: Style): boolean {
  if (KEYWORD_STATEMENT.test(code) || (hasBareTypes && DECLARATION.test(code))) return true
  return ACTION.test(code) && (!needsSemicolon || /[;({,]$/.test(code))
}

/** Code puts a mark or a keyword between two names. */
function readsAsSentence(code: string, { hasBareTypes }: Style): boolean {
  const mostNames = hasBareTypes && /[;{(,)]$/.test(code) ? 2 : 1
  return (code.match(WORD_ROWS) ?? []).some((row) => {
    let names = 0
    return row.split(/ +/).some((word) => {
      names = KEYWORDS.has(word) ? 0 : names + 1
      return names > mostNames
    })
  })
}
