/** The names that give a file its role. */
import type { Role } from '../model/files.ts'
import { named, PART, type Position } from './role-places.ts'

const SCRIPT = String.raw`\.[cm]?[jt]sx?`
const C_FAMILY = String.raw`\.(c|cc|cpp|cxx|h|hh|hpp)`

/** Test runners look for these, and nothing else is named so. */
export const SURELY_A_TEST = named(
  String.raw`.+\.(test|spec|cy|e2e|e2e-spec|test-?(util|helper)s?)(-d)?(\.\w+)?${SCRIPT} .+\.(test|spec)\.(svelte|vue) .+_test\.go conftest\.py`,
)

/** A blood test or a `test` command has such a name too, so these do not count in a product's parts. */
const LIKELY_A_TEST = named(
  String.raw`(test_.*|.*_tests?|tests)\.py (.+_(test|spec)|tests?|setup-?[Tt]ests?|test[-_.]?([Uu]til|[Hh]elper|[Ss]etup)s?)${SCRIPT}
  .+\.mocks?${SCRIPT} (jest|vitest)[.-]setup${SCRIPT}
  (tests?|.+_tests?|tests_.+|proptests|test_?(util|helper|support)s?)\.rs (test_?(util|helper)s?|mock_.+|.+_mocks?)\.go
  (tests?[-_].*|.*[-_.](unit)?tests?|tests?)${C_FAMILY} .+Tests\.cs`,
)

/** These languages keep their tests apart from their source. */
const A_TEST_OUTSIDE_SOURCE = named(
  String.raw`(test_.*|.*_(test|spec))\.rb .*(Test|TestCase|Cest)\.php (Test[A-Z].*|.*(Tests?|TestCase|[a-z]IT))\.java
  .*[a-z]Tests?${C_FAMILY}`,
)

const A_TEST_AT_ROOT = named(String.raw`(.+-test|test-.+)${SCRIPT} test\.py`)

const TOOLS =
  `vite vitest webpack rollup rolldown rspack rsbuild esbuild tsup tsdown babel jest karma playwright cypress wdio
  eslint prettier stylelint commitlint lint-staged postcss tailwind uno svelte astro next nuxt vue metro drizzle`
    .trim()
    .split(/\s+/)
    .join('|')

const TOOLING = named(
  String.raw`\..+rc${SCRIPT} (${TOOLS})([.-][\w-]+)*\.(conf|config|workspace)(\.[\w-]+)*${SCRIPT} .+\.bench(mark)?${SCRIPT}
  ([Gg]ulp|[Gg]runt|knex|danger|plop)file(\.\w+)+ (nox|fab)file\.py magefile\.go
  (Rake|Gem|Guard|Cap|Thor|Vagrant|Pod|Fast|Danger|Jake)file SConstruct SConscript wscript .+\.(gemspec|podspec|rake|cake)`,
)

const TOOLING_OUTSIDE_SOURCE = named(
  String.raw`\..+ build\.rs (hatch|pdm)_build\.py versioneer\.py conanfile\.py extconf\.rb webpack\.[\w.-]+${SCRIPT}`,
)

const TOOLING_AT_TOP = named(
  String.raw`(?!(auth|db|database)\.).+\.(conf|config)(\.\w+)?${SCRIPT} (build|esbuild|webpack\.mix|ember-cli-build)${SCRIPT}
  (setup|build|manage|dodo|pavement)\.py bench(marks?)?\.\w+ tools\.go rector\.php artisan`,
)

const EXAMPLE = named(
  String.raw`.+\.(stories|story|example|sample|fixtures?)(${SCRIPT}|\.svelte|\.vue|\.py|\.php)`,
)
const EXAMPLE_AT_TOP = named(String.raw`(examples?|demo)([-_].+)?\.\w+`)

/** With the folder that holds the file. */
const IN_FOLDER: [path: RegExp, role: Role][] = [
  [named(String.raw`db/(\w+_)?schema\.rb`), 'migration'],
  [named(String.raw`db/seeds\.rb prisma/seed.*`), 'tooling'],
  // What Bundler and Rails put there.
  [
    named(
      'bin/(setup|update|bundle|rails|rake|spring|yarn|webpack(-dev-server)?|rspec|rubocop|brakeman|importmap)',
    ),
    'tooling',
  ],
  [named(String.raw`docs?/conf\.py`), 'example'],
]

/** Python and Rust keep these beside the code of any part. */
const TESTS_OF_A_PART = named(String.raw`(test_.*|tests)\.py (.+_)?tests\.rs`)

export function roleOfName(
  name: string,
  { parent, isAtTop, isInSource, isInRoutes }: Position,
): Role | undefined {
  const isServed = PART.test(parent) || (isInRoutes && !name.endsWith('.py'))
  const signs: [isInPlace: boolean, name: RegExp, role: Role][] = [
    [parent !== 'testing' && (!isServed || TESTS_OF_A_PART.test(name)), LIKELY_A_TEST, 'test'],
    [!isServed && !isInSource, A_TEST_OUTSIDE_SOURCE, 'test'],
    [parent === '', A_TEST_AT_ROOT, 'test'],
    [true, TOOLING, 'tooling'],
    [!isInSource, TOOLING_OUTSIDE_SOURCE, 'tooling'],
    [isAtTop, TOOLING_AT_TOP, 'tooling'],
    [true, EXAMPLE, 'example'],
    [isAtTop, EXAMPLE_AT_TOP, 'example'],
  ]
  return (
    signs.find(([isInPlace, pattern]) => isInPlace && pattern.test(name))?.[2] ??
    IN_FOLDER.find(([pattern]) => pattern.test(`${parent}/${name}`))?.[1]
  )
}
