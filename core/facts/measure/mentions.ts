import { unique } from '../../model/collections.ts'
import { cMentions } from '../rules/unused/c.ts'
import { goMentions } from '../rules/unused/go.ts'
import { pythonMentions } from '../rules/unused/python.ts'
import { reflectedNames } from '../rules/unused/reflection.ts'
import { rubyMentions } from '../rules/unused/ruby.ts'
import { rustMentions } from '../rules/unused/rust.ts'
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
  go: goMentions,
  rust: rustMentions,
  java: reflectedNames,
  csharp: reflectedNames,
  c: cMentions,
  cpp: cMentions,
  ruby: rubyMentions,
  php: reflectedNames,
}

/** The hashes, by `hashText`, of the names in a file that may be private to another. */
export const mentionedNames = ({ tree, language }: Survey): number[] =>
  unique(MENTIONS[language.id]?.(tree) ?? []).map((name) => hashText(name))
