/** What came out of a tangled function is set against it, so that splitting one is judged as a whole. */
import { sumBy, unique } from '../../model/collections.ts'
import { lesserComplexity, massOf } from '../../model/counts.ts'
import type { Location } from '../../model/span.ts'
import { ownName, type PlacedFunction } from '../../track/pair-functions.ts'
import type { Series } from '../../track/series.ts'

export interface Piece extends Location {
  name: string
  cc: number
}

export interface Refactoring {
  before: Piece
  /** What is left of the function, if anything, and then what came out of it. */
  pieces: Piece[]
  /** The mass in tangled functions. */
  massBefore: number
  massAfter: number
  /** `sliced` is cut into steps that mean nothing apart, and `moved` still as tangled under another name. */
  outcome: 'gain' | 'moved' | 'sliced'
  /** The tracks of the function and of its pieces. */
  tracks: number[]
}

interface Followed {
  track: number
  version: PlacedFunction
  text: string
}

/** Of its tangled mass, a function must lose this much for a gain. */
const LEAST_GAIN = 0.25
/** A piece has this much of its words from the function. */
const LEAST_SHARE_OF_WORDS = 0.7
/** The pieces may have a few more decisions than the function lost, since some are made twice. */
const SLACK = { share: 1.2, decisions: 3 }

export function refactoringsOf(series: Series, limit: number): Refactoring[] {
  const follow = (track: number, version: PlacedFunction): Followed => {
    const lines = series.edits().linesOf(version.file)
    return { track, version, text: lines.slice(version.startLine - 1, version.endLine).join('\n') }
  }
  const steps = series
    .functionTracks()
    .map(({ id, readings }) => ({ id, before: readings[0]?.version, after: readings.at(-1)?.version }))
  const shrunk = steps.flatMap(({ id, before, after }) =>
    before && lesserComplexity(before) > limit && (after?.cc ?? 0) < before.cc
      ? { before: follow(id, before), after: after && follow(id, after) }
      : [],
  )
  if (shrunk.length === 0) return []
  const unclaimed = new Set(
    steps.flatMap(({ id, before, after }) => (after && !before ? follow(id, after) : [])),
  )
  return shrunk
    .sort((a, b) => b.before.version.cc - a.before.version.cc)
    .flatMap(({ before, after }) => {
      const pieces = piecesOf(before, before.version.cc - (after?.version.cc ?? 0), unclaimed)
      return judged(before, after, pieces, limit)
    })
}

const wordsIn = (text: string): string[] => unique(text.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? [])

/** The new functions that are most like it, for as long as its lost decisions account for theirs. */
function piecesOf(whole: Followed, lostDecisions: number, unclaimed: Set<Followed>): Followed[] {
  const words = new Set(wordsIn(whole.text))
  const candidates = [...unclaimed].map((piece) => {
    const own = wordsIn(piece.text.replace(ownName(piece.version), ''))
    return { piece, share: own.filter((word) => words.has(word)).length / own.length }
  })
  let room = lostDecisions * SLACK.share + SLACK.decisions
  return candidates
    .filter(({ share }) => share >= LEAST_SHARE_OF_WORDS)
    .sort((a, b) => b.share - a.share)
    .flatMap(({ piece }) => {
      if (piece.version.cc - 1 > room) return []
      room -= piece.version.cc - 1
      unclaimed.delete(piece)
      return piece
    })
}

function judged(
  before: Followed,
  after: Followed | undefined,
  cutOut: Followed[],
  limit: number,
): Refactoring[] {
  const pieces = [...(after ? [after] : []), ...cutOut]
  const massBefore = massOf(before.version)
  const massAfter = sumBy(pieces, ({ version }) => (lesserComplexity(version) > limit ? massOf(version) : 0))
  const isGain = massAfter <= massBefore * (1 - LEAST_GAIN)
  // A function that was only deleted, or only trimmed, has no story to tell.
  if (cutOut.length === 0 && (!after || !isGain)) return []
  const gainOrMove = isGain ? 'gain' : 'moved'
  return [
    {
      before: pieceOf(before),
      pieces: pieces.map(pieceOf),
      massBefore,
      massAfter,
      outcome: areSlices(cutOut, before) ? 'sliced' : gainOrMove,
      tracks: [before.track, ...cutOut.map(({ track }) => track)],
    },
  ]
}

function pieceOf({ version: { file, name, startLine, endLine, cc } }: Followed): Piece {
  return { path: file.path, startLine, endLine, name, cc }
}

const NUMBERED = /(?:part|step|phase|stage|half|chunk|section|helper)_?(?:\d+|[a-e]|one|two|three)$/i
const FIELD_SET = /\b(?:self|this)(?:\.|->)(\w+)\s*[-+]?=(?!=)/g

/** The pieces have numbers for names, or hand the function's local state to each other through new fields. */
function areSlices(pieces: Followed[], whole: Followed): boolean {
  if (pieces.filter((piece) => NUMBERED.test(ownName(piece.version))).length > 1) return true
  const uses = ({ text }: Followed, field: string): boolean =>
    new RegExp(`\\b(?:self|this)(?:\\.|->)${field}\\b`).test(text)
  const fields = pieces.flatMap(({ text }) => Array.from(text.matchAll(FIELD_SET), ([, field = '']) => field))
  return fields.some(
    (field) => !uses(whole, field) && pieces.filter((piece) => uses(piece, field)).length > 1,
  )
}
