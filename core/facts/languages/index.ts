import { extensionOf, fileNameOf } from '../../model/paths.ts'
import { c, cpp } from './c.ts'
import { csharp } from './csharp.ts'
import { go } from './go.ts'
import { java } from './java.ts'
import type { Language } from './language.ts'
import { php } from './php.ts'
import { python } from './python.ts'
import { ruby } from './ruby.ts'
import { rust } from './rust.ts'
import { javascript, svelte, typescript, vue } from './script.ts'

export const LANGUAGES: Language[] = [
  python,
  javascript,
  typescript,
  svelte,
  vue,
  go,
  rust,
  java,
  csharp,
  c,
  cpp,
  ruby,
  php,
]

/** How to read a file. With the blob, this decides its measure. */
export interface Dialect {
  language: Language
  grammar: string
}

const DIALECTS = new Map<string, Dialect>(
  LANGUAGES.flatMap((language) =>
    Object.entries(language.grammars).map(([extension, grammar]) => [extension, { language, grammar }]),
  ),
)

export function dialectOf(path: string): Dialect | undefined {
  const dialect = DIALECTS.get(extensionOf(path))
  return dialect?.language.notSource?.test(fileNameOf(path)) ? undefined : dialect
}

/** Raise this whenever the same settings would choose other commits or files. */
const SCOPE_ENGINE = 3

/** Names the ruler that counted these languages, as in `scope-1+python-1`. */
export const engineOf = (languageIds: string[]): string =>
  [{ id: 'scope', engine: SCOPE_ENGINE }, ...LANGUAGES.filter(({ id }) => languageIds.includes(id))]
    .map(({ id, engine }) => `${id}-${engine}`)
    .join('+')
