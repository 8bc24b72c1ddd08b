/** Tracks in the small form that is stored, and that movers and the review queue are read from. */
import { isHighComplexity, massOf, type Complexity } from '../model/counts.ts'
import { placeOfFile, type Place } from '../model/files.ts'
import type { Span } from '../model/span.ts'
import type { PlacedFunction } from './pair-functions.ts'
import type { Track } from './tracks.ts'

export interface FunctionState extends Place, Span, Complexity {
  name: string
}

/** A function's state from each of these frames on; null while it does not exist. */
export type FunctionHistory = { index: number; state: FunctionState | null }[]

/** This many of the heaviest are kept, and all that were ever complex. The others never reach a list. */
const HEAVIEST_KEPT = 1000

export function historiesOf(tracks: Track<PlacedFunction>[]): FunctionHistory[] {
  const versionsOf = ({ readings }: Track<PlacedFunction>): PlacedFunction[] =>
    readings.flatMap(({ version }) => version ?? [])
  return tracks
    .map((track) => ({ track, peakMass: Math.max(...versionsOf(track).map(massOf)) }))
    .sort((a, b) => b.peakMass - a.peakMass)
    .filter(({ track }, rank) => rank < HEAVIEST_KEPT || versionsOf(track).some(isHighComplexity))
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
