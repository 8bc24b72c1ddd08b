/** Follows each function through a trajectory, across edits, moves and renames of it or its file. */
import { likeness } from '../facts/measure/fingerprint.ts'
import type { FunctionMeasure } from '../facts/measure/functions.ts'
import type { FactsOf, ScoredFile, Stage } from '../model/files.ts'
import { Matching, type Pair } from './matching.ts'
import { pairFiles } from './pair-files.ts'

export interface PlacedFunction extends FunctionMeasure {
  file: ScoredFile
  /** Its place among the functions of its file. */
  ordinal: number
}

/** A function as it stood from one sample until its next reading; undefined while it does not exist. */
export interface FunctionReading {
  index: number
  version: PlacedFunction | undefined
}

/** One function's life. */
export interface Track {
  id: number
  /** They start at the first sample, and there is one wherever the function's file changed. */
  readings: FunctionReading[]
}

/** What tells that two functions are one. */
interface Candidate {
  version: PlacedFunction
  /** Equal for the two sides of one file, though it moved. */
  fileKey: number
}

const LEAST_LIKENESS = { sameName: 0.2, sameFile: 0.5, anywhere: 0.65 }
/** Short functions look too much alike to be traced across files by likeness alone. */
const LEAST_CC_TO_TRACE = 4

export function trackFunctions(stages: Stage[], factsOf: FactsOf): Track[] {
  const tracks: Track[] = []
  const living = new Map<string, Track>()
  const baseline = stages[0]?.index ?? 0
  const begin = (index: number): Track => {
    const track = {
      id: tracks.length,
      readings: index === baseline ? [] : [{ index: baseline, version: undefined }],
    }
    tracks.push(track)
    return track
  }
  let earlier: ScoredFile[] = []
  for (const { index, files } of stages) {
    // All are taken before any is put back, since one function may take the place of another.
    const steps = pairFunctions(earlier, files, factsOf).map(({ before, after }) => ({
      after,
      track: (before && take(living, keyOf(before))) ?? begin(index),
    }))
    for (const { after, track } of steps) {
      track.readings.push({ index, version: after })
      if (after) living.set(keyOf(after), track)
    }
    earlier = files
  }
  return tracks
}

/** Pairs the functions of the files that differ between two commits. */
export function pairFunctions(
  before: ScoredFile[],
  after: ScoredFile[],
  factsOf: FactsOf,
): Pair<PlacedFunction>[] {
  const changed = pairFiles(before, after).filter(
    (pair) => pair.before?.path !== pair.after?.path || pair.before?.blob !== pair.after?.blob,
  )
  const side = (name: keyof Pair<ScoredFile>): Candidate[] =>
    changed.flatMap(({ [name]: file }, fileKey) =>
      file
        ? factsOf(file).functions.map((measure, ordinal) => ({
            version: placed(measure, file, ordinal),
            fileKey,
          }))
        : [],
    )
  const alike = (least: number) => (a: Candidate, b: Candidate) => {
    const share = likeness(a.version.sketch, b.version.sketch)
    return share >= least ? share : 0
  }
  const traceable = ({ version }: Candidate, key: string): string | undefined =>
    version.sketch === '' ? undefined : key
  return new Matching(side('before'), side('after'))
    .byKey(({ fileKey, version }) => `${fileKey} ${version.bodyHash} ${version.name}`)
    .byUniqueKey(({ fileKey, version }) => `${fileKey} ${version.name}`)
    .byLikeness((one) => traceable(one, `${one.fileKey} ${one.version.name}`), alike(LEAST_LIKENESS.sameName))
    .byKey(({ version }) => `${version.bodyHash} ${version.name}`)
    .byKey((one) => traceable(one, String(one.version.bodyHash)))
    .byKey(({ fileKey, version }) => `${fileKey} ${version.name}`)
    .byUniqueKey(({ fileKey, version }) => `${fileKey} ${version.bodyHash}`)
    .byLikeness((one) => traceable(one, ownName(one.version)), alike(LEAST_LIKENESS.sameName))
    .byLikeness((one) => traceable(one, String(one.fileKey)), alike(LEAST_LIKENESS.sameFile))
    .byLikeness(
      (one) => (one.version.cc < LEAST_CC_TO_TRACE ? undefined : traceable(one, '')),
      alike(LEAST_LIKENESS.anywhere),
    )
    .pairs()
    .map((pair) => ({ before: pair.before?.version, after: pair.after?.version }))
}

/** Spelled out, since a spread makes objects that are many times slower to build and to read. */
function placed(measure: FunctionMeasure, file: ScoredFile, ordinal: number): PlacedFunction {
  const { name, startLine, endLine, cc, size, bodyHash, sketch } = measure
  return { name, startLine, endLine, cc, size, bodyHash, sketch, file, ordinal }
}

const ownName = ({ name }: FunctionMeasure): string => name.slice(name.lastIndexOf('.') + 1)

const keyOf = ({ file, ordinal }: PlacedFunction): string => `${ordinal} ${file.path}`

function take<Value>(map: Map<string, Value>, key: string): Value | undefined {
  const value = map.get(key)
  map.delete(key)
  return value
}
