/** A link as bare numbers, since a repository full of copies has hundreds of thousands. */
import type { Both, Side } from './align.ts'
import { SIDES, type IndexedFile, type Link } from './indexed-file.ts'

type SavedEnd = [file: number, from: number, to: number]
type SavedCopy = [side: Side, shape: number, startLine: number, endLine: number, normalLines: number]

export type SavedLink = [ends: Both<SavedEnd>, pairs: number[], copies: SavedCopy[]]

export const packLink = (
  { owners, ranges, pairs, copies }: Link,
  positionOf: (indexed: IndexedFile) => number,
): SavedLink => [
  SIDES.map((side) => [positionOf(owners[side]), ranges[side].from, ranges[side].to]) as Both<SavedEnd>,
  pairs,
  copies.map(({ side, copy }) => [side, copy.shape, copy.startLine, copy.endLine, copy.normalLines]),
]

export const unpackLink = ([ends, pairs, copies]: SavedLink, files: IndexedFile[]): Link => ({
  owners: ends.map(([file]) => files[file]) as Link['owners'],
  ranges: ends.map(([, from, to]) => ({ from, to })) as Link['ranges'],
  pairs,
  copies: copies.map(([side, shape, startLine, endLine, normalLines]) => ({
    side,
    copy: { shape, startLine, endLine, normalLines },
  })),
})
