/** The base says what counts and when a trigger fires, so that a change cannot loosen its own gate. */
import type { Thresholds } from '../../../core/detectors/thresholds.ts'
import { CONFIG_FILE, parseConfig } from '../../../core/input/config.ts'
import { compareText } from '../../../core/model/collections.ts'
import { AppError, type Notice } from '../../../core/model/errors.ts'
import { fileNameOf } from '../../../core/model/paths.ts'
import { ATTRIBUTES_FILE } from '../../../core/select/attributes.ts'
import { Scope, type RepoPolicy } from '../../../core/select/scope.ts'
import type { Settings } from '../../../core/select/settings.ts'
import { readRepoPolicy } from '../../jobs/repo-policy.ts'
import { readCommit } from '../../sources/git/commit.ts'
import type { Repository } from '../../sources/git/objects.ts'
import { Trees } from '../../sources/git/tree.ts'

export interface GatePolicy {
  scope: Scope
  thresholds: Partial<Thresholds>
  configPath: string | null
  warnings: Notice[]
}

export const isPolicyFile = (path: string): boolean =>
  [CONFIG_FILE, ATTRIBUTES_FILE].includes(fileNameOf(path))

export function gatePolicy(base: Repository, settings: Settings): GatePolicy {
  const { objects, head } = base
  const { policy, mistake } = tryPolicy(base)
  const path = policy.config.folder + CONFIG_FILE
  const hasConfig = !mistake && new Trees(objects).find(readCommit(objects, head).tree, path) !== undefined
  const hint = "The check ran without the base's settings. Correct the file there."
  return {
    scope: new Scope(settings, policy),
    thresholds: policy.config.thresholds,
    configPath: hasConfig ? path : null,
    warnings: mistake ? [{ message: `The base's settings cannot be used. ${mistake}`, hint }] : [],
  }
}

/** Says so when a change edits the policy, since it is not judged by it but all later ones will be. */
export function policyChanges(before: Repository, after: Repository): Notice[] {
  const [old, now] = [tryPolicy(before), tryPolicy(after)]
  if (now.mistake && now.mistake !== old.mistake)
    return [
      {
        message: `This change breaks the settings. ${now.mistake}`,
        hint: 'Correct the file before it is merged.',
      },
    ]
  const parts: [string, (policy: RepoPolicy) => unknown][] = [
    [CONFIG_FILE, ({ config }) => config],
    [`linguist attributes in ${ATTRIBUTES_FILE}`, linguistLines],
  ]
  return parts
    .filter(([, partOf]) => JSON.stringify(partOf(old.policy)) !== JSON.stringify(partOf(now.policy)))
    .map(([name]) => ({
      message: `This change edits the ${name}, but was checked by the base's.`,
      hint: 'Review that edit: once merged, it decides what later checks count.',
    }))
}

const linguistLines = ({ attributes }: RepoPolicy): string[] =>
  attributes
    .toSorted((a, b) => compareText(a.folder, b.folder))
    .flatMap(({ folder, text }) =>
      text.split('\n').flatMap((line) => (line.includes('linguist-') ? folder + line : [])),
    )

/** A mistake must not stop the check, or the change that corrects it could never pass. */
function tryPolicy(repository: Repository): { policy: RepoPolicy; mistake?: string } {
  try {
    return { policy: readRepoPolicy(repository) }
  } catch (error) {
    if (!(error instanceof AppError) || error.code !== 'bad-config') throw error
    const config = { ...parseConfig('', CONFIG_FILE), folder: '' }
    return { policy: { folder: repository.folder, attributes: [], config }, mistake: error.message }
  }
}
