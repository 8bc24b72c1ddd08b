import type { Pair } from './matching.ts'

/** A function or file as it stood from one frame until its next reading. */
export interface Reading<Version> {
  index: number
  /** Undefined while it does not exist. */
  version: Version | undefined
}

/** The life of one function or file. Its readings start at the first frame, and there is one wherever its file changed. */
export interface Track<Version> {
  id: number
  readings: Reading<Version>[]
}

/** Chains each frame's pairs into tracks. `keyOf` tells the versions within one frame apart. */
export function follow<Version>(
  frames: { index: number; pairs: Pair<Version>[] }[],
  keyOf: (version: Version) => string,
): Track<Version>[] {
  const tracks: Track<Version>[] = []
  const living = new Map<string, Track<Version>>()
  const baseline = frames[0]?.index ?? 0
  const begin = (index: number): Track<Version> => {
    const track = {
      id: tracks.length,
      readings: index === baseline ? [] : [{ index: baseline, version: undefined }],
    }
    tracks.push(track)
    return track
  }
  for (const { index, pairs } of frames) {
    // All are looked up before any is put back, since one version may take the place of another.
    const steps = pairs.map(({ before, after }) => ({
      after,
      track: (before && living.get(keyOf(before))) ?? begin(index),
    }))
    for (const { after, track } of steps) {
      // Most tracks have one reading, and a list that is pushed to reserves room for 17.
      track.readings = track.readings.concat({ index, version: after })
      if (after) living.set(keyOf(after), track)
    }
  }
  return tracks
}
