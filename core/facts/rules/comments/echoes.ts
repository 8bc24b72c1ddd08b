/** Finds comments that say nothing that the code below them does not. */
import { only, type SyntaxNode } from '../../syntax/node.ts'
import { enclosing } from '../rule.ts'
import { noteAt, type Note } from './notes.ts'
import { isVerb, meaningfulWords, qualifies, saysAll, unsaidBy } from './words.ts'

const MAX_HEAD_LENGTH = 300
const MAX_HEAD_LINES = 4
const MAX_PARAGRAPH_LINES = 6
const NAMED_FUNCTIONS = ['function_declaration', 'method_definition']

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
const OVERLOAD = /^(call|construct|function)_signature$/

export interface EchoHabits {
  /** A plain comment above a definition is its documentation. */
  documentsDefinitions?: true
  /** The code near a statement may say a part of its comment. In other languages too many such comments explain something. */
  readsSurroundings?: true
}

export function echoAt(comment: SyntaxNode, habits: EchoHabits): Note | undefined {
  const note = noteAt(comment)
  if (!note?.subject || note.isDoc || !isStatement(note.subject)) return undefined
  if (habits.documentsDefinitions && isDefinition(note.subject)) return undefined
  return repeats(wordsOf(note), note.subject, habits) ? note : undefined
}

const isStatement = ({ isNamed, kind, parent }: SyntaxNode): boolean =>
  isNamed && !OVERLOAD.test(kind) && !LISTING.test(parent?.kind ?? '')

function wordsOf({ lines }: Note): string[] {
  const sentence = PLAIN_SENTENCE.exec(only(lines) ?? '')?.[1] ?? ''
  return meaningfulWords(sentence.replace(ANY_CONDITION, 'if'))
}

function repeats(words: string[], subject: SyntaxNode, { readsSurroundings }: EchoHabits): boolean {
  // One word is a heading.
  if (words.length < 2) return false
  const head = headOf(subject)
  const isStep = isVerb(words[0]) && !CONSTANT.test(head)
  if (isStep) return readsSurroundings ? isPlainStep(words, head, subject) : saysAll(head, words)
  // A few nouns are a heading, unless they spell out the names of one small statement.
  return (
    subject.startLine === subject.endLine &&
    endsParagraph(subject) &&
    saysAll(head.replace(STRINGS, '""'), words)
  )
}

/** The statement says half of the words or more, and the code around it the rest, but for one that only names a thing. */
function isPlainStep(words: string[], head: string, subject: SyntaxNode): boolean {
  const unsaid = unsaidBy(head, words)
  if (unsaid.length === 0) return true
  if (unsaid.length * 2 > words.length || words.length === 2) return false
  const rest = unsaidBy(surroundingsOf(subject), unsaid)
  return rest.length <= 1 && !rest.some(qualifies)
}

/** The name of the function that it is in, and its paragraph if that is short. */
function surroundingsOf(subject: SyntaxNode): string {
  let last = subject
  while (!endsParagraph(last) && last.next && last.endLine - subject.startLine < MAX_PARAGRAPH_LINES)
    last = last.next
  const isBrief = last.endLine - subject.startLine < MAX_PARAGRAPH_LINES
  const paragraph = isBrief ? withoutComments(subject.tree.source.slice(subject.start, last.end)) : ''
  return `${enclosing(subject, ...NAMED_FUNCTIONS)?.child('name')?.text ?? ''} ${paragraph}`
}

const withoutComments = (code: string): string => code.replace(/\s(\/\/|# ).*/g, '')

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
  const code = withoutComments(lines.join('\n'))
  // The message of a failed test is no reason to leave the test itself unexplained.
  return /^(if|unless)/.test(kind) ? code.replace(STRINGS, '""') : code
}

function endsParagraph({ tree, endIndex, endLine, next }: SyntaxNode): boolean {
  const after = tree.nodes[endIndex]
  return !next?.isNamed || !after || after.isComment || after.startLine > endLine + 1
}
