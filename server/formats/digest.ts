/** Digests for a terminal, a chat message or a program. */
import type { Cause } from '../../core/analysis/causes/cause.ts'
import { NEWS_STATUSES } from '../../core/analysis/digest/digest.ts'
import { recordOf } from '../../core/model/collections.ts'
import type { Failure } from '../../core/model/errors.ts'
import { capitalised, formatCount, isoTime, plural, shortCommit } from '../../core/model/format.ts'
import { commitUrl } from '../../core/model/links.ts'
import { printable } from '../../core/model/printable.ts'
import type { ShownDigest } from '../../core/text/digest.ts'
import { whereOf } from '../../core/text/judgement.ts'
import { escapeMarkdown, inlineCode } from '../../core/text/markdown.ts'
import type { RepoDigest } from '../app/digest.ts'
import { movementsRecord } from './export.ts'
import { recordsOf, tabulate } from './list.ts'
import { PRIORITY_COLUMNS } from './scan-lists.ts'

type Shown = ShownDigest<RepoDigest>

export interface Digests {
  since: string
  /** The worst first. */
  digests: Shown[]
  failures: Failure[]
}

interface Style {
  text: (text: string) => string
  name: (text: string) => string
  code: (text: string) => string
  commit: (cause: Cause, digest: Shown) => string
  bullet: string
}

const TERMINAL: Style = {
  text: printable,
  name: printable,
  code: printable,
  commit: ({ commit, subject }) => `${shortCommit(commit)} ${printable(subject)}`,
  bullet: '  ',
}

const MARKDOWN: Style = {
  text: escapeMarkdown,
  name: (text) => `**${escapeMarkdown(text)}**`,
  code: inlineCode,
  commit: ({ commit }, { site }) =>
    site ? `[${shortCommit(commit)}](${commitUrl(site, commit)})` : shortCommit(commit),
  bullet: '- ',
}

const MOST_IN_A_TERMINAL = 10
const MOST_IN_A_MESSAGE = 3
/** What one block of a Slack message holds. */
const MESSAGE_CHARACTERS = 3000

const titleOf = (since: string): string => `Slopeline digest, since ${since}`

function headOf(digest: Shown, { digests }: Digests, style: Style): string {
  const hasTwin = digests.some((other) => other !== digest && other.name === digest.name)
  const name = hasTwin ? `${digest.source} (${digest.refName})` : digest.name
  return `${style.name(name)}: ${style.text(`${digest.headline} ${digest.summary}`)}`
}

function detailsOf(digest: Shown, most: number, style: Style): string[] {
  const { items, next } = digest
  const news = NEWS_STATUSES.flatMap((wanted) => {
    const all = items.filter(({ status }) => status === wanted)
    const lines = all.slice(0, most).map(({ location, message, cause }) => {
      const commit = cause ? ` (${style.commit(cause, digest)})` : ''
      return `${capitalised(wanted)}: ${style.code(whereOf(location))} ${style.text(message)}${commit}`
    })
    return all.length > most ? [...lines, `And ${formatCount(all.length - most)} more ${wanted}.`] : lines
  })
  const fix =
    next &&
    `Fix next: ${style.code(whereOf(next.places[0]))} ${style.text(`${next.title}. ${next.nextStep}`)}`
  return [...news, ...(fix ? [fix] : [])].map((line) => style.bullet + line)
}

function toTerminal(all: Digests): string {
  const blocks = all.digests.map((digest) =>
    [
      headOf(digest, all, TERMINAL),
      ...detailsOf(digest, MOST_IN_A_TERMINAL, TERMINAL),
      ...(digest.isQuiet ? [] : ['']),
    ].join('\n'),
  )
  return `${blocks.join('\n').trimEnd()}\n`
}

/** Every repository gets its line first. What room is left goes to the details of the worst. */
function toMarkdown(all: Digests): string {
  const failed = all.failures.map(
    ({ source, message }) => `${MARKDOWN.name(source)}: Not read. ${escapeMarkdown(message)}`,
  )
  const heads = [...failed, ...all.digests.map((digest) => headOf(digest, all, MARKDOWN))]
  const title = MARKDOWN.name(titleOf(all.since))
  const restOf = (count: number): string =>
    `And ${plural(count, 'more repository', 'more repositories')}, none of them worse.`
  let room = MESSAGE_CHARACTERS - title.length - restOf(heads.length).length - 4
  const take = (text: string): boolean => {
    const fits = text.length + 2 <= room
    if (fits) room -= text.length + 2
    return fits
  }
  const firstLeftOut = heads.findIndex((head) => !take(head))
  const kept = firstLeftOut === -1 ? heads : heads.slice(0, firstLeftOut)
  const blocks = kept.slice(failed.length).map((head, position) => {
    const tellings = [MOST_IN_A_MESSAGE, 1].map((most) =>
      detailsOf(all.digests[position] as Shown, most, MARKDOWN).join('\n'),
    )
    return [head, tellings.find(take)].filter(Boolean).join('\n')
  })
  const rest = kept.length < heads.length ? [restOf(heads.length - kept.length)] : []
  return `${[title, ...blocks, ...kept.slice(0, failed.length), ...rest].join('\n\n')}\n`
}

const causeRecord = (cause: Cause | null): object => ({
  caused_by: cause?.commit ?? null,
  caused_at: cause && isoTime(cause.committedAtMs),
  subject: cause?.subject ?? null,
})

const recordOfDigest = (digest: Shown): object => ({
  source: digest.source,
  ref: digest.refName,
  ruler: digest.ruler,
  from_commit: digest.from,
  to_commit: digest.to,
  commits: digest.commits,
  quiet: digest.isQuiet,
  summary: `${digest.headline} ${digest.summary}`,
  lines: digest.lines,
  ...movementsRecord(digest.movements),
  ...recordOf(NEWS_STATUSES, (wanted) =>
    digest.items
      .filter(({ status }) => status === wanted)
      .map(({ id, kind, name, location: { path, startLine, endLine }, message, cause }) => ({
        id,
        kind,
        path,
        name,
        start_line: startLine,
        end_line: endLine,
        message,
        ...causeRecord(cause),
      })),
  ),
  new_advice: digest.newAdvice,
  resolved_advice: digest.resolvedAdvice,
  next: digest.next && recordsOf(tabulate([digest.next], PRIORITY_COLUMNS))[0],
  warnings: digest.warnings,
})

export const DIGEST_FORMATS = {
  table: toTerminal,
  markdown: toMarkdown,
  json: ({ since, digests, failures }: Digests): string =>
    `${JSON.stringify({ since, digests: digests.map(recordOfDigest), failures }, null, 2)}\n`,
}
