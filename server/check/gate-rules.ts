/** The base says what counts and when a trigger fires, so that a change cannot loosen its own gate. */
import type { Thresholds } from '../../core/changes/thresholds.ts'
import type { Notice } from '../../core/check/judge.ts'
import { compareText } from '../../core/collections.ts'
import { AppError } from '../../core/errors.ts'
import { fileNameOf } from '../../core/paths.ts'
import { ATTRIBUTES_FILE } from '../../core/scope/attributes.ts'
import { CONFIG_FILE, parseConfig } from '../../core/scope/config.ts'
import { Scope, type RepoRules } from '../../core/scope/scope.ts'
import type { Settings } from '../../core/scope/settings.ts'
import { readCommit } from '../git/commit.ts'
import type { Repository } from '../git/objects.ts'
import { Trees } from '../git/tree.ts'
import { readRepoRules } from '../scan/repo-rules.ts'

export interface GateRules {
  scope: Scope
  thresholds: Partial<Thresholds>
  configPath: string | null
  warnings: Notice[]
}

export const isRuleFile = (path: string): boolean => [CONFIG_FILE, ATTRIBUTES_FILE].includes(fileNameOf(path))

export function gateRules(base: Repository, settings: Settings): GateRules {
  const { objects, head } = base
  const { rules, mistake } = tryRules(base)
  const path = rules.config.folder + CONFIG_FILE
  const hasConfig = !mistake && new Trees(objects).find(readCommit(objects, head).tree, path) !== undefined
  const hint = "The check ran without the base's settings. Correct the file there."
  return {
    scope: new Scope(settings, rules),
    thresholds: rules.config.thresholds,
    configPath: hasConfig ? path : null,
    warnings: mistake ? [{ message: `The base's settings cannot be used. ${mistake}`, hint }] : [],
  }
}

/** Says so when a change edits the rules, since it is not judged by them but all later ones will be. */
export function ruleChanges(before: Repository, after: Repository): Notice[] {
  const [old, now] = [tryRules(before), tryRules(after)]
  if (now.mistake && now.mistake !== old.mistake)
    return [
      {
        message: `This change breaks the settings. ${now.mistake}`,
        hint: 'Correct the file before it is merged.',
      },
    ]
  const parts: [string, (rules: RepoRules) => unknown][] = [
    [CONFIG_FILE, ({ config }) => config],
    [`linguist attributes in ${ATTRIBUTES_FILE}`, linguistLines],
  ]
  return parts
    .filter(([, partOf]) => JSON.stringify(partOf(old.rules)) !== JSON.stringify(partOf(now.rules)))
    .map(([name]) => ({
      message: `This change edits the ${name}, but was checked by the base's.`,
      hint: 'Review that edit: once merged, it decides what later checks count.',
    }))
}

const linguistLines = ({ attributes }: RepoRules): string[] =>
  attributes
    .toSorted((a, b) => compareText(a.folder, b.folder))
    .flatMap(({ folder, text }) =>
      text.split('\n').flatMap((line) => (line.includes('linguist-') ? folder + line : [])),
    )

/** A mistake must not stop the check, or the change that corrects it could never pass. */
function tryRules(repository: Repository): { rules: RepoRules; mistake?: string } {
  try {
    return { rules: readRepoRules(repository) }
  } catch (error) {
    if (!(error instanceof AppError) || error.code !== 'bad-config') throw error
    const config = { ...parseConfig('', CONFIG_FILE), folder: '' }
    return { rules: { folder: repository.folder, attributes: [], config }, mistake: error.message }
  }
}
