/** Tells the code that a project wrote from what it copied in or had a tool write, and from what only has its extension. */
import { dialectOf } from '../facts/languages/index.ts'
import { sumBy } from '../model/collections.ts'
import { isInForeignFolder } from './foreign-folders.ts'
import { saysItIsGenerated } from './generated-header.ts'

export type Provenance = 'vendored' | 'generated' | 'minified' | 'other-format'

const LIBRARY_NAME = /(^|\/)(jquery([.-]ui)?|bootstrap\.bundle|modernizr)([.-]\d[\d.]*)?\.js$/
const MINIFIED_NAME = /\.min\.[cm]?js$/
const GENERATED_NAME =
  /(_pb2(_grpc)?\.py|[._]pb\.[jt]s|\.(gen|generated)\.\w+|(?<!webpack|rollup|config)\.bundle\.[cm]?js|(^|\/)\.pnp\.[\w.]+)$/

const HEADER_CHARACTERS = 3000
const LEADING_COMMENTS =
  /^(?:\s*(?:<\?php|(?:#|\/\/)[^\n]*|=begin[^]*?\n=end|\/\*[^]*?(?:\*\/|$)|<!--[^]*?-->|r?("""|''')[^]*?(?:\1|$)|["']use strict["'];?))*/
const LIBRARY_BANNER = /^\s*\/\*![^]{0,120}?\bv?\d+\.\d+\.\d+/
/** At the top of a project or a package a banner is its own, and outside scripts `/*!` opens documentation. */
const BANNER_PLACE = /^(?!(packages\/[^/]+\/)?(src\/)?[^/]+$).*\.[cm]?[jt]sx?$/s
/** Other languages hold these marks only as data, as the tests of a compiler do. */
const COMPILER_TARGET = /\.[cm]?jsx?$/
const COMPILED_HEAD =
  /^(?:var (?:__defProp|__commonJS|__webpack_modules__|__awaiter) = |Object\.defineProperty\(exports, ["']__esModule|\/\*{6}\/ |\(function \(global, factory\) \{\s+typeof exports === 'object' && typeof module)/m
const SOURCE_MAP_LINK = /\n\/\/# sourceMappingURL=[^\n]*\s*$/

/** Formats that share an extension with a language of ours, and how each shows itself. */
const OTHER_FORMATS: [extension: RegExp, mark: RegExp][] = [
  // Qt's translations, Tiled's tile sets and the like. A template in PHP or a component can start so too.
  [/(?<!\.php|\.vue|\.svelte)$/, /^\s*<(?:\?xml\s|!DOCTYPE\s|TS[\s>])/],
  // Objective-C, Hack, RenderScript and Smalltalk.
  [/\.h$/, /^@(?:interface|protocol) \w/m],
  [/\.(?:php|hh)$/, /^(?:#!.*\n)?<\?hh\b/],
  [/\.rs$/, /^#pragma (?:version|rs)\b/m],
  [/\.cs$/, /^!\w+(?: class)? methodsFor: /m],
]

const STRINGS_AND_COMMENTS = /"[^"\n]*"|'[^'\n]*'|`[^`]*`|^[ \t]*(?:#|\/\/).*/gm
const LONG_LINE = 500
const MINIFIED_MEAN_LINE = 200
const BUNDLE_CHARACTERS = 20_000

export function provenanceByPath(path: string): Provenance[] {
  const { vendoredPath, generatedPath } = dialectOf(path)?.language ?? {}
  return thoseFound({
    vendored: isInForeignFolder('vendored', path) || LIBRARY_NAME.test(path) || vendoredPath?.test(path),
    minified: MINIFIED_NAME.test(path),
    generated: isInForeignFolder('generated', path) || GENERATED_NAME.test(path) || generatedPath?.test(path),
  })
}

export function provenanceByContent(path: string, text: string): Provenance[] {
  if (OTHER_FORMATS.some(([extension, mark]) => extension.test(path) && mark.test(text)))
    return ['other-format']
  const head = text.slice(0, HEADER_CHARACTERS)
  const comments = LEADING_COMMENTS.exec(head)?.[0] ?? ''
  return thoseFound({
    minified: isMinified(text),
    generated:
      saysItIsGenerated(comments) ||
      isCompiled(path, text) ||
      dialectOf(path)?.language.generatedText?.test(head),
    vendored: LIBRARY_BANNER.test(comments) && BANNER_PLACE.test(path),
  })
}

const thoseFound = (found: Partial<Record<Provenance, boolean | undefined>>): Provenance[] =>
  (Object.keys(found) as Provenance[]).filter((kind) => found[kind])

function isCompiled(path: string, text: string): boolean {
  if (!COMPILER_TARGET.test(path)) return false
  const lastLine = text.slice(text.trimEnd().lastIndexOf('\n'))
  return COMPILED_HEAD.test(text.slice(0, HEADER_CHARACTERS)) || SOURCE_MAP_LINK.test(lastLine)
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
