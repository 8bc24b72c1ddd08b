/** SARIF 2.1.0. It holds only what is new, since a reader such as GitHub shows every result as a problem. */
import type { Log, ReportingDescriptor, Result, Location as SarifLocation } from 'sarif'
import type { FailKind } from '../../../core/analysis/check/triggers.ts'
import { DETECTORS } from '../../../core/detectors/index.ts'
import { groupBy } from '../../../core/model/collections.ts'
import { printable } from '../../../core/model/printable.ts'
import type { Location } from '../../../core/model/span.ts'
import manifest from '../../../package.json' with { type: 'json' }
import type { Check } from '../../app/check/check.ts'
import { describeRule } from '../../app/rules.ts'
import { adviceItem, triggerItem, type Item } from './items.ts'
import { basisOf, headlineOf } from './words.ts'

interface Entry {
  kind: FailKind
  fails: boolean
  rule: ReportingDescriptor
  item: Item
  location: Location | null
  related: Location[]
  addedLine: number | null
}

const HOW_TO_ACCEPT =
  'Each result gives a next step. To keep the code as it is, put its id under "accepted" in slopeline.json.'

export function toSarif(check: Check): Log {
  const entries = entriesOf(check)
  const rules = Array.from(groupBy(entries, ({ rule }) => rule.id).values(), ([{ rule }]) => rule)
  const notes = [
    { level: 'note' as const, message: messageFrom([headlineOf(check), basisOf(check)]) },
    ...check.warnings.map(({ message, hint }) => ({
      level: 'warning' as const,
      message: messageFrom([message, hint]),
    })),
  ]
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Slopeline', version: manifest.version, rules } },
        invocations: [{ executionSuccessful: true, toolExecutionNotifications: notes }],
        results: entries.map((entry) => resultOf(entry, check)),
      },
    ],
  }
}

/** Square brackets would start a link, and a backslash before one would undo its escape. */
const messageFrom = (sentences: string[]): { text: string } => ({
  text: printable(sentences.join(' ')).replace(/\\(?=\\*[[\]])|[[\]]/g, '\\$&'),
})

const entriesOf = ({ triggers, advice, failed }: Check): Entry[] => [
  ...triggers
    .filter(({ status }) => status === 'new')
    .map((trigger) => ({
      ...trigger,
      rule: {
        id: trigger.kind,
        shortDescription: { text: DETECTORS[trigger.kind].title },
        fullDescription: { text: DETECTORS[trigger.kind].about },
        help: { text: `${DETECTORS[trigger.kind].about} ${HOW_TO_ACCEPT}` },
      },
      item: triggerItem(trigger),
    })),
  ...advice.map((hit) => {
    const { why = hit.rule, better = why } = describeRule(hit.language, hit.rule) ?? {}
    // Two languages can have a rule of one name.
    const id = `${hit.language}/${hit.rule}`
    const rule = {
      id,
      shortDescription: { text: hit.rule },
      fullDescription: { text: why },
      help: { text: better },
    }
    return {
      kind: 'advice' as const,
      fails: failed.includes('advice'),
      rule,
      item: adviceItem(hit),
      location: hit,
      related: hit.twin ? [hit.twin] : [],
      addedLine: hit.addedLine,
    }
  }),
]

/** GitHub shows a result on a pull request only if its lines are in the diff. */
const anchored = (location: Location, addedLine: number | null): Location =>
  addedLine === null || addedLine === location.startLine
    ? location
    : { ...location, startLine: addedLine, endLine: addedLine }

function resultOf(
  { kind, fails, rule, item, location, related, addedLine }: Entry,
  { folder, changedPaths: [firstPath = ''] }: Check,
): Result {
  const locate = ({ path, startLine, endLine }: Location): SarifLocation => ({
    physicalLocation: {
      artifactLocation: {
        uri: (folder + path).split('/').map(encodeURIComponent).join('/'),
        uriBaseId: '%SRCROOT%',
      },
      region: { startLine, endLine },
    },
  })
  const mildLevel = kind === 'advice' ? 'note' : 'warning'
  return {
    ruleId: rule.id,
    level: fails ? 'error' : mildLevel,
    message: messageFrom(item.sentences),
    // GitHub refuses a result with no place, so one on the totals goes to the top of a changed file.
    locations: [
      locate(location ? anchored(location, addedLine) : { path: firstPath, startLine: 1, endLine: 1 }),
    ],
    ...(related.length > 0 && { relatedLocations: related.map((other, id) => ({ id, ...locate(other) })) }),
  }
}
