/** Where in a project a folder or a file lies, as far as its path tells. */

/** Matches a whole name, against patterns that are set apart by spaces. */
export const named = (patterns: string, flags = ''): RegExp =>
  new RegExp(`^(?:${patterns.trim().split(/\s+/).join('|')})$`, flags)

/** The place of one name in a path. */
export interface Position {
  /** The folder that holds it; empty at the root. */
  parent: string
  /** At the top of the repository, or of one of the projects in it. */
  isAtTop: boolean
  /** It is itself one of a workspace's projects. */
  isProject: boolean
  /** Under a folder such as `src/`, where names are the product's own. */
  isInSource: boolean
  /** Under a folder such as `app/`, where a web framework names folders after the parts of a URL. */
  isInRoutes: boolean
}

export const ROOT: Position = {
  parent: '',
  isAtTop: true,
  isProject: false,
  isInSource: false,
  isInRoutes: false,
}

const WORKSPACE = named('packages apps crates libs services modules plugins projects sdks gems engines @.+')
const SIDE = named(
  String.raw`(\w+[-_])?(front|back)-?end server client web webapp web-?ui ui desktop mobile electron site website www
  sdk python py js javascript typescript ts node nodejs go golang rust java dotnet csharp cpp ruby php src-tauri`,
  'i',
)
const SOURCE = named(
  'src sources? lib app internal pkg cmd include pages routes components static assets public wwwroot resources skills',
  'i',
)
const ROUTES = named('app pages routes')

/** What an application's parts are called. A file or a folder in one is named after what it serves. */
export const PART = named(
  `apis? pages routes? routers? endpoints views? screens components controllers? handlers? models? entit(y|ies)
  domain schemas? dtos? features forms commands? cmd`,
  'i',
)

/** The place of what a folder holds. */
export function inside(folder: string, { isAtTop, isProject, isInSource, isInRoutes }: Position): Position {
  const holdsProjects = !isInSource && WORKSPACE.test(folder)
  // No package of Python's or Java's can have a hyphen in its name, so such a folder is a project.
  const startsProject = isProject || (isAtTop && (SIDE.test(folder) || folder.includes('-')))
  return {
    parent: folder,
    isAtTop: startsProject && !holdsProjects,
    isProject: holdsProjects,
    isInSource: isInSource || (!isProject && SOURCE.test(folder)),
    isInRoutes: isInRoutes ? folder !== 'src' : !isProject && ROUTES.test(folder),
  }
}
