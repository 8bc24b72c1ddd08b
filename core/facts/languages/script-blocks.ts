import type { Code } from './language.ts'

const DATA_BLOCK = /\stype\s*=\s*["']?(?!module|(?:text|application)\/(?:java|type)script)\w/
const JSX_BLOCK = /\slang\s*=\s*["']?[jt]sx/
const VOID_ELEMENT = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/

/** A tag. That of a script or a style also spans the text that follows it. */
interface Tag {
  name: string
  text: string
  contentStart: number
  contentEnd: number
}

/** The script blocks of a Svelte or Vue component. Markup and styles become empty lines, and are not counted. */
export function scriptBlocks(component: string, format: string): Code {
  const code: Code = { text: '', grammar: 'typescript', lines: 0 }
  let consumed = 0
  for (const { name, text, contentStart, contentEnd } of outermost(tagsOf(component, format))) {
    if (name !== 'script' || DATA_BLOCK.test(text)) continue
    const script = component.slice(contentStart, contentEnd)
    code.text += component.slice(consumed, contentStart).replace(/[^\n]+/g, ' ') + script
    code.lines += linesWithin(script)
    if (JSX_BLOCK.test(text)) code.grammar = 'tsx'
    consumed = contentEnd
  }
  return code
}

/** The opening tags that lie in no element. A script within one belongs to the page, not to the component. */
function* outermost(tags: Iterable<Tag>): Generator<Tag> {
  let outer = ''
  let depth = 0
  for (const tag of tags) {
    // Only tags of the outer element's name are paired, because HTML lets others stay open.
    if (depth > 0 && tag.name !== outer) continue
    if (tag.text.startsWith('</')) depth = Math.max(0, depth - 1)
    else if (!tag.text.endsWith('/>') && !VOID_ELEMENT.test(tag.name) && depth++ === 0) {
      outer = tag.name
      yield tag
    }
  }
}

/** The tags that stand outside comments, expressions, attributes, scripts and styles. */
function* tagsOf(component: string, format: string): Generator<Tag> {
  const opener = /<!--[^]*?(?:-->|$)|<\/?(?<name>[a-zA-Z][\w:.-]*)|\{\{?/g
  for (let match = opener.exec(component); match; match = opener.exec(component)) {
    const name = match.groups?.name
    if (name) {
      const contentStart = endOfConstruct(component, match.index, '>')
      const text = component.slice(match.index, contentStart)
      opener.lastIndex = endOfRawText(component, contentStart, text)
      yield { name, text, contentStart, contentEnd: opener.lastIndex }
    } else if (match[0].startsWith(format === 'vue' ? '{{' : '{')) {
      opener.lastIndex = endOfConstruct(component, match.index, '}')
    }
  }
}

/** The offset past the first `closer` that is in no string and no braces. */
function endOfConstruct(component: string, start: number, closer: '>' | '}'): number {
  const token = /="[^"]*"|"[^"\n]*"|'[^'\n]*'|`[^`]*`|[{}>]/g
  token.lastIndex = start
  let braces = 0
  for (let match = token.exec(component); match; match = token.exec(component)) {
    if (match[0] === '{') braces++
    if (match[0] === '}') braces--
    if (match[0] === closer && braces <= 0) return token.lastIndex
  }
  return component.length
}

function endOfRawText(component: string, start: number, tag: string): number {
  const name = /^<(script|style)[\s>]/.exec(tag)?.[1]
  if (!name || tag.endsWith('/>')) return start
  const end = component.indexOf(`</${name}`, start)
  return end === -1 ? component.length : end
}

/** The lines of the two tags count only when they share code. */
function linesWithin(script: string): number {
  const lines = script.split('\n')
  return lines.filter((line, index) => line.trim() !== '' || (index > 0 && index < lines.length - 1)).length
}
