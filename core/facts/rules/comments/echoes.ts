/** Finds comments that say nothing that the code below them does not. */
import { only, type SyntaxNode } from '../../syntax/node.ts'
import { noteAt, type Note } from './notes.ts'
import { isVerb, meaningfulWords, saysAll } from './words.ts'

const MAX_HEAD_LENGTH = 300
const MAX_HEAD_LINES = 4

/** Words alone: a bracket, a dash or a question mark brings in an aside, a heading or a doubt. */
const PLAIN_SENTENCE = /^\s*(?:(?:Step )?\d+[.:] )?([A-Za-z][\w ,']{2,100})\.?\s*$/
const ANY_CONDITION = /\bif (needed|necessary|requested|enabled)\b/
const STRINGS = /"[^"]*"|'[^']*'/g
/** Above a constant, `Build options` is no order. */
const CONSTANT = /^[a-z ]*[A-Z][A-Z_\d]+\b[^.(]*=/
const DEFINITION =
  /^(function|method|class|constructor|decorated|singleton|module$|impl|struct|enum|interface|type_)/
/** What the parts of these are told apart by is their comments. */
const LISTING =
  /^(pair|array|list|tuple|dictionary|object|argument|literal_value|initializer_list|enum|switch_body|import|export_clause|named_imports)|_list$(?<!statement_list|declaration_list)/

export function echoAt(comment: SyntaxNode, documentsDefinitions: boolean): Note | undefined {
  const note = noteAt(comment)
  if (!note?.subject || note.isDoc || !isStatement(note.subject)) return undefined
  if (documentsDefinitions && isDefinition(note.subject)) return undefined
  return repeats(wordsOf(note), note.subject) ? note : undefined
}

const isStatement = ({ isNamed, parent }: SyntaxNode): boolean => isNamed && !LISTING.test(parent?.kind ?? '')

function wordsOf({ lines }: Note): string[] {
  const sentence = PLAIN_SENTENCE.exec(only(lines) ?? '')?.[1] ?? ''
  return meaningfulWords(sentence.replace(ANY_CONDITION, 'if'))
}

function repeats(words: string[], subject: SyntaxNode): boolean {
  // One word is a heading.
  if (words.length < 2) return false
  const head = headOf(subject)
  const isStep = isVerb(words[0]) && !CONSTANT.test(head)
  if (isStep) return saysAll(head, words)
  // A few nouns are a heading, unless they spell out the names of one small statement.
  return (
    subject.startLine === subject.endLine &&
    endsParagraph(subject) &&
    saysAll(head.replace(STRINGS, '""'), words)
  )
}

const isShort = ({ startLine, endLine }: SyntaxNode): boolean => endLine - startLine < MAX_HEAD_LINES

const isDefinition = ({ kind, parent }: SyntaxNode): boolean =>
  DEFINITION.test(kind) ||
  !parent?.parent ||
  /field_declaration_list|const_declaration|var_|interface_type/.test(parent.kind)

/** The first few lines of a statement. A comment on a definition or a long statement sums up more than those. */
function headOf(subject: SyntaxNode): string {
  const { tree, kind, start, end } = subject
  const isSummed = DEFINITION.test(kind) || !isShort(subject)
  const text = tree.source.slice(start, Math.min(end, start + MAX_HEAD_LENGTH))
  const lines = text.split('\n', isSummed ? 1 : MAX_HEAD_LINES)
  const code = lines.join('\n').replace(/\s(\/\/|# ).*/g, '')
  // The message of a failed test is no reason to leave the test itself unexplained.
  return /^(if|unless)/.test(kind) ? code.replace(STRINGS, '""') : code
}

function endsParagraph({ tree, endIndex, endLine, next }: SyntaxNode): boolean {
  const after = tree.nodes[endIndex]
  return !next?.isNamed || !after || after.isComment || after.startLine > endLine + 1
}
