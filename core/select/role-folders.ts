/** The folders that give their files a role. Products use the same words, so each counts only in its usual place. */
import type { Role } from '../model/files.ts'
import { named, PART, type Position } from './role-places.ts'

export interface Folder extends Position {
  /** The rest of the file's path. */
  below: string
  language: string
}

type Convention = [name: RegExp, holds: (folder: Folder) => boolean]

const anywhere = (): boolean => true
const atRoot = ({ parent }: Folder): boolean => parent === ''
const atTop = ({ isAtTop }: Folder): boolean => isAtTop
const atTopOrProject = ({ isAtTop, isProject }: Folder): boolean => isAtTop || isProject
const outsideSource = ({ isInSource }: Folder): boolean => !isInSource

const ROUTE_FILE = /(^|\/)((page|layout|route|loading|error)\.[jt]sx?$|[[(+$])/
const PAGE = /\.([jt]sx|vue|svelte)$/
const DJANGO_MODULE = /^((models|views|admin|apps|urls|forms|serializers)\.py$|migrations\/)/
const EXTENSION_SCRIPT = /^(background|content([-_]?script)?|popup|options|service[-_]?worker)\.[jt]s$/i
const AGENT_TOOL = /(?:[-_]tools?|[a-z]Tools?)\.\w+$/
const GO_PROGRAM = /\/|^(tools|main|gen\w*)\.go$/
/** A number or a time, as in `0001_`, `V2__`, `Version2024…` and `m20240131_`. */
const STAMPED = /(^|\/)(_?\d|[vu]\d+[\d_.]*__|r__|(m|version|migration)_?\d{3})/i
const CHANGES_SCHEMA = /^((create|add|alter|drop|remove|rename)[-_A-Z]|[Ii]nitial)|ModelSnapshot\.cs$/
const ALEMBIC_FILE = /^(versions\/.*|env)\.py$/

const isRoute = ({ isInRoutes, parent, below }: Folder): boolean =>
  isInRoutes && (ROUTE_FILE.test(below) || (parent !== 'app' && PAGE.test(below)))

const isNoFeature = (folder: Folder): boolean => !isRoute(folder) && !PART.test(folder.parent)

const isNoDjangoApp = ({ below }: Folder): boolean => !DJANGO_MODULE.test(below)

/** Games keep their C# in `scripts/`, sites and browser extensions their JavaScript, and Python packages their commands. */
function holdsChores(folder: Folder): boolean {
  const { language, below, parent, isAtTop } = folder
  if (below.endsWith('.cs') || EXTENSION_SCRIPT.test(below) || /extension$/i.test(parent)) return false
  return isAtTop || (language !== 'python' && !folder.isInSource && !/\.js$/.test(below))
}

/** An agent's tools are its product, and so is a Go package of that name. */
function holdsTools(folder: Folder): boolean {
  const { language, below } = folder
  if (AGENT_TOOL.test(below) || !isNoDjangoApp(folder)) return false
  return atRoot(folder) && (language !== 'go' || GO_PROGRAM.test(below))
}

/** The code that runs migrations lies in such folders too, and has no number. */
function holdsMigrations({ below, parent, isAtTop, language }: Folder): boolean {
  if (STAMPED.test(below) || ALEMBIC_FILE.test(below)) return true
  if (language === 'python') return below === '__init__.py' && parent !== 'db'
  return CHANGES_SCHEMA.test(below) || parent === 'prisma' || (isAtTop && language !== 'go')
}

const CONVENTIONS: Record<Exclude<Role, 'product'>, Convention[]> = {
  test: [
    [named('__(tests?|specs?|mocks?|snapshots)(_\\w+)?__ testdata step_definitions javatests'), anywhere],
    [named('tests?', 'i'), (folder) => (folder.parent === 'api' ? !isRoute(folder) : isTestFolder(folder))],
    [
      named('(unit|integration|functional|e2e|ui|smoke|acceptance)[-_]?tests? test[-_]?suite', 'i'),
      isNoFeature,
    ],
    [named('test[-_]?(utils?|helpers?|support|lib)', 'i'), anywhere],
    [named(String.raw`.+\.(\w*Tests?|Specs|Testing)(\..+)?`), ({ language }) => language === 'csharp'],
    [named('.+[a-z]Tests'), outsideSource],
    [named('.+[-_](tests|e2e) tests?[-_].+'), outsideSource],
    // A Python package's `testing` is what it offers to its users' tests.
    [named('testing'), (folder) => (folder.language === 'python' ? atTop(folder) : isNoFeature(folder))],
    [named('e2e cypress playwright fuzz(ing|ers?)?'), atTopOrProject],
    [named('specs?'), (folder) => atTop(folder) && folder.language !== 'go'],
    [named('mocks?'), isNoFeature],
    [
      named('[a-z]\\w*Test testFixtures it'),
      ({ parent, language }) => parent === 'src' && language === 'java',
    ],
    [named('features'), (folder) => atTop(folder) && /^(support\/.*\.rb|steps\/.*\.py)$/.test(folder.below)],
    [named('factories'), ({ parent, language }) => parent === 'database' && language === 'php'],
  ],
  tooling: [
    [named(String.raw`\.(?!internal$|well-known$|server$|client$).+`), outsideSource],
    [named('_?scripts?'), holdsChores],
    [named('_?tools'), holdsTools],
    [
      named(
        'ci hack tooling dev[-_]?(tools|scripts) maint(enance)?[-_](tools|scripts) fastlane cmake gradle',
      ),
      atRoot,
    ],
    [named('build gulp grunt webpack'), (folder) => atRoot(folder) && !folder.below.endsWith('.go')],
    [
      named('xtask buildSrc build-logic build[-_](tools|scripts|support|utils|aux) eslint-(config|rules)'),
      outsideSource,
    ],
    [named('bench(es|marks?|marking)? perf'), (folder) => atTopOrProject(folder) && isNoDjangoApp(folder)],
    [named(String.raw`benches .+[-_](bench(es|marks?)?) .+\.Benchmarks?`), outsideSource],
    [named(String.raw`__bench(marks?)?__ .+\.Benchmarks`), anywhere],
    [named('jmh'), ({ parent }) => parent === 'src'],
    [named('seed(er)?s'), (folder) => atTop(folder) || /^(db|database|prisma)$/.test(folder.parent)],
  ],
  example: [
    [named('__(fixtures?|testfixtures|examples?|stories)__'), anywhere],
    [named('_?examples', 'i'), isNoFeature],
    [named('example demos? playgrounds? tutorials? cookbooks? fixtures?', 'i'), atTopOrProject],
    [named('samples? docs? documentation', 'i'), (folder) => atTopOrProject(folder) && isNoDjangoApp(folder)],
    [named('.+[-_.](examples|samples) (examples?|playground)[-_].+ docs[-_](src|site)', 'i'), outsideSource],
    [named('fixtures'), isNoFeature],
    // Anywhere else, and in PHP, templates are what the product shows.
    [
      named('templates? starters? boilerplates? template-.+'),
      (folder) => atTop(folder) && folder.language !== 'php' && /\/|\.config\./.test(folder.below),
    ],
    [named('template-.+'), ({ parent }) => parent.startsWith('create-')],
  ],
  migration: [
    [named('(.+[-_.])?migrations', 'i'), (folder) => !isRoute(folder) && holdsMigrations(folder)],
    [named('migrat(e|ion) post_migrate', 'i'), ({ below }) => STAMPED.test(below)],
    [named('migration'), ({ parent, language }) => parent === 'db' && language === 'java'],
    [named('.*alembic.* migration'), ({ below }) => ALEMBIC_FILE.test(below)],
    [named('versions'), ({ below }) => /^([\da-f]{12}|\d{4}[\d_-]*)_\w+\.py$/.test(below)],
  ],
}

/** Among a product's parts, `tests/` still holds tests, but `test/` may be one more part. */
function isTestFolder(folder: Folder): boolean {
  return !isRoute(folder) && !(/^(commands?|cmd|pages|features)$/.test(folder.parent) && folder.isInSource)
}

const IN_ORDER = Object.entries(CONVENTIONS).flatMap(([role, conventions]) =>
  conventions.map(([name, holds]) => ({ role: role as Role, name, holds })),
)

export const roleOfFolder = (name: string, folder: Folder): Role | undefined =>
  IN_ORDER.find((convention) => convention.name.test(name) && convention.holds(folder))?.role
