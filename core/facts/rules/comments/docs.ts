/** Finds documentation that only spells out a function's signature, or the name of a class or an interface. */
import { lineCountOf, type Span } from '../../../model/span.ts'
import { is, ofKind, textMatches, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { enclosing } from '../rule.ts'
import { noteAt } from './notes.ts'
import { meaningfulWords, saysAll } from './words.ts'

const MAX_LINES = 20
const FUNCTIONS = [
  'function_declaration',
  'method_definition',
  'arrow_function',
  'function_expression',
  'function_definition',
]
/** A type in braces, or any other tag, tells a tool something. */
const PLAIN_LINE = /^\s*(?:@(?:param|returns?)\b|Args:|Returns:)?([\w\s,.:'-]*)$/
const IS_TAG = /^\s*@/
const SAID_OF_ANY_FUNCTION = ['return', 'returns', 'function', 'method', 'helper', 'promise', 'resolves']

function restates(lines: string[], routine: SyntaxNode, head: SyntaxNode): boolean {
  const end = routine.child('body')?.start ?? head.start
  const owner = enclosing(routine, 'class_declaration', 'class_definition')?.child('name')?.text ?? ''
  const signature = `${head.tree.source.slice(head.start, end)} ${owner}`
  return lines.every((line) => {
    const text = PLAIN_LINE.exec(line)?.[1]
    const words = meaningfulWords(text ?? '').filter((word) => !SAID_OF_ANY_FUNCTION.includes(word))
    return text !== undefined && saysAll(signature.replace(/[=(]/g, ' '), words)
  })
}

function definitionIn(statement: MaybeNode): MaybeNode {
  const declaration = ofKind(statement, 'export_statement')?.child('declaration') ?? statement
  const bound = ofKind(declaration, 'lexical_declaration')?.named[0]?.child('value')
  return ofKind(bound ?? declaration, ...FUNCTIONS, 'interface_declaration', 'class_declaration')
}

/** All of a JSDoc comment, or else its closing tags if none of them says anything. */
export function emptyJsDoc(comment: SyntaxNode): Span | undefined {
  const note = noteAt(comment)
  const routine = note?.isDoc ? definitionIn(note.subject) : undefined
  if (!routine || !note?.subject || note.lines.length > MAX_LINES) return undefined
  const { lines, subject, startLine } = note
  if (restates(lines, routine, subject)) return note
  const firstTag = lines.findIndex((line) => IS_TAG.test(line))
  if (firstTag < 0 || !restates(lines.slice(firstTag), routine, subject)) return undefined
  return {
    startLine: startLine + firstTag,
    endLine: startLine + lines.findLastIndex((line) => /\w/.test(line)),
  }
}

/** PEP 257 asks for a docstring on every public function, and a decorator may read one. */
const needsNoDocstring = (routine: SyntaxNode): boolean =>
  textMatches(routine.child('name'), /^_(?!_)/) && !is(routine.parent, 'decorated_definition')

export function emptyDocstring(routine: SyntaxNode): Span | undefined {
  const [first, second] = routine.child('body')?.children ?? []
  const docstring = second && ofKind(first?.children[0], 'string')
  if (!docstring || !needsNoDocstring(routine) || lineCountOf(docstring) > MAX_LINES) return undefined
  return restates(docstring.text.replaceAll('"', '').split('\n'), routine, routine) ? docstring : undefined
}
