import { fileNameOf } from '../languages/index.ts'
import type { ScoredFile } from '../trajectory/snapshot.ts'
import { Matching, type Pair } from './matching.ts'

const stemOf = (path: string): string => path.replace(/\.[^./]+$/, '')

/** Pairs the files of two commits: by path, by content, and then by a name that only they have. */
export const pairFiles = (before: ScoredFile[], after: ScoredFile[]): Pair<ScoredFile>[] =>
  new Matching(before, after)
    .byKey(({ path }) => path)
    .byKey(({ blob }) => blob)
    .byUniqueKey(({ path }) => stemOf(path))
    .byUniqueKey(({ path }) => stemOf(path).split('/').slice(-2).join('/'))
    .byUniqueKey(({ path }) => fileNameOf(stemOf(path)))
    .pairs()
