import type { Authorship } from '../../../core/analysis/agents/marks.ts'
import { corrupt, readObject, type ObjectReader } from './objects.ts'

export interface Commit extends Authorship {
  id: string
  tree: string
  parents: string[]
  /** A rebase keeps old author dates, so time is always the committer's. */
  committedAtMs: number
  subject: string
}

// The last second of the year 9999: later dates have no ISO 8601 form that spreadsheets read.
const MAX_SECONDS = 253_402_300_799

export const readCommit = (objects: ObjectReader, id: string): Commit =>
  parseCommit(id, readObject(objects, id, 'commit'))

/** Tolerates the broken author lines of real histories: only the tree is required. */
export function parseCommit(id: string, bytes: Buffer): Commit {
  const blankLine = bytes.indexOf('\n\n')
  const headerEnd = blankLine === -1 ? bytes.length : blankLine
  const headers = bytes.toString('latin1', 0, headerEnd).split('\n')
  const valuesOf = (key: string): string[] =>
    headers.filter((line) => line.startsWith(`${key} `)).map((line) => line.slice(key.length + 1))
  const [tree = ''] = valuesOf('tree')
  // To git, a parent line counts only in the run that follows the tree.
  const parentsEnd = [...headers, ''].findIndex((line, index) => index > 0 && !line.startsWith('parent '))
  const parents = valuesOf('parent').slice(0, parentsEnd - 1)
  if (![tree, ...parents].every((value) => value.length === id.length && /^[0-9a-f]+$/.test(value))) {
    throw corrupt(`commit ${id} has a bad tree or parent line`)
  }
  const [author = ''] = valuesOf('author')
  const message = textOf(bytes.subarray(headerEnd + 2), valuesOf('encoding')[0])
  return {
    id,
    tree,
    parents,
    committedAtMs: (secondsOf(valuesOf('committer')[0]) ?? secondsOf(author) ?? 0) * 1000,
    subject: subjectOf(message),
    author,
    message,
  }
}

function secondsOf(person = ''): number | undefined {
  const digits = /^\s*(\d+)/.exec(person.slice(person.lastIndexOf('>') + 1))?.[1]
  return digits === undefined ? undefined : Math.min(Number(digits), MAX_SECONDS)
}

/** A commit names its encoding when that is not UTF-8. Git accepts any name there, known or not. */
function textOf(message: Buffer, encoding: string | undefined): string {
  try {
    return new TextDecoder(encoding).decode(message).trim()
  } catch {
    return message.toString().trim()
  }
}

/** The first paragraph on one line, as `git log --format=%s` gives it. */
function subjectOf(message: string): string {
  const lines = message.split('\n').map((line) => line.trimEnd())
  return lines.slice(0, [...lines, ''].indexOf('')).join(' ')
}
