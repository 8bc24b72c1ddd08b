import type { Counts } from '../model/counts.ts'
import type { ScoredFile } from '../model/files.ts'
import { fileNameOf } from '../model/paths.ts'
import { Matching, type Pair } from './matching.ts'

const stemOf = (path: string): string => path.replace(/\.[^./]+$/, '')

/** `basic`, `test_basic` and `_Basic` are one name. */
const plainNameOf = ({ path, isTest }: ScoredFile): string =>
  `${isTest} ${fileNameOf(stemOf(path))
    .toLowerCase()
    .replace(/^test_|[._](test|spec)$|[-_]/g, '')}`

/** A renamed file whose imports changed still has the same functions. */
const outlineOf = ({ counts: { functions, totalMass } }: ScoredFile): string | undefined =>
  functions > 1 ? `${functions} ${totalMass.toFixed(6)}` : undefined

/** Pairs the files of two commits: by path, by content, and then by a name or an outline that only they have. */
export const pairFiles = (before: ScoredFile[], after: ScoredFile[]): Pair<ScoredFile>[] =>
  new Matching(before, after)
    .byKey(({ path }) => path)
    .byKey(({ blob }) => blob)
    .byUniqueKey(({ path }) => stemOf(path))
    .byUniqueKey(({ path }) => stemOf(path).split('/').slice(-2).join('/'))
    .byUniqueKey(plainNameOf)
    .byUniqueKey(outlineOf)
    .pairs()

export const gainIn = ({ before, after }: Partial<Pair<ScoredFile>>, count: keyof Counts): number =>
  (after?.counts[count] ?? 0) - (before?.counts[count] ?? 0)

export const isEdit = ({ before, after }: Partial<Pair<ScoredFile>>): boolean =>
  before?.path !== after?.path || before?.blob !== after?.blob
