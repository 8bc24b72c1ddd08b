import type { Code } from './language.ts'

// Comments are matched so that a script inside one is passed over. Quoted attributes may hold a `>`.
const SCRIPT_OR_COMMENT =
  /<!--[^]*?(?:-->|$)|(?<tag><script(?<attributes>\s(?:"[^"]*"|'[^']*'|[^'">])*)?(?<!\/)>)(?<script>[^]*?)(?:<\/script\s*>|$)/g
const DATA_BLOCK = /\stype\s*=\s*["']?(?!module|(?:text|application)\/(?:java|type)script)\w/
const JSX_BLOCK = /\slang\s*=\s*["']?[jt]sx/

/** The script blocks of a Svelte or Vue component. Markup and styles become empty lines, and are not counted. */
export function scriptBlocks(component: string): Code {
  const code: Code = { text: '', grammar: 'typescript', lines: 0 }
  let consumed = 0
  for (const { index, groups: { tag, attributes = '', script = '' } = {} } of component.matchAll(
    SCRIPT_OR_COMMENT,
  )) {
    if (tag === undefined || DATA_BLOCK.test(attributes)) continue
    const start = index + tag.length
    code.text += component.slice(consumed, start).replace(/[^\n]+/g, ' ') + script
    code.lines += linesWithin(script)
    if (JSX_BLOCK.test(attributes)) code.grammar = 'tsx'
    consumed = start + script.length
  }
  return code
}

/** The lines of the two tags count only when they share code. */
function linesWithin(script: string): number {
  const lines = script.split('\n')
  return lines.filter((line, index) => line.trim() !== '' || (index > 0 && index < lines.length - 1)).length
}
