/** Tells the code that a project wrote from what it copied in or had a tool write. */

export type Origin = 'vendored' | 'generated' | 'minified'

const BY_PATH: [Origin, RegExp][] = [
  [
    'vendored',
    /(^|\/)(_?vendor(s|ed)?|(third|3rd)[-_]?party|bower_components|jspm_packages|site-packages|\.yarn)\//i,
  ],
  ['vendored', /(^|\/)(jquery([.-]ui)?|bootstrap\.bundle|modernizr)([.-]\d[\d.]*)?\.js$/],
  ['minified', /[.-]min\.[cm]?js$/],
  ['generated', /(^|\/)(dist|[^/]+[_-]dist|_{0,2}generated_{0,2}|htmlcov|lcov-report|storybook-static)\//],
  ['generated', /(^|\/)\.(next|nuxt|output|svelte-kit|docusaurus)\/|(^|\/)build\/(lib|bdist)(\.[^/]+)?\//],
  // Many projects keep their own Python or TypeScript in these folders, so only JavaScript is taken for output.
  ['generated', /((^|\/)_?build|^out)\/.*\.[cm]?js$/],
  [
    'generated',
    /(_pb2(_grpc)?\.py|[._]pb\.[jt]s|\.(gen|generated)\.\w+|[.-]bundle\.[cm]?js|(^|\/)\.pnp\.[\w.]+)$/,
  ],
]

const HEADER_CHARACTERS = 3000
const LEADING_COMMENTS =
  /^(?:\s*(?:(?:#|\/\/)[^\n]*|\/\*[^]*?(?:\*\/|$)|<!--[^]*?-->|r?("""|''')[^]*?(?:\1|$)|["']use strict["'];?))*/
const SUBJECT = String.raw`(?:(?:note|warning)\W+)?(?:(?:this|the following) (?:\w+ ){0,2}(?:is|was|has been) (?:an? )?|(?:file|code) )?`
const GENERATED_HEADERS = [
  /(?:^|\s)@generated\b/m,
  new RegExp(
    String.raw`^[\W_]*${SUBJECT}(?:auto|automatically|machine)?[- ]?generated(?: automatically)?(?: (?:by|from|with|using|via|file|code)\b| ?[^\w ]|$)`,
    'im',
  ),
  /generated\b[^]{0,200}\bdo not (?:edit|modify)|\bdo not (?:edit|modify)\b[^]{0,200}generated/i,
]
// What a coding agent wrote is just what we are here to score.
const BY_AN_AGENT =
  /generated (?:by|with|using) \W?(?:an? )?(?:ai|llm|claude|(?:github )?copilot|cursor|codex|chatgpt|gpt|gemini|aider|devin)\b/i
const LIBRARY_BANNER = /^\s*\/\*![^]{0,120}?\bv?\d+\.\d+\.\d+/
const COMPILED_HEAD =
  /^(?:var (?:__defProp|__commonJS|__webpack_modules__|__awaiter) = |Object\.defineProperty\(exports, ["']__esModule|\/\*{6}\/ )/m
const SOURCE_MAP_LINK = /\n\/\/# sourceMappingURL=[^\n]*\s*$/

const LONG_LINE = 500
const MINIFIED_MEAN_LINE = 200

export const originsByPath = (path: string): Origin[] =>
  BY_PATH.filter(([, pattern]) => pattern.test(path)).map(([origin]) => origin)

export function originsByContent(text: string): Origin[] {
  const head = text.slice(0, HEADER_CHARACTERS)
  const header = LEADING_COMMENTS.exec(head)?.[0] ?? ''
  const saysGenerated = GENERATED_HEADERS.some((pattern) => pattern.test(header)) && !BY_AN_AGENT.test(header)
  const isCompiled =
    COMPILED_HEAD.test(head) || SOURCE_MAP_LINK.test(text.slice(text.trimEnd().lastIndexOf('\n')))
  const found: Record<Origin, boolean> = {
    minified: isMinified(text),
    generated: saysGenerated || isCompiled,
    vendored: LIBRARY_BANNER.test(header),
  }
  return (Object.keys(found) as Origin[]).filter((origin) => found[origin])
}

/** Mostly very long lines. One long string in an ordinary file is not enough. */
function isMinified(text: string): boolean {
  const lines = text.split('\n')
  if (text.length / lines.length < MINIFIED_MEAN_LINE) return false
  return lines.filter((line) => line.length > LONG_LINE).join('').length > text.length / 2
}
