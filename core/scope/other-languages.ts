/** Languages that are recognised so that their share can be shown, though they are not scored. */
const EXTENSIONS = {
  C: 'c h',
  'C++': 'cc cpp cxx hh hpp hxx',
  'C#': 'cs',
  Clojure: 'clj cljs cljc',
  CoffeeScript: 'coffee',
  Cython: 'pyx',
  Dart: 'dart',
  Elixir: 'ex exs',
  Erlang: 'erl',
  'F#': 'fs',
  Fortran: 'f f90',
  Go: 'go',
  Groovy: 'groovy',
  Haskell: 'hs',
  Java: 'java',
  Julia: 'jl',
  Kotlin: 'kt kts',
  Lua: 'lua',
  'Objective-C': 'm mm',
  OCaml: 'ml',
  Perl: 'pl pm',
  PHP: 'php',
  PowerShell: 'ps1',
  R: 'r',
  Ruby: 'rb',
  Rust: 'rs',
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
