/** Where each name stands in a file. An index is made once for a tree, so that asking about every declaration stays linear. */
import { remembered } from '../../../model/collections.ts'
import { hashText } from '../../syntax/hash.ts'
import type { SyntaxNode, SyntaxTree } from '../../syntax/node.ts'
import { oncePer } from '../python/match/search.ts'

/** The offsets of each word in rising order, by its hash. Two words with one hash can only hide a finding. */
export type NameIndex = (tree: SyntaxTree) => Map<number, number[]>

type Range = Pick<SyntaxNode, 'start' | 'end'>

/** What counts of a node's text: all, none, or the matches of a global pattern. */
type Part = boolean | RegExp

/** Marks such as `$`, `#` and `?` are no part of a word, so `$total` and `#total` both name `total`. */
const WORD = /[\w\u0080-\uffff]+/
const WORDS = new RegExp(WORD, 'g')

export const wordsOf = (text: string): string[] => text.match(WORDS) ?? []

export const wordOf = ({ text }: SyntaxNode): string | undefined => WORD.exec(text)?.[0]

/** Indexes only the nodes that are picked. They must not lie in one another. */
export const namesIn = (partOf: (node: SyntaxNode) => Part): NameIndex =>
  oncePer(({ nodes, source }: SyntaxTree) => {
    const index = new Map<number, number[]>()
    for (const node of nodes) addPart(index, source, node, partOf(node))
    return index
  })

/** Indexes the whole text, strings too. Of a node that is prose, only the matches of `kept` count. */
export const namesOutside = (isProse: (node: SyntaxNode) => boolean, kept: Part = false): NameIndex =>
  oncePer(({ nodes, source }: SyntaxTree) => {
    const index = new Map<number, number[]>()
    let start = 0
    for (const node of nodes) {
      if (node.start < start || !isProse(node)) continue
      addWords(index, source, start, node.start)
      addPart(index, source, node, kept)
      start = node.end
    }
    addWords(index, source, start, source.length)
    return index
  })

export const namesInCode = namesOutside((node) => node.isComment)

export const namesAnywhere = namesOutside(() => false)

/** How often the word stands in the node. */
export const timesNamed = (index: NameIndex, word: string, { tree, start, end }: SyntaxNode): number =>
  countBetween(index(tree).get(hashText(word)) ?? [], start, end)

/** Tests whether a node names any of the words. */
export const naming =
  (index: NameIndex, ...words: string[]): ((node: SyntaxNode) => boolean) =>
  (node) =>
    words.some((word) => timesNamed(index, word, node) > 0)

export const rootOf = ({ tree }: SyntaxNode): SyntaxNode => tree.nodes[0] as SyntaxNode

/** Tests whether a node's file, strings and comments included, matches the pattern. */
export function inFileWith(pattern: RegExp): (node: SyntaxNode) => boolean {
  const matches = oncePer(({ source }: SyntaxTree) => pattern.test(source))
  return ({ tree }) => matches(tree)
}

function addPart(index: Map<number, number[]>, source: string, { start, end }: Range, part: Part): void {
  if (part === true) addWords(index, source, start, end)
  else if (part)
    for (const { 0: text, index: at } of source.slice(start, end).matchAll(part))
      addWords(index, source, start + at, start + at + text.length)
}

function addWords(index: Map<number, number[]>, source: string, start: number, end: number): void {
  let wordStart = start
  for (let at = start; at <= end; at++) {
    if (at < end && isInWord(source.charCodeAt(at))) continue
    if (at > wordStart) remembered(index, hashText(source, wordStart, at), noOffsets).push(wordStart)
    wordStart = at + 1
  }
}

const noOffsets = (): number[] => []

// Every character of every file is tested, and a table is several times faster than the pattern.
const ASCII_IN_WORD = Array.from({ length: 128 }, (_, code) => WORD.test(String.fromCharCode(code)))

const isInWord = (code: number): boolean => code >= 128 || ASCII_IN_WORD[code] === true

/** How many numbers of a rising list lie from `start` up to `end`. */
export const countBetween = (offsets: number[], start: number, end: number): number =>
  countBelow(offsets, end) - countBelow(offsets, start)

function countBelow(offsets: number[], limit: number): number {
  let low = 0
  let high = offsets.length
  while (low < high) {
    const middle = (low + high) >>> 1
    if ((offsets[middle] ?? limit) < limit) low = middle + 1
    else high = middle
  }
  return low
}
