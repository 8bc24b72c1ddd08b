/** Code that is not scored, recognised so that it can be listed with its reason. */
import { LANGUAGES } from '../facts/languages/index.ts'
import { words } from '../facts/languages/table.ts'
import type { SkipReason } from '../model/files.ts'
import { extensionOf, fileNameOf } from '../model/paths.ts'

export interface UnscoredCode {
  language: string
  skip: SkipReason
}

const OTHER_LANGUAGES = {
  Astro: '.astro',
  Clojure: '.clj .cljs .cljc',
  CoffeeScript: '.coffee',
  CUDA: '.cu .cuh',
  Cython: '.pyx',
  Dart: '.dart',
  Elixir: '.ex .exs',
  Erlang: '.erl',
  'F#': '.fs',
  Fortran: '.f .f90',
  Groovy: '.groovy',
  Haskell: '.hs',
  Julia: '.jl',
  Kotlin: '.kt .kts',
  Lua: '.lua',
  'Objective-C': '.m .mm',
  OCaml: '.ml',
  Perl: '.pl .pm',
  PowerShell: '.ps1',
  R: '.r',
  Scala: '.scala',
  Shell: '.sh .bash .zsh',
  Solidity: '.sol',
  Swift: '.swift',
  Zig: '.zig',
}

/** The extensions and whole names under which our own languages also go. */
const OTHER_NAMES = {
  python: '.pyw .wsgi SConstruct SConscript wscript',
  javascript: '.es6 .jsm .gjs Jakefile',
  typescript: '.gts',
  java: '.jsh',
  csharp: '.csx .cake',
  cpp: '.cppm .ccm .cxxm .ixx .tcc .txx .ino',
  ruby: `config.ru .rbw .gemspec .podspec .jbuilder .builder .thor Rakefile Gemfile Guardfile Capfile Thorfile
    Vagrantfile Podfile Fastfile Dangerfile`,
  php: '.phtml .php3 .php4 .php5 .ctp',
}

const DECLARATIONS = { python: '.pyi', javascript: '.flow', ruby: '.rbi .rbs' }

/** What a script's first line names, for each of our languages. */
const INTERPRETERS = {
  python: /\b(python|pypy)[\d.]*\b|\b(uv|pipx) run\b/,
  typescript: /\b(tsx|ts-node|deno|bun)\b/,
  javascript: /\b(node(js)?|zx)\b/,
  ruby: /\bj?ruby[\d.]*\b/,
  php: /\bphp[\d.]*\b/,
  rust: /\b(rust-script|cargo)\b/,
  java: /\b(java|jbang)\b/,
  csharp: /\bdotnet\b/,
}
const FIRST_LINE_OF_SCRIPT = /^(?:#!.{0,200}|<\?php)/
/** No extension, or one that many languages share. */
const SAYS_NO_LANGUAGE = /^(\.(f?cgi|inc|module|install|theme))?$/

const entriesOf = (table: Record<string, string>, skip: SkipReason): [string, UnscoredCode][] =>
  Object.entries(table).flatMap(([language, names]) =>
    words(names).map((name): [string, UnscoredCode] => [name.toLowerCase(), { language, skip }]),
  )

const BY_NAME = new Map([
  ...entriesOf(OTHER_LANGUAGES, 'unsupported-language'),
  ...entriesOf(OTHER_NAMES, 'other-extension'),
  ...entriesOf(DECLARATIONS, 'declarations'),
  ...entriesOf({ Jupyter: '.ipynb' }, 'notebook'),
])

/** For a path that is in no dialect. Undefined when its name does not say that it holds code. */
export function unscoredCodeAt(path: string): UnscoredCode | undefined {
  const extension = extensionOf(path)
  const [asWritten, inLowerCase] = [extension, extension.toLowerCase()].map((spelling) =>
    LANGUAGES.find(({ grammars }) => spelling in grammars),
  )
  if (asWritten) return { language: asWritten.id, skip: 'declarations' }
  if (inLowerCase) return { language: inLowerCase.id, skip: 'other-extension' }
  return BY_NAME.get(extension.toLowerCase()) ?? BY_NAME.get(fileNameOf(path).toLowerCase())
}

/** The path with a usual extension of its language, so that a script is read and judged as such a file is. */
export function usualPathOf(path: string, language: string): string {
  const { grammars = {} } = LANGUAGES.find(({ id }) => id === language) ?? {}
  const extension = extensionOf(path)
  if (extension in grammars) return path
  const inLowerCase = extension.toLowerCase()
  return inLowerCase in grammars
    ? path.slice(0, -extension.length) + inLowerCase
    : path + (Object.keys(grammars)[0] ?? '')
}

export const mayBeScript = (path: string): boolean => SAYS_NO_LANGUAGE.test(extensionOf(path))

/** The id of the language that a script's first line names, if it is one of ours. */
export function languageOfScript(text: string): string | undefined {
  // Only the names of programs count, and not the folders that they lie in.
  const command = FIRST_LINE_OF_SCRIPT.exec(text)?.[0].replace(/\S*\//g, '') ?? ''
  return Object.entries(INTERPRETERS).find(([, interpreter]) => interpreter.test(command))?.[0]
}
