/** A check's findings as a list for people and agents. */
import type { NewAdvice } from '../../../core/analysis/check/findings.ts'
import type { Trigger } from '../../../core/analysis/check/triggers.ts'
import { CONFIG_FILE } from '../../../core/input/config.ts'
import { groupBy } from '../../../core/model/collections.ts'
import { overlaps, type Location } from '../../../core/model/span.ts'
import {
  describeDirective,
  describeRefactoring,
  describeTwins,
  whereOf,
  type ShownTrigger,
} from '../../../core/text/judgement.ts'
import type { Check } from '../../app/check/check.ts'
import { describeRule } from '../../app/rules.ts'

export interface Item {
  /** Null for a trigger on the totals. */
  location: Location | null
  title: string
  sentences: string[]
  fails?: boolean
  alsoKinds?: string[]
  /** What tells it from others of its title in its file, wherever its lines move. */
  subject?: string
  /** Of a trigger: what `accepted` in slopeline.json takes. */
  id?: string
  /** A rule's own words are Markdown. Others may hold names from the repository. */
  isMarkdown?: true
  /** Where else repeated code stands. */
  twin?: Location | undefined
}

export interface Section {
  heading: string
  items: Item[]
}

/** What someone should act on, or at least know of. */
export const newsOf = (check: Check): Section[] => [
  { heading: 'New triggers', items: newTriggers(check) },
  { heading: 'New advice', items: check.advice.map(adviceItem) },
  { heading: 'Notices', items: noticesOf(check) },
]

/** The lists that have something in them, the most pressing first. */
export function sectionsOf(check: Check): Section[] {
  const news = check.triggers.filter(({ status }) => status === 'new')
  const withStatus = (wanted: Trigger['status']): Item[] =>
    check.triggers
      .filter((trigger) => trigger.status === wanted && trigger.silencedBy !== 'comment')
      .filter((trigger) => wanted !== 'worse' || !news.some((other) => isSameWork(trigger, other)))
      .map(triggerItem)
  return [
    ...newsOf(check),
    { heading: 'Newly silenced', items: silencedBy(check) },
    { heading: 'Older triggers made worse', items: withStatus('worse') },
    { heading: 'Resolved triggers', items: withStatus('resolved') },
    { heading: 'Dismissed triggers', items: withStatus('dismissed') },
  ].filter(({ items }) => items.length > 0)
}

const FAMILIES = [
  ['new-copy', 'third-copy', 'clone-jump'],
  ['worse', 'runaway-function', 'complexity-crossing'],
]

const isSameWork = (a: ShownTrigger, b: ShownTrigger): boolean =>
  FAMILIES.some((kinds) => kinds.includes(a.kind) && kinds.includes(b.kind)) &&
  a.location?.path === b.location?.path &&
  (a.kind === 'clone-jump' ||
    (a.location !== null && b.location !== null && overlaps(a.location, b.location)))

/** Those that fail come first. One that says again what `new-copy` or `worse` says is only named beside it. */
function newTriggers({ triggers }: Check): Item[] {
  const news = triggers
    .filter(({ status }) => status === 'new')
    .sort((a, b) => Number(b.fails) - Number(a.fails))
  const leaders = news.filter(({ kind }) => kind === 'new-copy' || kind === 'worse')
  const leaderOf = (trigger: ShownTrigger): ShownTrigger =>
    leaders.includes(trigger) || trigger.kind === 'complexity-crossing'
      ? trigger
      : (leaders.find((leader) => isSameWork(trigger, leader)) ?? trigger)
  return Array.from(groupBy(news, leaderOf), ([leader, group]) => ({
    ...triggerItem(leader),
    fails: group.some(({ fails }) => fails),
    alsoKinds: group.filter((other) => other !== leader).map(({ kind }) => kind),
  }))
}

/** These never fail a check. */
export const noticesOf = ({ refactorings, twins, directives }: Check): Item[] => [
  ...refactorings
    .filter(({ outcome }) => outcome !== 'gain')
    .map((one) => ({
      location: one.pieces[0] ?? null,
      title: 'tangle-moved',
      sentences: [describeRefactoring(one)],
    })),
  ...twins.map((one) => ({
    location: one.edited,
    title: 'twin-left-behind',
    subject: one.edited.name,
    sentences: [describeTwins(one)],
  })),
  ...directives
    .filter(({ state }) => state !== 'silences')
    .map((one) => ({ location: one, title: 'faulty-ignore', sentences: [describeDirective(one)] })),
]

export const silencedBy = ({ directives, silencedAdvice, newRefusals }: Check): Item[] => [
  ...directives
    .filter(({ state }) => state === 'silences')
    .map((one) => ({ location: one, title: one.name, sentences: [describeDirective(one)] })),
  ...silencedAdvice.map((hit) => ({ location: hit, title: hit.rule, sentences: [hit.reason] })),
  ...newRefusals.map((entry) => ({
    location: null,
    title: CONFIG_FILE,
    sentences: [`Once this is merged: ${entry}`],
  })),
]

export function triggerItem({
  id,
  fails,
  name,
  kind,
  location,
  related,
  message,
  nextStep,
}: ShownTrigger): Item {
  const others = related.map(whereOf).filter((where) => !message.includes(where))
  const seeAlso = others.length > 0 ? [`See also ${others.join(', ')}.`] : []
  return {
    location,
    title: kind,
    fails,
    subject: name,
    sentences: nextStep ? [message, nextStep, ...seeAlso] : [message],
    ...(nextStep && { id }),
  }
}

export function adviceItem(
  hit: Location & Pick<NewAdvice, 'language' | 'rule' | 'twin'> & { code?: string },
): Item {
  const rule = describeRule(hit.language, hit.rule)
  return {
    location: hit,
    title: hit.rule,
    subject: hit.code,
    sentences: rule ? [rule.why, rule.better] : [],
    isMarkdown: true,
    twin: hit.twin,
  }
}

/** An item as lines of plain text. */
export const linesOf = ({ location, title, sentences, id, fails, twin, alsoKinds = [] }: Item): string[] => [
  `  ${[location && whereOf(location), [title, ...alsoKinds].join(', '), twin && `(also at ${whereOf(twin)})`, fails && 'FAILS', id && `(id ${id})`].filter(Boolean).join('  ')}`,
  ...sentences.map((sentence) => `    ${sentence}`),
]

/** An agent reads every word, so it gets no more than it can act on at once. */
const MOST_FOR_AN_AGENT = 12

/** The first few in full, with a rule's reason only once, and the rest by their places. */
export function briefly(items: Item[]): string[] {
  const shown = items.slice(0, MOST_FOR_AN_AGENT).map((item, position) => {
    const isRepeat = item.isMarkdown && items.findIndex(({ title }) => title === item.title) < position
    return isRepeat ? { ...item, sentences: [] } : item
  })
  const rest = items.length - shown.length
  return [
    ...shown.flatMap(linesOf),
    ...(rest > 0 ? [`  And ${rest} more, which \`slopeline check --worktree\` lists.`] : []),
  ]
}
