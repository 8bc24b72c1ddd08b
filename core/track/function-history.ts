/** Tracks in the small form that is stored, and that movers and the review queue are read from. */
import { isHighComplexity, massOf, type Complexity } from '../model/counts.ts'
import { placeOfFile, type Place } from '../model/files.ts'
import type { Span } from '../model/span.ts'
import type { PlacedFunction } from './pair-functions.ts'
import type { Reading, Track } from './tracks.ts'

export interface FunctionState extends Place, Span, Complexity {
  name: string
}

/** A function's state from each of these frames on; null while it does not exist. */
export type FunctionHistory = { index: number; state: FunctionState | null }[]

/** This many of the heaviest are kept, and all that were ever complex. The others never reach a list. */
const HEAVIEST_KEPT = 1000

export function historiesOf(tracks: Track<PlacedFunction>[]): FunctionHistory[] {
  const heavier = (mass: number, { version }: Reading<PlacedFunction>): number =>
    version ? Math.max(mass, massOf(version)) : mass
  const isComplex = ({ version }: Reading<PlacedFunction>): boolean =>
    version !== undefined && isHighComplexity(version)
  return tracks
    .map((track) => ({ track, peakMass: track.readings.reduce(heavier, -Infinity) }))
    .sort((a, b) => b.peakMass - a.peakMass)
    .filter(({ track }, rank) => rank < HEAVIEST_KEPT || track.readings.some(isComplex))
    .map(({ track }) =>
      track.readings.map(({ index, version }) => ({ index, state: version ? stateOf(version) : null })),
    )
}

export const stateAt = (history: FunctionHistory, index: number): FunctionState | null =>
  history.findLast((reading) => reading.index <= index)?.state ?? null

const stateOf = ({
  file,
  name,
  startLine,
  endLine,
  cc,
  size,
  cognitive,
  flat,
}: PlacedFunction): FunctionState => ({
  ...placeOfFile(file),
  name,
  startLine,
  endLine,
  cc,
  size,
  cognitive,
  flat,
})
