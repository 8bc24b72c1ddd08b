/** Tells the code that a project wrote from what it copied in or had a tool write. */
import { dialectOf } from '../facts/languages/index.ts'
import { sumBy } from '../model/collections.ts'

export type Provenance = 'vendored' | 'generated' | 'minified'

const BY_PATH: [Provenance, RegExp][] = [
  [
    'vendored',
    /(^|\/)(_?vendor(ed)?|(third|3rd)[-_]?party|bower_components|jspm_packages|site-packages|\.yarn)\//i,
  ],
  // In the plural it is as often a part of a shop, unless it holds plain scripts.
  ['vendored', /(^|\/)vendors\/.*\.js$/i],
  ['vendored', /(^|\/)(jquery([.-]ui)?|bootstrap\.bundle|modernizr)([.-]\d[\d.]*)?\.js$/],
  ['minified', /[.-]min\.[cm]?js$/],
  ['generated', /(^|\/)(dist|[^/]+[_-]dist|_{0,2}generated_{0,2}|htmlcov|lcov-report|storybook-static)\//],
  ['generated', /(^|\/)\.(next|nuxt|output|svelte-kit|docusaurus)\/|(^|\/)build\/(lib|bdist)(\.[^/]+)?\//],
  // Projects keep their own tools in these folders too, so only JavaScript outside src/ is taken for output.
  ['generated', /^(?!(.*\/)?src\/|.*\.conf(ig)?\.\w+$)((.*\/)?_?build|out)\/.*\.[cm]?js$/],
  [
    'generated',
    /(_pb2(_grpc)?\.py|[._]pb\.[jt]s|\.(gen|generated)\.\w+|\.bundle\.[cm]?js|(^|\/)\.pnp\.[\w.]+)$/,
  ],
]

const HEADER_CHARACTERS = 3000
const LEADING_COMMENTS =
  /^(?:\s*(?:<\?php|(?:#|\/\/)[^\n]*|=begin[^]*?\n=end|\/\*[^]*?(?:\*\/|$)|<!--[^]*?-->|r?("""|''')[^]*?(?:\1|$)|["']use strict["'];?))*/
/** A line break inside a sentence, with the comment marks after it. */
const WRAP = /(?<=\w \w+ [a-z]+,?)\n[ \t#*/]*(?=[a-z])/g
const SUBJECT = String.raw`(?:(?:note|warning)\W+)?(?:(?:this|the following) (?:\w+ ){0,2}(?:is|was|has been) (?:an? )?|(?:file|code) )?`
const GENERATED = String.raw`(?:auto|automatically|machine)?[- ]?generated(?: automatically| file| code)?`
const DO_NOT_EDIT = String.raw`\bdo not (?:edit|modify)(?: (?:it|this|by hand|manually|directly)\b| ?[^\w ]|$)`
// A header must say it of its own file. Generators and their helpers also speak of "the generated file".
const GENERATED_HEADERS = [
  String.raw`^(?:[^\w\n]|_)*${SUBJECT}${GENERATED}(?: (?:by|from|with|using|via|on|at)\b| ?(?!-\w)[^\w ']|$)`,
  String.raw`^[^\w\n]*@generated\b|\bis @generated\b`,
  String.raw`(?<!the |/)generated\b[^]{0,200}${DO_NOT_EDIT}|${DO_NOT_EDIT}[^]{0,200}(?<!the |/)generated`,
].map((pattern) => new RegExp(pattern, 'im'))
// What a coding agent wrote is just what we are here to score, and a scaffold is there to be edited.
const WRITTEN_ON =
  /generated (?:by|with|using) \W?(?:an? )?(?:ai|llm|claude|(?:github )?copilot|cursor|codex|chatgpt|gpt|gemini|aider|devin|django-admin|cookiecutter)\b/i
const LIBRARY_BANNER = /^\s*\/\*![^]{0,120}?\bv?\d+\.\d+\.\d+/
/** Near the root a banner is the project's own, and outside scripts `/*!` opens documentation. */
const BANNER_PLACE = /^(?!(src\/)?[^/]+$).*\.[cm]?[jt]sx?$/s
const COMPILED_HEAD =
  /^(?:var (?:__defProp|__commonJS|__webpack_modules__|__awaiter) = |Object\.defineProperty\(exports, ["']__esModule|\/\*{6}\/ )/m
const SOURCE_MAP_LINK = /\n\/\/# sourceMappingURL=[^\n]*\s*$/

const STRINGS_AND_COMMENTS = /"[^"\n]*"|'[^'\n]*'|`[^`]*`|^[ \t]*(?:#|\/\/).*/gm
const LONG_LINE = 500
const MINIFIED_MEAN_LINE = 200
const BUNDLE_CHARACTERS = 20_000

export function provenanceByPath(path: string): Provenance[] {
  const language = dialectOf(path)?.language
  const patterns: [Provenance, RegExp | undefined][] = [
    ...BY_PATH,
    ['vendored', language?.vendoredPath],
    ['generated', language?.generatedPath],
  ]
  return patterns.filter(([, pattern]) => pattern?.test(path)).map(([kind]) => kind)
}

export function provenanceByContent(path: string, text: string): Provenance[] {
  const head = text.slice(0, HEADER_CHARACTERS)
  const header = (LEADING_COMMENTS.exec(head)?.[0] ?? '').replace(WRAP, ' ')
  const saysGenerated = GENERATED_HEADERS.some((pattern) => pattern.test(header)) && !WRITTEN_ON.test(header)
  const isCompiled =
    COMPILED_HEAD.test(head) || SOURCE_MAP_LINK.test(text.slice(text.trimEnd().lastIndexOf('\n')))
  const found: Record<Provenance, boolean> = {
    minified: isMinified(text),
    generated: saysGenerated || isCompiled || dialectOf(path)?.language.generatedText?.test(head) === true,
    vendored: LIBRARY_BANNER.test(header) && BANNER_PLACE.test(path),
  }
  return (Object.keys(found) as Provenance[]).filter((kind) => found[kind])
}

/** One huge line, or code that is mostly very long lines. A prompt or an icon in an ordinary file is not enough. */
function isMinified(text: string): boolean {
  if (text.length > BUNDLE_CHARACTERS && !text.trim().includes('\n')) return true
  if (!text.split('\n').some((line) => line.length > LONG_LINE)) return false
  const code = text.replace(STRINGS_AND_COMMENTS, '')
  const lines = code.split('\n')
  const inLongLines = sumBy(lines, ({ length }) => (length > LONG_LINE ? length : 0))
  return (
    inLongLines > code.length / 2 &&
    (inLongLines > BUNDLE_CHARACTERS || code.length / lines.length >= MINIFIED_MEAN_LINE)
  )
}
