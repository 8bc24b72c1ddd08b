import type { Churn } from '../analysis/activity/activity.ts'
import type { Priority } from '../analysis/priorities/priority.ts'
import type { Block } from '../analysis/priorities/steps.ts'
import { firstFew, formatCount, isoDate, listOf, plural, shortCommit } from '../model/format.ts'
import { linesUrl, type Site } from '../model/links.ts'
import { lineCountOf } from '../model/span.ts'
import { whereOf } from './judgement.ts'
import { escapeMarkdown, inlineCode } from './markdown.ts'

export interface ShownPriority extends Omit<Priority, 'related' | 'blocks' | 'differences' | 'subjects'> {
  title: string
  why: string
  /** Empty until its commit has been found. */
  since: string
  nextStep: string
}

const MOST_NAMED = 3
const MOST_PLACES = 8
const OPENING_LENGTH = 44

export function showPriority(priority: Priority): ShownPriority {
  const {
    rank,
    id,
    kind,
    name,
    path,
    language,
    isTest,
    role,
    places,
    complexity,
    weight,
    churn,
    editsTogether,
    cause,
  } = priority
  const isFunction = kind === 'function'
  const [first, ...others] = places
  return {
    rank,
    id,
    kind,
    name,
    path,
    language,
    isTest,
    role,
    complexity,
    weight,
    churn,
    editsTogether,
    cause,
    places: [first, ...others.slice(0, MOST_PLACES - 1)],
    title: isFunction ? name : `${places.length} copies of ${name}`,
    why: [
      sizeOf(priority),
      churn && describeChurn(churn),
      !isFunction && driftOf(priority),
      relatedTo(priority),
    ]
      .filter(Boolean)
      .join(' '),
    since: cause
      ? `${isFunction ? 'Tangled' : 'Copied'} since ${shortCommit(cause.commit)} of ${isoDate(cause.committedAtMs)}: ${cause.subject}`
      : '',
    nextStep: isFunction ? describeBlocks(priority.blocks) : describeDifferences(priority),
  }
}

function sizeOf({ complexity, places: [first, ...others] }: Priority): string {
  if (!complexity)
    return `${plural(lineCountOf(first), 'line')}, again at ${firstFew(others.map(whereOf), MOST_NAMED)}.`
  return `CC ${complexity.cc} and cognitive complexity ${complexity.cognitive}, in ${plural(lineCountOf(first), 'line')}.`
}

const times = (count: number): string => ['', 'once', 'twice'][count] ?? `${formatCount(count)} times`

export function describeChurn({ edits, fixes, lastEditedAtMs }: Churn): string {
  if (lastEditedAtMs === null) return 'Not edited in the last year.'
  return `Edited ${times(edits)} in the last year${fixes > 0 ? `, ${times(fixes)} as a fix` : ''}, last on ${isoDate(lastEditedAtMs)}.`
}

function driftOf({ churn, editsTogether }: Priority): string {
  // The first edit of each may be the one that wrote it.
  const apart = (churn?.edits ?? 0) - editsTogether
  if (editsTogether > 0)
    return `${plural(editsTogether, 'edit')} had to be made in more than one copy${apart > 0 ? `, and ${formatCount(apart)} in one alone` : ''}.`
  return apart > 2 ? 'No edit reached more than one copy, so they are drifting apart.' : ''
}

function relatedTo({ related }: Priority): string {
  const functions = related.filter(({ kind }) => kind === 'function').length
  const copies = related.length - functions
  const parts = [
    functions > 0 && plural(functions, 'more tangled function'),
    copies > 0 && plural(copies, 'more repeated piece'),
  ]
  return related.length === 0
    ? ''
    : `The same work takes in ${listOf(parts.filter((part) => part !== false))}.`
}

export function describeBlocks(blocks: Block[]): string {
  const named = blocks.map(({ startLine, endLine, opening }) => {
    const quoted = opening.length > OPENING_LENGTH ? `${opening.slice(0, OPENING_LENGTH - 1)}…` : opening
    return `${startLine}–${endLine} (${quoted})`
  })
  return named.length > 0
    ? `Extract lines ${listOf(named)}.`
    : 'No one block holds its branches. Group its tests by what they decide, and give each group a function or a table.'
}

function describeDifferences({ differences, places: [first, second = first] }: Priority): string {
  if (differences.length === 0)
    return `Keep one, and call it: ${whereOf(second)} says the same, line for line.`
  const lines = firstFew(differences.map(String), MOST_NAMED + 2)
  return `Keep one, with what differs as its parameters. ${whereOf(second)} differs from it in ${plural(differences.length, 'place')}, at ${differences.length === 1 ? 'line' : 'lines'} ${lines}.`.replace(
    '….',
    '…',
  )
}

/** One piece of work, written so that a colleague or a coding agent can start on it with nothing else. */
export function priorityBrief(
  { title, places, why, since, nextStep }: ShownPriority,
  commit: string,
  site?: Site | null,
): string {
  const links = places.map((place) => {
    const label = inlineCode(`${place.path}:${place.startLine}-${place.endLine}`)
    return site ? `[${label}](${linesUrl(site, commit, place.path, place)})` : label
  })
  const facts = [
    `Code${commit && ` at ${shortCommit(commit)}`}: ${links.join(', ')}`,
    ...[why, since, `Next step: ${nextStep}`].filter(Boolean).map(escapeMarkdown),
  ]
  return `### ${escapeMarkdown(title)}\n\n${facts.map((fact) => `- ${fact}`).join('\n')}\n`
}

export const priorityLines = ({
  rank,
  title,
  places: [first],
  why,
  since,
  nextStep,
}: ShownPriority): string[] => [
  `${rank}. ${title}  ${whereOf(first)}`,
  ...[why, since, nextStep].filter(Boolean).map((sentence) => `   ${sentence}`),
]

export const NO_PRIORITIES =
  'Nothing to fix first: no tangled function or sizeable copy is in code that is being worked on.'
