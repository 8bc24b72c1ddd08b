/** The base says what counts and when a trigger fires, so that a change cannot loosen its own gate. */
import { CONFIG_FILE, parseConfig } from '../../../core/input/config.ts'
import { AppError, type Notice } from '../../../core/model/errors.ts'
import { ATTRIBUTES_FILE, linguistRules } from '../../../core/select/attributes.ts'
import { Scope, type RepoPolicy } from '../../../core/select/scope.ts'
import type { Settings } from '../../../core/select/settings.ts'
import { readRepoPolicy } from '../../jobs/repo-policy.ts'
import type { Change } from '../../sources/git/change.ts'
import type { FileSource, Revision } from '../../sources/history.ts'

export interface GatePolicy {
  ofRepo: RepoPolicy
  scope: Scope
  thresholds: Settings['thresholds']
  configPath: string | null
  warnings: Notice[]
}

export function readGatePolicy(source: FileSource, base: Revision, settings: Settings): GatePolicy {
  const { policy, mistake } = tryPolicy(source, base)
  const path = policy.config.folder + CONFIG_FILE
  const hasConfig = !mistake && base.find(path) !== undefined
  const hint = "The check ran without the base's settings. Correct the file there."
  return {
    ofRepo: policy,
    scope: new Scope(settings, policy),
    thresholds: policy.config.thresholds,
    configPath: hasConfig ? path : null,
    warnings: mistake ? [{ message: `The base's settings cannot be used. ${mistake}`, hint }] : [],
  }
}

/** Says so when a change edits the policy, since it is not judged by it but all later ones will be. */
export function policyChanges(change: Change): Notice[] {
  const [before, after] = change.revisions()
  const [old, now] = [tryPolicy(change, before), tryPolicy(change, after)]
  if (now.mistake && now.mistake !== old.mistake)
    return [
      {
        message: `This change breaks the settings. ${now.mistake}`,
        hint: 'Correct the file before it is merged.',
      },
    ]
  const parts: [string, (policy: RepoPolicy) => unknown][] = [
    [CONFIG_FILE, ({ config }) => config],
    [`linguist attributes in ${ATTRIBUTES_FILE}`, ({ attributes }) => linguistRules(attributes)],
  ]
  return parts
    .filter(([, partOf]) => JSON.stringify(partOf(old.policy)) !== JSON.stringify(partOf(now.policy)))
    .map(([name]) => ({
      message: `This change edits the ${name}, but was checked by the base's.`,
      hint: 'Review that edit: once merged, it decides what later checks count.',
    }))
}

export function newRefusals(change: Change): string[] {
  const [before = [], after = []] = change.revisions().map((revision) => {
    const { off = {}, accepted = {} } = tryPolicy(change, revision).policy.config
    return [
      ...Object.entries(off).flatMap(([name, globs]) => globs.map((glob) => `${name} is off for ${glob}.`)),
      ...Object.entries(accepted).map(([id, reason]) => `Alert ${id} is accepted: ${reason}`),
    ]
  })
  return after.filter((entry) => !before.includes(entry))
}

/** A mistake must not stop the check, or the change that corrects it could never pass. */
function tryPolicy(source: FileSource, revision: Revision): { policy: RepoPolicy; mistake?: string } {
  try {
    return { policy: readRepoPolicy(source, revision) }
  } catch (error) {
    if (!(error instanceof AppError) || error.code !== 'bad-config') throw error
    const config = { ...parseConfig('', CONFIG_FILE), folder: '' }
    return { policy: { folder: source.folder, attributes: [], config }, mistake: error.message }
  }
}
