/**
 * Rewrites the valid code that the grammars misread into code with the same functions and decisions.
 * Invariant: each line stays where it is. A repair that lands in a string or a comment does no harm.
 */
import type { Code } from './language.ts'

const REPAIRS: [misread: RegExp, repair: (text: string) => string][] = [
  // The parser takes this character for the end of the file.
  [/\0/g, () => '_'],
  [/\bexport type \*/g, () => 'export *'],
  // As a type, `import('./box').Box<T>` reads well once it starts with a plain name.
  [/\btypeof import\((["'])[^"'\n]*\1\)/g, (type) => `typeof ${asName(type.slice('typeof '.length))}`],
  [/\bimport\((["'])[^"'\n]*\1\)(?=\.(?!then\b|catch\b|finally\b))/g, asName],
  [/\bfor (?:await )?\((?:await )?using (?!of\b)/g, () => 'for (const '],
  // A template's tag may take type arguments only when it is called.
  [/>`(?<=[\w\]}>]>`)/g, () => '>()`'],
]
// In JSX text and attributes, only an entity may start with `&`. In code, `|` fits wherever `&` does.
const BARE_AMPERSAND = /(?<!&)&(?![&=#]|\w+;)/g
const JSX_TAG_END = /<\/|\/>/
const TYPE_PARAMETERS_FIRST = /^\s*<(?:$|(?:const )?[A-Z]\w*(?: extends |,| = |>\())/
const BLANK_OR_COMMENT = /^\s*(?:$|\/[/*]|\*)/
const END_OF_TYPE = /(?:[\w\]}'"]|[^=]>)$/

export function repaired({ text, grammar, lines }: Code): Code {
  let mended = REPAIRS.reduce((code, [misread, repair]) => code.replace(misread, repair), text)
  if (grammar !== 'javascript') mended = separateSignatures(mended)
  if (grammar !== 'typescript' && JSX_TAG_END.test(mended)) mended = mended.replace(BARE_AMPERSAND, '|')
  return { text: mended, grammar, lines }
}

function asName(text: string): string {
  return text.replace(/\W/g, '_')
}

/** With no semicolon before it, a call signature's `<T>` is read as the arguments of the type on the line above. */
function separateSignatures(text: string): string {
  let above = ''
  return text.replace(/[^\n]+/g, (line) => {
    const runsOn =
      TYPE_PARAMETERS_FIRST.test(line) && END_OF_TYPE.test(above.replace(/ \/\/.*/, '').trimEnd())
    if (!BLANK_OR_COMMENT.test(line)) above = line
    return runsOn ? `;${line}` : line
  })
}
