/** Searches that would be quadratic if each node made its own, so each is made once for a file or a block. */
import type { MaybeNode, SyntaxNode, SyntaxTree } from '../../../syntax/node.ts'

interface Occurrence {
  start: number
  end: number
}

/** Tests whether a node's source, strings and comments included, contains the pattern. */
export function containing(pattern: RegExp): (node: MaybeNode) => boolean {
  const find = finder(pattern)
  return (node) => node !== undefined && find(node, node.start) !== undefined
}

/** Finds the offset of the first match in a node at or after `from`. The pattern must match as little as it can. */
export function finder(pattern: RegExp): (node: SyntaxNode, from: number) => number | undefined {
  const occurrencesIn = oncePer(({ source }: SyntaxTree) => findAll(source, pattern))
  return (node, from) => {
    const first = firstFrom(occurrencesIn(node.tree), from)
    return first && first.end <= node.end ? first.start : undefined
  }
}

/** Tests whether a statement before this one in its block gave a key. `keysIn` lists a block's keys in order. */
export function precededBy(
  keysIn: (statements: SyntaxNode[]) => Iterable<[string, SyntaxNode]>,
): (statement: SyntaxNode, key: string) => boolean {
  const firstGivers = oncePer((block: SyntaxNode) => new Map([...keysIn(block.children)].reverse()))
  return ({ parent, index }, key) => {
    const giver = parent && firstGivers(parent).get(key)
    return giver !== undefined && giver.index < index
  }
}

export function oncePer<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>()
  return (key) => {
    const value = values.get(key) ?? compute(key)
    values.set(key, value)
    return value
  }
}

function findAll(source: string, pattern: RegExp): Occurrence[] {
  const search = new RegExp(pattern, `${pattern.flags}g`)
  const occurrences: Occurrence[] = []
  for (let match = search.exec(source); match; match = search.exec(source)) {
    occurrences.push({ start: match.index, end: search.lastIndex })
    // Matches may overlap, and a node may hold only the later one.
    search.lastIndex = match.index + 1
  }
  return occurrences
}

function firstFrom(occurrences: Occurrence[], offset: number): Occurrence | undefined {
  let low = 0
  let high = occurrences.length
  while (low < high) {
    const middle = (low + high) >>> 1
    if ((occurrences[middle]?.start ?? offset) < offset) low = middle + 1
    else high = middle
  }
  return occurrences[low]
}
