/** The folders that give their files a role. Products use the same words, so each counts only in its usual place. */
import type { Role } from '../model/files.ts'
import { named, PART, type Position } from './role-places.ts'

interface Folder extends Position {
  /** The rest of the file's path. */
  below: string
  language: string
}

type Convention = [name: RegExp, holds: (folder: Folder) => boolean]

const anywhere = (): boolean => true
const atRoot = ({ parent }: Folder): boolean => parent === ''
const atTop = ({ isAtTop }: Folder): boolean => isAtTop
/** What lies in `services/` or `plugins/` may be a project, but is named after what it does for the product. */
const atTopOrProject = ({ isAtTop, isProject, parent }: Folder): boolean =>
  isAtTop || (isProject && /^(packages|apps|crates|projects)$/.test(parent))
const outsideSource = ({ isInSource }: Folder): boolean => !isInSource

const ROUTE_FILE = /(^|\/)((page|layout|route|loading|error)\.[jt]sx?$|[[(+$])/
const PAGE = /\.([jt]sx|vue|svelte)$/
const DJANGO_MODULE = /^((models|views|admin|apps|urls|forms|serializers)\.py$|migrations\/)/
const EXTENSION_SCRIPT = /^(background|content([-_]?script)?|popup|options|service[-_]?worker)\.[jt]s$/i
const AGENT_TOOL = /(?:[-_]tools?|[a-z]Tools?)\.\w+$/
const GO_PROGRAM = /\/|^(tools|main|gen\w*)\.go$/
/** A number or a time, as in `0001_`, `V2__`, `Version2024…` and `m20240131_`. */
const STAMPED = /(^|\/)(_?\d|[vu]\d+[\d_.]*__|r__|(m|version|migration)_?\d{3})/i
const CHANGES_SCHEMA =
  /^(([Cc]reate|[Aa]dd|[Aa]lter|[Dd]rop|[Rr]emove|[Rr]ename)[-_A-Z]|[Ii]nitial)|ModelSnapshot\.cs$/
const ALEMBIC_FILE = /^(versions\/.*|env)\.py$/

const isRoute = ({ isInRoutes, parent, below }: Folder): boolean =>
  isInRoutes && (ROUTE_FILE.test(below) || PAGE.test(below) || (parent === 'api' && /\.[jt]s$/.test(below)))

const isNoFeature = (folder: Folder): boolean => !isRoute(folder) && !PART.test(folder.parent)

const isNoDjangoApp = ({ below }: Folder): boolean => !DJANGO_MODULE.test(below)

/** In Go, a folder's own files are a package that others import, unless they make a program. */
const isNoPackage = (folder: Folder): boolean =>
  folder.language === 'go' ? GO_PROGRAM.test(folder.below) : isNoDjangoApp(folder)

/** Among a product's commands and pages, `test/` is one more of them. */
const holdsTests = (folder: Folder): boolean =>
  !isRoute(folder) && !(folder.isInSource && /^(commands?|cmd|pages|features)$/.test(folder.parent))

/**
 * Games keep their C# in `scripts/`, sites and browser extensions their JavaScript, Python packages their commands,
 * and an agent's skills all their code.
 */
function holdsChores({ language, below, parent, isAtTop, isInSource }: Folder): boolean {
  if (language === 'csharp' && below.endsWith('.cs')) return false
  if (EXTENSION_SCRIPT.test(below) || /extension$/i.test(parent)) return false
  return isAtTop || (!isInSource && language !== 'python' && !/\.c?js$/.test(below))
}

/** An agent's tools are its product. */
const holdsTools = (folder: Folder): boolean =>
  atRoot(folder) && isNoPackage(folder) && !AGENT_TOOL.test(folder.below)

/** The code that runs migrations lies in such folders too, and has no number. */
function holdsMigrations({ below, parent, isAtTop, language }: Folder): boolean {
  if (STAMPED.test(below) || ALEMBIC_FILE.test(below)) return true
  if (language === 'python') return below === '__init__.py' && parent !== 'db'
  return CHANGES_SCHEMA.test(below) || parent === 'prisma' || (isAtTop && language !== 'go')
}

const TESTS: Convention[] = [
  [
    named(String.raw`__(tests?|specs?|mocks?|snapshots)(_\w+)?__ testdata step_definitions javatests`),
    anywhere,
  ],
  [named('tests?', 'i'), holdsTests],
  [
    named('(unit|integration|functional|e2e|ui|smoke|acceptance)[-_]?tests? test[-_]?suite', 'i'),
    isNoFeature,
  ],
  [named('test[-_]?(utils?|helpers?|support|lib|fixtures)', 'i'), anywhere],
  [named(String.raw`.+\.(\w*Tests?|Specs|Testing)(\..+)?`), ({ language }) => language === 'csharp'],
  [
    named('.+[a-z]Tests .+[-_](tests|e2e) e2e cypress'),
    (folder) => outsideSource(folder) && isNoDjangoApp(folder),
  ],
  [named('tests?[-_](?!runner|framework).+'), atRoot],
  // A Python package's `testing` is what it offers to its users' tests.
  [named('testing'), (folder) => (folder.language === 'python' ? atTop(folder) : isNoFeature(folder))],
  [named('playwright fuzz(ing|ers?)? mock'), (folder) => atTop(folder) && isNoPackage(folder)],
  [
    named('specs?'),
    (folder) =>
      folder.language === 'ruby'
        ? outsideSource(folder)
        : atTop(folder) && !/^(go|python|rust)$/.test(folder.language),
  ],
  [named('mocks'), isNoFeature],
  [named(String.raw`[a-z]\w*Test it`), ({ parent, language }) => parent === 'src' && language === 'java'],
  [named('features'), (folder) => atTop(folder) && /^(support\/.*\.rb|steps\/.*\.py)$/.test(folder.below)],
  [named('factories'), ({ parent, language }) => parent === 'database' && language === 'php'],
]

const TOOLING: Convention[] = [
  [named(String.raw`\.(?!internal$|well-known$|server$|client$).+`), outsideSource],
  [named('_?scripts?'), holdsChores],
  [named('_?tools'), holdsTools],
  [
    named('ci hack tooling dev[-_]?(tools|scripts) maint(enance)?[-_](tools|scripts) fastlane cmake gradle'),
    atRoot,
  ],
  [named('build gulp grunt webpack'), (folder) => atRoot(folder) && isNoPackage(folder)],
  [
    named('xtask buildSrc build-logic build[-_](tools|scripts|support|utils|aux) eslint-(config|rules)'),
    outsideSource,
  ],
  [named('bench(es|marks?|marking)? perf'), (folder) => atTopOrProject(folder) && isNoDjangoApp(folder)],
  [named(String.raw`.+[-_](bench(es|marks)|jmh) .+\.Benchmark`), outsideSource],
  [named(String.raw`benches benchmarks __bench(marks?)?__ .+\.Benchmarks`), isNoFeature],
  [named('flow-typed'), outsideSource],
  [named('jmh'), ({ parent }) => parent === 'src'],
  [named('seed(er)?s'), (folder) => atTop(folder) || /^(db|database|prisma)$/.test(folder.parent)],
]

const EXAMPLES: Convention[] = [
  [named('__(fixtures?|testfixtures|examples?|stories)__'), anywhere],
  [
    named('_?examples', 'i'),
    (folder) => isNoFeature(folder) && (outsideSource(folder) || folder.parent === 'src'),
  ],
  [named('example demos? playgrounds? tutorials? cookbooks? fixture', 'i'), atTopOrProject],
  [named('samples?', 'i'), (folder) => atTopOrProject(folder) && isNoDjangoApp(folder)],
  [named('docs? documentation', 'i'), (folder) => atTopOrProject(folder) && isNoPackage(folder)],
  [
    named('.+[-_.](examples|samples|demo) (examples?|playground)[-_].+ docs[-_](src|site) dev-docs', 'i'),
    outsideSource,
  ],
  [named('assets'), (folder) => folder.language === 'rust' && outsideSource(folder)],
  [named('fixtures'), (folder) => isNoFeature(folder) && isNoDjangoApp(folder)],
  // Anywhere else, and in PHP, templates are what the product shows.
  [
    named('templates? starters? boilerplates? template-.+'),
    (folder) => atTop(folder) && folder.language !== 'php' && /\/|\.config\./.test(folder.below),
  ],
  [named('template-.+'), ({ parent }) => parent.startsWith('create-')],
]

const MIGRATIONS: Convention[] = [
  [named('(.+[-_.])?migrations', 'i'), (folder) => !isRoute(folder) && holdsMigrations(folder)],
  [named('migrat(e|ion) post_migrate', 'i'), ({ below }) => STAMPED.test(below)],
  [named('migration'), ({ parent, language }) => parent === 'db' && language === 'java'],
  [named('.*alembic.* migration'), ({ below }) => ALEMBIC_FILE.test(below)],
  [named('versions'), ({ below }) => /^([\da-f]{12}|\d{4}[\d_-]*)_\w+\.py$/.test(below)],
]

const BY_ROLE: [Role, Convention[]][] = [
  ['test', TESTS],
  ['tooling', TOOLING],
  ['example', EXAMPLES],
  ['migration', MIGRATIONS],
]

/** Most folders have none of the names, and one test tells so. */
const ANY_NAME = new RegExp(
  BY_ROLE.flatMap(([, conventions]) => conventions.map(([{ source }]) => source)).join('|'),
  'i',
)

export function roleOfFolder(
  name: string,
  position: Position,
  language: string,
  below: string,
): Role | undefined {
  if (!ANY_NAME.test(name)) return undefined
  const folder = { ...position, language, below }
  return BY_ROLE.find(([, conventions]) =>
    conventions.some(([pattern, holds]) => pattern.test(name) && holds(folder)),
  )?.[0]
}
