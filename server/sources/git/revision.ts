import { AppError } from '../../../core/model/errors.ts'
import { firstFew } from '../../../core/model/format.ts'
import { readCommit } from './commit.ts'
import { readObject, type ObjectReader } from './objects.ts'

/** What a user gave as `--ref`: a name or commit id, and any `~2` or `^` steps after it. */
export interface Revision {
  text: string
  name: string
  steps: string
}

const MAX_NAMES_SHOWN = 8
const MAX_TAG_DEPTH = 32

export function parseRevision(text: string): Revision {
  const [, name = text, steps = ''] = /^([^~^]+)((?:[~^]\d*)*)$/.exec(text) ?? []
  return { text, name: name === '@' ? 'HEAD' : name, steps }
}

/** The full names that a short one can stand for, in git's order. */
export const fullNamesOf = (name: string): string[] => [
  name,
  ...['refs', 'refs/tags', 'refs/heads', 'refs/remotes'].map((prefix) => `${prefix}/${name}`),
  `refs/remotes/${name}/HEAD`,
]

export const shortNameOf = (ref: string): string => ref.replace(/^refs\/(heads|tags|remotes)\//, '')

export const looksLikeId = (name: string): boolean => /^[0-9a-f]{4,64}$/i.test(name)

export const isFullId = (name: string, idBytes: number): boolean =>
  looksLikeId(name) && name.length === 2 * idBytes

/** The one commit whose id starts with these digits. */
export function commitByPrefix(objects: ObjectReader, name: string): string | undefined {
  if (!looksLikeId(name)) return undefined
  const commits = objects.idsStartingWith(name.toLowerCase()).filter((id) => peel(objects, id))
  if (commits.length < 2) return commits[0]
  throw new AppError('unknown-ref', `${commits.length} commits start with ${name}.`, {
    hint: 'Give more of the id.',
  })
}

/** The commit that a revision names, given the object that its name points to. */
export function follow(objects: ObjectReader, start: string, { text, steps }: Revision): string {
  if (!objects.find(start)) readObject(objects, start, 'commit', text)
  let commit = peel(objects, start)
  for (const [, sign, digits] of steps.matchAll(/([~^])(\d*)/g)) {
    const count = digits ? Number(digits) : 1
    commit =
      sign === '~'
        ? ancestor(objects, commit, count, 0)
        : ancestor(objects, commit, Math.min(count, 1), count - 1)
  }
  // Reading it shows whether the steps went past the cut of a shallow clone.
  if (commit) return readCommit(objects, commit).id
  throw new AppError('unknown-ref', `"${text}" does not lead to a commit.`, {
    hint: 'Give a branch, a tag or a commit id.',
  })
}

export function unknownRef(text: string, refs: string[]): AppError {
  const names = refs.filter((ref) => ref.startsWith('refs/heads/')).map(shortNameOf)
  const shown = firstFew(names, MAX_NAMES_SHOWN)
  return new AppError('unknown-ref', `There is no branch, tag or commit named "${text}".`, {
    hint:
      names.length > 0
        ? `Check the spelling, or choose a branch: ${shown}`
        : 'Leave the ref out to scan HEAD.',
  })
}

function ancestor(
  objects: ObjectReader,
  start: string | undefined,
  generations: number,
  parent: number,
): string | undefined {
  let commit = start
  for (let step = 0; commit && step < generations; step++)
    commit = readCommit(objects, commit).parents[parent]
  return commit
}

/** Follows annotated tags to a commit. */
function peel(objects: ObjectReader, start: string): string | undefined {
  let id: string | undefined = start
  for (let depth = 0; id && depth < MAX_TAG_DEPTH; depth++) {
    const object = objects.find(id)
    if (object?.type !== 'tag') return object?.type === 'commit' ? id : undefined
    id = /^object ([0-9a-f]+)/.exec(object.bytes.toString('latin1'))?.[1]
  }
  return undefined
}
