/** Languages that are not scored, recognised so that their share can be shown. A scored language comes first. */
const EXTENSIONS = {
  Clojure: 'clj cljs cljc',
  CoffeeScript: 'coffee',
  Cython: 'pyx',
  Dart: 'dart',
  Elixir: 'ex exs',
  Erlang: 'erl',
  'F#': 'fs',
  Fortran: 'f f90',
  Groovy: 'groovy',
  Haskell: 'hs',
  Julia: 'jl',
  Kotlin: 'kt kts',
  Lua: 'lua',
  'Objective-C': 'm mm',
  OCaml: 'ml',
  Perl: 'pl pm',
  PowerShell: 'ps1',
  R: 'r',
  Scala: 'scala',
  Shell: 'sh bash zsh',
  Solidity: 'sol',
  Swift: 'swift',
  Zig: 'zig',
}

const NAMES = new Map(
  Object.entries(EXTENSIONS).flatMap(([name, extensions]) =>
    extensions.split(' ').map((extension) => [`.${extension}`, name]),
  ),
)

export const otherLanguageOf = (extension: string): string | undefined => NAMES.get(extension.toLowerCase())
