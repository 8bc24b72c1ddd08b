import { hashSequence, hashText, mix } from '../syntax/hash.ts'
import type { MaybeNode, SyntaxNode } from '../syntax/node.ts'
import type { TraitsOf } from './node-traits.ts'

/** What lets a function be recognised under another name or in another file. */
export interface Fingerprint {
  /** Equal for equal code, whatever its name, layout and comments. */
  bodyHash: number
  /** Alike for alike code: a MinHash of its pairs of tokens. Empty when there is too little to go by. */
  sketch: string
}

const BINS = 32
const EMPTY_BIN = '.'
const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/'
const MIN_SKETCH_TOKENS = 24

export function fingerprintOf(tokens: SyntaxNode[], name: MaybeNode, traitsOf: TraitsOf): Fingerprint {
  const hashes: number[] = []
  for (const token of tokens) {
    if (token === name || traitsOf(token).isLayout) continue
    const { children, kind, tree, start, end } = token
    hashes.push(children.length > 0 ? hashText(kind) : hashText(tree.source, start, end))
  }
  return { bodyHash: hashSequence(hashes), sketch: hashes.length < MIN_SKETCH_TOKENS ? '' : sketchOf(hashes) }
}

/** Estimates the share of token pairs that two functions have in common, from 0 to 1. */
export function likeness(a: string, b: string): number {
  let filled = 0
  let equal = 0
  for (let bin = 0; bin < Math.min(a.length, b.length); bin++) {
    if (a[bin] === EMPTY_BIN && b[bin] === EMPTY_BIN) continue
    filled++
    if (a[bin] === b[bin]) equal++
  }
  return filled === 0 ? 0 : equal / filled
}

function sketchOf(hashes: number[]): string {
  const least = new Array<number>(BINS).fill(Infinity)
  let previous = 0
  for (const hash of hashes) {
    const pair = mix(mix(previous, hash), 0) >>> 0
    const bin = (pair >>> 8) % BINS
    least[bin] = Math.min(least[bin] ?? pair, pair)
    previous = hash
  }
  return least.map((pair) => (pair === Infinity ? EMPTY_BIN : DIGITS[(pair >>> 13) % DIGITS.length])).join('')
}
