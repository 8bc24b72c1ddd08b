/** The lines that a change wrote. What it only laid out anew, or moved, is not among them. */
import { groupBy } from '../model/collections.ts'
import { hunksOf } from '../model/diff.ts'
import type { ScoredFile } from '../model/files.ts'
import type { Location, Span } from '../model/span.ts'
import type { Pair } from './matching.ts'

export type LinesOf = (file: ScoredFile) => string[]

/** What a formatter may add, drop or swap. */
export const LAYOUT = /[\s,;'"()]+/g

/** A line with a word in it. One that only closes a block would match any other. */
interface Line {
  number: number
  text: string
}

interface FileEdit {
  /** On the later side. */
  path?: string | undefined
  /** From each of these earlier lines on, how far down the lines have moved. */
  shifts: [line: number, by: number][]
  /** All the lines of the later side, and those of them that are new at their place. */
  lines: Line[]
  added: Line[]
  /** Those of the earlier side that went, and those after which something came. */
  removed: Line[]
  followed: Line[]
}

const NO_EDIT: FileEdit = { shifts: [], lines: [], added: [], removed: [], followed: [] }

const within = (lines: Line[], { startLine, endLine }: Span): Line[] =>
  lines.filter(({ number }) => number >= startLine && number <= endLine)

export class Edits {
  private readonly byPath = { before: new Map<string, FileEdit>(), after: new Map<string, FileEdit>() }
  private readonly moved = new Set<Line>()
  private readonly all: FileEdit[]

  constructor(
    pairs: Pair<ScoredFile>[],
    readonly linesOf: LinesOf,
  ) {
    this.all = pairs.map(({ before, after }) => {
      const edit = {
        path: after?.path,
        ...compare(before ? linesOf(before) : [], after ? linesOf(after) : []),
      }
      if (before) this.byPath.before.set(before.path, edit)
      if (after) this.byPath.after.set(after.path, edit)
      return edit
    })
    const gone = groupBy(
      this.all.flatMap(({ removed }) => removed),
      ({ text }) => text,
    )
    for (const line of this.all.flatMap(({ added }) => added))
      if (gone.get(line.text)?.pop()) this.moved.add(line)
  }

  get isOnlyLayout(): boolean {
    return this.all.every(({ added, removed }) => added.length + removed.length === 0)
  }

  /** Moved lines are among these, as they are in a diff. */
  addedIn(place: Location): number[] {
    return within(this.after(place).added, place).map(({ number }) => number)
  }

  writtenIn(place: Location): number[] {
    return within(this.after(place).added, place).flatMap((line) => (this.moved.has(line) ? [] : line.number))
  }

  shareWritten(place: Location): number {
    return this.writtenIn(place).length / Math.max(within(this.after(place).lines, place).length, 1)
  }

  /** How many lines of a place on the earlier side were changed, or gained others after them. */
  changesTo(place: Location): number {
    const { removed, followed } = this.byPath.before.get(place.path) ?? NO_EDIT
    return within(removed, place).length + within(followed, { ...place, endLine: place.endLine - 1 }).length
  }

  /** Where a place on the earlier side now is. Undefined if its file is gone. */
  locate(place: Location): Location | undefined {
    const edit = this.byPath.before.get(place.path)
    if (!edit) return place
    const shifted = (line: number): number =>
      line + (edit.shifts.findLast(([from]) => from <= line)?.[1] ?? 0)
    return edit.path === undefined
      ? undefined
      : { path: edit.path, startLine: shifted(place.startLine), endLine: shifted(place.endLine) }
  }

  private after({ path }: Location): FileEdit {
    return this.byPath.after.get(path) ?? NO_EDIT
  }
}

const wordedLines = (lines: string[]): Line[] =>
  lines.flatMap((line, position) =>
    /[\p{L}\p{N}]/u.test(line) ? { number: position + 1, text: line.replace(LAYOUT, '') } : [],
  )

function compare(earlier: string[], later: string[]): FileEdit {
  const [old, lines] = [wordedLines(earlier), wordedLines(later)]
  const textsOf = (some: Line[]): string[] => some.map(({ text }) => text)
  const hunks = hunksOf(textsOf(old), textsOf(lines)).map(({ before, after }) => ({
    went: old.slice(before.from, before.to),
    came: lines.slice(after.from, after.to),
    previous: old[before.from - 1],
    next: [old[before.to]?.number ?? Infinity, lines[after.to]?.number ?? Infinity] as const,
  }))
  return {
    shifts: hunks.map(({ next: [was, is] }) => [was, is - was]),
    lines,
    added: hunks.flatMap(({ went, came }) => notAmong(came, went)),
    removed: hunks.flatMap(({ went, came }) => notAmong(went, came)),
    followed: hunks.flatMap(({ went, previous }) => (went.length === 0 && previous ? previous : [])),
  }
}

/** Brackets wander between lines when code is wrapped. */
const unbracketed = ({ text }: Line): string => text.replace(/[{}[\]]/g, '')

/** The lines whose text the others do not hold in the same order, however those are broken or joined. */
function notAmong(lines: Line[], others: Line[]): Line[] {
  const joined = others.map(unbracketed).join('')
  if (joined === lines.map(unbracketed).join('')) return []
  let from = 0
  return lines.filter((line) => {
    const text = unbracketed(line)
    const at = joined.slice(from, from + text.length + MAX_SKIPPED_CHARACTERS).indexOf(text)
    if (at >= 0) from += at + text.length
    return at < 0
  })
}

const MAX_SKIPPED_CHARACTERS = 2000
