import { text } from 'node:stream/consumers'
import { groupBy } from '../../core/model/collections.ts'
import { printable } from '../../core/model/printable.ts'
import type { Check } from '../app/check/check.ts'
import { checkEdits } from '../app/check/edits.ts'
import { readHookEvent, untold } from '../app/hook.ts'
import { briefly, newsOf, type Item } from '../formats/check/items.ts'
import { databasePath } from '../system/paths.ts'
import { emit } from './console.ts'
import { filtersOf, type SharedFlags } from './options.ts'

export interface HookFlags extends SharedFlags {
  base?: string
}

const OPENING = 'Slopeline found this in your edits. Fix it now, unless it is meant. It will not be repeated.'

export async function hook(flags: HookFlags): Promise<void> {
  const { name, session, roots } = readHookEvent(await text(process.stdin))
  const items: Item[] = []
  for (const root of roots) {
    const check = await checkEdits(databasePath(flags.db), root, {
      base: flags.base,
      filters: filtersOf(flags),
    })
    items.push(...untold(session, root, keyed(check)))
  }
  if (items.length === 0) return
  const context = [OPENING, ...briefly(items)].map(printable).join('\n')
  // Cursor spells its events with a small first letter. Claude Code and Codex share the other form.
  const answer = /^[a-z]/.test(name)
    ? { additional_context: context }
    : { hookSpecificOutput: { hookEventName: name, additionalContext: context } }
  emit(`${JSON.stringify(answer)}\n`, undefined)
}

/** A key holds no line number, so that a finding is the same when code above it moves. */
function keyed(check: Check): Map<string, Item> {
  const items = newsOf(check).flatMap((section) => section.items)
  const alike = groupBy(items, ({ title, location, subject }) =>
    JSON.stringify([title, location?.path, subject]),
  )
  return new Map(
    [...alike].flatMap(([key, group]) => group.map((item, rank) => [`${key} ${rank}`, item] as const)),
  )
}
