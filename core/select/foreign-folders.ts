/**
 * Guesses from a path's folders that a file was copied in or built. Projects use the same words for their own parts:
 * a shop has vendors, and a statistics library has a `dist`. So a name counts only where such code is usually kept.
 */
import { folderNamesIn } from '../model/paths.ts'

/** The parts of a path on either side of one of its folders. */
interface Cut {
  above: string
  below: string
}

const SCRIPT = /\.[cm]?js$/
const TYPED_SCRIPT = /\.([cm]?ts|[jt]sx|vue|svelte)$/
const C_FAMILY = /\.([ch](pp|xx|\+\+)?|cc|hh|[it]pp|inl)$/i

/** What the parts of an application are called. */
const PARTS = `apis?|pages|routes?|routers?|views?|screens|components|hooks|controllers?|handlers?|resolvers|models?|entit(y|ies)|domain|schemas?|dto|services?|stores?|features|forms|serializers|migrations|admin|dashboard|integrations`
const IN_A_PART = new RegExp(`(^|/)(${PARTS}|apps|packages|v\\d+)/$`, 'i')
/** At the root these are whole programs, which keep each of their libraries in a folder. */
const IN_A_PROGRAM = /^(api|admin|dashboard)\/$/i
const HOLDS_A_PART = new RegExp(`^((${PARTS})/|(\\w+[._])?(${PARTS})\\.\\w+$)`, 'i')
const DJANGO_MODULE = /^(\w+_)?(urls|apps|tests|signals|tasks|utils)\.py$/
/** Go keeps each library under the name of its host. */
const UNDER_A_HOST = /^([a-z\d-]+\.)+[a-z]+\/.*\.go$/
const IN_ROUTES = /(^|\/)(app|pages|routes)\//
const ROUTE_FILE = /(^|\/)((page|layout|route)\.[jt]sx?$|[[(+$])/
/** But `vendor.js` and `vendor.3f2a.js` are bundles. */
const NAMED_FOR_VENDORS = /(^|\/)(?!vendors?([.-](bundle|[\da-f]+))?\.js$)[^/]*vendor[^/]*$/i

const IN_ASSETS = /(^|\/)(static|assets|public|wwwroot|js|javascripts?)\//i
const IN_SOURCE_ROOT = /^$|^(packages|crates)\/[^/]+\/$|(^|\/)(src|source|libs?|include|ext|tests?|spec)\/$/i
const IN_OWN_CODE = /(^|\/)(src|tests?|__tests__|scripts|tools|commands)\//
const BUILD_OUTPUT = /^(static|assets|js|esm?|cjs|umd|src|lib|html|client|server|_\w+)\//

const FOLDERS: Record<'vendored' | 'generated', [name: RegExp, holds: (cut: Cut) => boolean][]> = {
  vendored: [
    [/^(_vendor|_?vendored|third_party|bower_components|jspm_packages|site-packages|\.yarn)$/i, () => true],
    [/^(third|3rd)[-_]?party$/i, (cut) => cut.above === '' || !isOwnPart(cut)],
    [/^vendor$/i, (cut) => !isOwnPart(cut) && isPlaceForLibraries(cut)],
    // In the plural it is as often a part of a shop, unless it holds plain scripts.
    [/^vendors$/i, (cut) => !isOwnPart(cut) && SCRIPT.test(cut.below)],
    [/^(deps|extern(al)?)$/, isCLibrary],
  ],
  generated: [
    [/^(__?generated_{0,2}|htmlcov|lcov-report|storybook-static)$/, () => true],
    [/^\.(next|nuxt|output|svelte-kit|docusaurus)$/, () => true],
    [/^generated$/, (cut) => !isWebRoute(cut)],
    [/^(deno_)?dist$/, isPackedRelease],
    [/(^|[_-])dist$/, isCompiledScript],
    [/^build$/, isBuildOutput],
    [/^_build$/, ({ below }) => SCRIPT.test(below)],
    [/^out$/, ({ above, below }) => above === '' && SCRIPT.test(below)],
  ],
}

export function isInForeignFolder(kind: keyof typeof FOLDERS, path: string): boolean {
  return folderNamesIn(path).some(([folder, index]) => {
    const cut = { above: path.slice(0, index), below: path.slice(index + folder.length + 1) }
    return FOLDERS[kind].some(([name, holds]) => name.test(folder) && holds(cut))
  })
}

function isOwnPart(cut: Cut): boolean {
  const { above, below } = cut
  if (IN_ASSETS.test(above) || UNDER_A_HOST.test(below)) return false
  const isInAPart = IN_A_PART.test(above) && !(IN_A_PROGRAM.test(above) && below.includes('/'))
  const isNamedAsOwn = [HOLDS_A_PART, DJANGO_MODULE, NAMED_FOR_VENDORS].some((name) => name.test(below))
  return isInAPart || isNamedAsOwn || isWebRoute(cut)
}

/** In a web framework's tree of routes, a folder is named after a part of the URL. */
function isWebRoute({ above, below }: Cut): boolean {
  return IN_ROUTES.test(above) && ROUTE_FILE.test(below)
}

/** JavaScript, Python and C are copied to anywhere. The other languages have their places for it. */
function isPlaceForLibraries({ above, below }: Cut): boolean {
  return (
    IN_SOURCE_ROOT.test(above) ||
    IN_ASSETS.test(above) ||
    below.endsWith('.py') ||
    SCRIPT.test(below) ||
    C_FAMILY.test(below)
  )
}

/** Below the root, a library has a folder of its own. */
function isCLibrary({ above, below }: Cut): boolean {
  return C_FAMILY.test(below) && (above === '' || below.includes('/'))
}

/** An unpacked archive of a release, or at the root a bundled Python or PHP program or a C library joined into one file. */
function isPackedRelease({ above, below }: Cut): boolean {
  return (
    /^[^/]+-\d+\.\d[^/]*\//.test(below) ||
    (above === '' && (/\.(py|php)$/.test(below) || C_FAMILY.test(below)))
  )
}

function isCompiledScript(cut: Cut): boolean {
  const { above, below } = cut
  if (isWebRoute(cut)) return false
  if (SCRIPT.test(below)) return !/(^|\/)src\/$/.test(above)
  return TYPED_SCRIPT.test(below) && !/(^|\/)(src|lib)\//.test(above)
}

/** Projects keep their own tools in `build/` too, above all at the root. */
function isBuildOutput(cut: Cut): boolean {
  const { above, below } = cut
  if (below.endsWith('.py')) return /^(lib|bdist)(\.[^/]+)?\//.test(below) && !IN_OWN_CODE.test(above)
  if (!SCRIPT.test(below) || IN_OWN_CODE.test(above) || isWebRoute(cut)) return false
  return !/\.conf(ig)?\.\w+$/.test(below) && (above !== '' || BUILD_OUTPUT.test(below))
}
