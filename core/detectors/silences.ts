/** The ways in which a team says no to a finding: a comment, or `slopeline.json`. Neither moves a score. */
import { closest, distance } from 'fastest-levenshtein'
import { LANGUAGES } from '../facts/languages/index.ts'
import type { Directive } from '../facts/measure/directives.ts'
import { unique } from '../model/collections.ts'
import { overlaps, type Span } from '../model/span.ts'
import { anyGlob } from '../select/globs.ts'
import type { RepoConfig } from '../select/settings.ts'
import { ALERT_KINDS } from './index.ts'

/** These fire together on the same code, so a no to one is a no to the other. */
const TWIN_KINDS: Partial<Record<string, string>> = {
  'new-copy': 'third-copy',
  'third-copy': 'new-copy',
  worse: 'runaway-function',
  'runaway-function': 'worse',
}

const RULE_IDS = unique(
  LANGUAGES.flatMap(({ rules }) => Object.values(rules).flatMap((book) => book.map(({ id }) => id))),
)
const NAMES = [...ALERT_KINDS, 'advice', ...RULE_IDS]

/** Whether a name in a comment or a setting stands for this kind or rule. */
export const covers = (name: string, finding: string): boolean =>
  name === finding || name === TWIN_KINDS[finding] || (name === 'advice' && RULE_IDS.includes(finding))

export const isKnownName = (name: string): boolean => NAMES.includes(name)

/** The kind or rule that a misspelt name most likely means. */
export function likelyName(name: string): string | undefined {
  const nearest = closest(name.toLowerCase(), NAMES)
  return distance(name.toLowerCase(), nearest) <= nearest.length / 3 ? nearest : undefined
}

/** One without a reason silences nothing. */
export const directiveOn = (
  directives: Directive[] | undefined,
  finding: string,
  span: Span,
): Directive | undefined =>
  directives?.find(
    (directive) =>
      directive.reason !== '' &&
      overlaps(directive, span) &&
      directive.names.some((name) => covers(name, finding)),
  )

/** Gives the reason for which `slopeline.json` silences a finding. One about all the code has no path. */
export type ConfigSilencer = (finding: string, path: string | undefined, ids?: string[]) => string | undefined

/** `prefix` leads from the folder of the file to the scanned one. */
export function silencerOf(
  { off = {}, accepted = {} }: Pick<RepoConfig, 'off' | 'accepted'>,
  prefix = '',
): ConfigSilencer {
  const rules = Object.entries(off).map(([name, globs]) => ({ name, globs, isOff: anyGlob(globs) }))
  const reasons = new Map(Object.entries(accepted))
  return (finding, path, ids = []) => {
    const rule = rules.find(
      ({ name, globs, isOff }) =>
        covers(name, finding) && (path === undefined ? globs.includes('**') : isOff(prefix + path)),
    )
    return (
      ids.map((id) => reasons.get(id)).find(Boolean) ??
      (rule && `${rule.name} is off here in slopeline.json.`)
    )
  }
}
