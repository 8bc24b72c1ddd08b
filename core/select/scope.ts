import { dialectOf, LANGUAGES, type Dialect } from '../facts/languages/index.ts'
import type { Language } from '../facts/languages/language.ts'
import { remembered } from '../model/collections.ts'
import type { Place, SkipReason } from '../model/files.ts'
import { extensionOf, fileNameOf } from '../model/paths.ts'
import { readAttributes, type Declared, type RepoFile } from './attributes.ts'
import { anyGlob, type PathTest } from './globs.ts'
import { otherLanguageOf } from './other-languages.ts'
import { provenanceByPath, type Provenance } from './provenance.ts'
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
const ENVIRONMENT = /(^|\/)(__pycache__|\.?venv|\.?virtualenv|\.git|node_modules|\.[tn]ox|[^/]*\.pyc)\//
const TEST_FOLDER = /(^|\/)(tests?|testing|testsuite|__tests__|__mocks__|e2e|cypress|[^/]+[-_]tests)\//

/** Decides which files are source. Paths are taken from the scanned folder. */
export class Scope {
  private readonly settings: Settings
  private readonly declared: (path: string) => Declared
  private readonly isChosen: PathTest
  private readonly placements = new Map<string, Placement | undefined>()

  constructor(settings: Settings, { folder, attributes, config }: RepoPolicy) {
    const declared = readAttributes(attributes)
    // The file's globs count from the folder that holds it. Includes in the settings replace its own.
    const fromConfig = folder.slice(config.folder.length)
    const bySettings = chooser(settings.include, settings.exclude)
    const byConfig = chooser(settings.include.length > 0 ? [] : config.include, config.exclude)
    this.settings = settings
    this.declared = (path) => declared(folder + path)
    this.isChosen = (path) => bySettings(path) && byConfig(fromConfig + path)
  }

  /** Undefined for a file that holds no code, or whose language was not asked for. */
  place(path: string): Placement | undefined {
    return remembered(this.placements, path, () => this.judge(path))
  }

  isSource = (path: string): boolean => {
    const placement = this.place(path)
    return placement !== undefined && !placement.skip
  }

  /** Why a file whose path passed is skipped after all. */
  skipByContent(path: string, byContent: Provenance[]): Provenance | undefined {
    return this.settings.allFiles ? undefined : firstNotOverruled(byContent, this.declared(path))
  }

  private judge(path: string): Placement | undefined {
    const dialect = dialectOf(path)
    const isInTests = TEST_FOLDER.test(path)
    if (!dialect) {
      const unscored = unscoredCode(path)
      if (!unscored || !this.takes(unscored.language)) return undefined
      return {
        path,
        isTest: isInTests,
        language: unscored.language,
        skip: this.skipByPath(path) ?? unscored.skip,
      }
    }
    const { id } = dialect.language
    if (!this.takes(id)) return undefined
    const place = { path, language: id, isTest: isInTests || isTestIn(dialect.language, path) }
    const skip = this.skipByPath(path)
    return skip ? { ...place, skip } : { ...place, dialect }
  }

  /** Languages that we cannot score are always listed, so that their share is never hidden. */
  private takes(language: string): boolean {
    const { languages } = this.settings
    return (
      languages.length === 0 || languages.includes(language) || !LANGUAGES.some(({ id }) => id === language)
    )
  }

  private skipByPath(path: string): SkipReason | undefined {
    if (ENVIRONMENT.test(path)) return 'environment'
    if (!this.isChosen(path)) return 'excluded'
    if (this.settings.allFiles) return undefined
    const declared = this.declared(path)
    const stated = (['vendored', 'generated'] as const).filter((kind) => declared[kind])
    return firstNotOverruled([...stated, ...provenanceByPath(path)], declared)
  }
}

const isTestIn = ({ testName, testFolder }: Language, path: string): boolean =>
  testName.test(fileNameOf(path)) || testFolder?.test(path) === true

function chooser(include: string[], exclude: string[]): PathTest {
  const isIncluded = anyGlob(include)
  const isExcluded = anyGlob(exclude)
  return (path) => (include.length === 0 || isIncluded(path)) && !isExcluded(path)
}

const firstNotOverruled = (kinds: Provenance[], declared: Declared): Provenance | undefined =>
  kinds.find((kind) => declared[kind === 'vendored' ? 'vendored' : 'generated'] !== false)

function unscoredCode(path: string): { language: string; skip: SkipReason } | undefined {
  const extension = extensionOf(path)
  if (extension === '.ipynb') return { language: 'Jupyter', skip: 'notebook' }
  const declaredIn = LANGUAGES.find(({ grammars }) => extension in grammars)
  if (declaredIn) return { language: declaredIn.id, skip: 'declarations' }
  const language = otherLanguageOf(extension)
  return language === undefined ? undefined : { language, skip: 'unsupported-language' }
}
