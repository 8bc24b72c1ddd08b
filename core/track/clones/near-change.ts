import { groupBy } from '../../model/collections.ts'
import { differing, type ScoredFile } from '../../model/files.ts'

/** The shapes of the copies in files that two frames do not share, and of all that overlap those, however indirectly. */
export function shapesNearChange(before: ScoredFile[], after: ScoredFile[]): Set<number> {
  const { gone, came } = differing(before, after)
  const shapes = new Set(
    [...gone, ...came].flatMap(({ found }) => found?.copies.map(({ shape }) => shape) ?? []),
  )
  if (shapes.size === 0) return shapes
  const knotsByShape = groupBy(
    after.flatMap(knotsIn).flatMap((knot) => Array.from(knot, (shape) => ({ shape, knot }))),
    ({ shape }) => shape,
  )
  for (const shape of shapes)
    for (const { knot } of knotsByShape.get(shape) ?? []) for (const other of knot) shapes.add(other)
  return shapes
}

/** The shapes in each stretch of a file where copies of several overlap. */
function knotsIn({ found }: ScoredFile): Set<number>[] {
  const knots: Set<number>[] = []
  let reach = 0
  for (const { shape, startLine, endLine } of found?.copies ?? []) {
    if (startLine > reach) knots.push(new Set())
    knots.at(-1)?.add(shape)
    reach = Math.max(reach, endLine)
  }
  return knots.filter(({ size }) => size > 1)
}
