import { unique } from '../../model/collections.ts'
import { pythonMentions } from '../rules/unused/python.ts'
import { scriptMentions } from '../rules/unused/script-members.ts'
import { hashText } from '../syntax/hash.ts'
import type { SyntaxTree } from '../syntax/node.ts'
import type { Survey } from './survey.ts'

/** By language. Each lists only names that its rules on unused code could report, so that stored facts stay small. */
const MENTIONS: Record<string, (tree: SyntaxTree) => string[]> = {
  python: pythonMentions,
  javascript: scriptMentions,
  typescript: scriptMentions,
  svelte: scriptMentions,
  vue: scriptMentions,
}

/** The hashes, by `hashText`, of the names in a file that may be private to another. */
export const mentionedNames = ({ tree, language }: Survey): number[] =>
  unique(MENTIONS[language.id]?.(tree) ?? []).map((name) => hashText(name))
