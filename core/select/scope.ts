import { dialectOf, LANGUAGES, type Dialect } from '../facts/languages/index.ts'
import type { Language } from '../facts/languages/language.ts'
import { remembered } from '../model/collections.ts'
import { placeOfFile, type Place, type Role, type SkipReason } from '../model/files.ts'
import { fileNameOf } from '../model/paths.ts'
import { readAttributes, type Declared, type RepoFile } from './attributes.ts'
import { anyGlob, type PathTest } from './globs.ts'
import { mayBeScript, unscoredCodeAt, usualPathOf, type UnscoredCode } from './other-languages.ts'
import { provenanceByPath, type Provenance } from './provenance.ts'
import { declaredRoles, roleOf } from './roles.ts'
import type { RepoConfig, Settings } from './settings.ts'

/** What the scanned commit says about its own files. It holds for every sample, so the ruler stays still. */
export interface RepoPolicy {
  /** The scanned folder, from the root. */
  folder: string
  attributes: RepoFile[]
  config: RepoConfig & { folder: string }
}

/** What a file's path says: that it is source to be read in some dialect, or why it is not. */
export type Placement = Place & ({ dialect: Dialect; skip?: never } | { skip: SkipReason })

// The paper's scorer never looks into these.
const ENVIRONMENT = /(^|\/)(__pycache__|\.venv|\.virtualenv|\.git|node_modules|\.[tn]ox|[^/]*\.pyc)\//
// Nor into these. In other languages they are as likely to be the code that manages an environment.
const PLAIN_ENVIRONMENT =
  /(^|\/)(venv|virtualenv)\/(.*\.py$|(bin|etc|[Ii]nclude|[Ll]ib(64)?|Scripts|share)\/)/
const TEST_FOLDER = /(^|\/)(tests?|testing|testsuite|__tests__|__mocks__|e2e|cypress|[^/]+[-_]tests)\//

/** Decides which files are source. Paths are taken from the scanned folder. */
export class Scope {
  private readonly settings: Settings
  private readonly declared: (path: string) => Declared
  private readonly isChosen: PathTest
  private readonly roleAt: (path: string, language: string) => Role
  private readonly placements = new Map<string, Placement | undefined>()

  constructor(settings: Settings, { folder, attributes, config }: RepoPolicy) {
    const declared = readAttributes(attributes)
    // The file's globs count from the folder that holds it. Includes in the settings replace its own.
    const fromConfig = folder.slice(config.folder.length)
    const bySettings = chooser(settings.include, settings.exclude)
    const byConfig = chooser(settings.include.length > 0 ? [] : config.include, config.exclude)
    const declaredRole = declaredRoles(config.roles)
    this.settings = settings
    this.roleAt = (path, language) => declaredRole(fromConfig + path) ?? guessRole(folder, path, language)
    this.declared = (path) => declared(folder + path)
    this.isChosen = (path) => bySettings(path) && byConfig(fromConfig + path)
  }

  /** Undefined for a file that holds no code, or whose language was not asked for. */
  place(path: string): Placement | undefined {
    return remembered(this.placements, path, () => this.judge(path))
  }

  /** For a file whose name says nothing, but whose first line may. Its language is empty until that is read. */
  placePossibleScript(path: string): Placement | undefined {
    if (!mayBeScript(path) || unscoredCodeAt(path) || isInEnvironment(path)) return undefined
    return { path, isTest: false, role: 'product', language: '', skip: 'other-extension' }
  }

  placeScript(path: string, language: string): Placement | undefined {
    return this.placeUnscored(path, { language, skip: 'other-extension' })
  }

  /**
   * How to measure a file that only its name keeps from the paper's ruler. Undefined if it is left out for another reason,
   * or would be with a usual extension, as `dist/cli` is.
   */
  placeForReview(script: Placement): Placement | undefined {
    if (script.skip !== 'other-extension') return undefined
    const usualPath = usualPathOf(script.path, script.language)
    const dialect = dialectOf(usualPath)
    const isForeign = this.skipByContent(script.path, provenanceByPath(usualPath))
    return dialect && !isForeign ? { ...placeOfFile(script), dialect } : undefined
  }

  /** Its name is another of a scored language, or leaves that to its first line. */
  mayBeScript = (path: string): boolean =>
    (this.place(path) ?? this.placePossibleScript(path))?.skip === 'other-extension'

  /** By the paper's ruler, whose files choose the samples. */
  isSource = (path: string): boolean => {
    const placement = this.place(path)
    return placement !== undefined && !placement.skip
  }

  /** Why a file whose path passed is skipped after all. */
  skipByContent(path: string, byContent: Provenance[]): Provenance | undefined {
    if (byContent.includes('other-format')) return 'other-format'
    return this.settings.allFiles ? undefined : firstNotOverruled(byContent, this.declared(path))
  }

  private judge(path: string): Placement | undefined {
    const dialect = dialectOf(path)
    if (!dialect) return this.placeUnscored(path, unscoredCodeAt(path))
    const { id } = dialect.language
    if (!this.takes(id)) return undefined
    const isTest = TEST_FOLDER.test(path) || isTestIn(dialect.language, path)
    const [role, skip] = [this.roleAt(path, id), this.skipByPath(path)]
    return skip ? { path, language: id, isTest, role, skip } : { path, language: id, isTest, role, dialect }
  }

  private placeUnscored(path: string, code: UnscoredCode | undefined): Placement | undefined {
    if (!code || !this.takes(code.language)) return undefined
    return {
      path,
      isTest: TEST_FOLDER.test(path),
      role: this.roleAt(path, code.language),
      language: code.language,
      skip: this.skipByPath(path) ?? code.skip,
    }
  }

  /** Languages that we cannot score are always listed, so that their share is never hidden. */
  private takes(language: string): boolean {
    const { languages } = this.settings
    return (
      languages.length === 0 || languages.includes(language) || !LANGUAGES.some(({ id }) => id === language)
    )
  }

  private skipByPath(path: string): SkipReason | undefined {
    if (isInEnvironment(path)) return 'environment'
    if (!this.isChosen(path)) return 'excluded'
    if (this.settings.allFiles) return undefined
    const declared = this.declared(path)
    const stated = (['vendored', 'generated'] as const).filter((kind) => declared[kind])
    return firstNotOverruled([...stated, ...provenanceByPath(path)], declared)
  }
}

/** A scan of `examples/shop` is about that shop, and a scan of `src` does not make `src/tools` the project's tooling. */
function guessRole(folder: string, path: string, language: string): Role {
  const role = roleOf({ path, language })
  return folder === '' || roleOf({ path: folder + path, language }) !== 'product' ? role : 'product'
}

const isInEnvironment = (path: string): boolean => ENVIRONMENT.test(path) || PLAIN_ENVIRONMENT.test(path)

const isTestIn = ({ testName, testFolder }: Language, path: string): boolean =>
  testName.test(fileNameOf(path)) || testFolder?.test(path) === true

function chooser(include: string[], exclude: string[]): PathTest {
  const isIncluded = anyGlob(include)
  const isExcluded = anyGlob(exclude)
  return (path) => (include.length === 0 || isIncluded(path)) && !isExcluded(path)
}

const firstNotOverruled = (kinds: Provenance[], declared: Declared): Provenance | undefined =>
  kinds.find((kind) => declared[kind === 'vendored' ? 'vendored' : 'generated'] !== false)
